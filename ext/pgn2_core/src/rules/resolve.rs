//! From a written move to the one legal move that it means, found without a move list.

use chessie::{Bitboard, Move, MoveKind, Piece, PieceKind, Rank, Square, attacks_for};

use super::attacks::{has_several, pawn_attacks};
use super::position::en_passant_victim;
use super::{CastlingSide, IllegalMove, Legality, MovePattern, Mover, PASS, Position, spelling};

impl Position {
    /// The legal move that `text` means, in any accepted spelling. A trailing `!` or `?` is ignored.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.resolve(spelling::parse_given(text).ok_or(IllegalMove::Unreadable)?)
    }

    /// The legal move that `pattern` means.
    #[inline]
    pub fn resolve(&self, pattern: MovePattern) -> Result<Move, IllegalMove> {
        self.find_move(pattern)
    }
}

impl<P: Legality> Resolving for P {}

pub(crate) trait Resolving: Legality {
    #[inline]
    fn find_move(&self, pattern: MovePattern) -> Result<Move, IllegalMove> {
        if let Some(kind) = pattern.mover.kind() {
            return self.resolve_piece(kind, pattern).or_else(|reason| self.king_castling(pattern, reason));
        }
        match pattern.mover {
            Mover::ShortCastle => self.castle(CastlingSide::Short),
            Mover::LongCastle => self.castle(CastlingSide::Long),
            Mover::Pass if self.in_check() => Err(IllegalMove::InCheck),
            Mover::Pass => Ok(PASS),
            Mover::Drop => Err(IllegalMove::NoDrops),
            Mover::PawnOrBishop => self.resolve_piece(PieceKind::Pawn, pattern).or_else(|reason| {
                let bishop = MovePattern { files: MovePattern::ANYWHERE, ..pattern };
                self.resolve_piece(PieceKind::Bishop, bishop).map_err(|_| reason)
            }),
            _ => {
                let from = pattern.origins().lsb().ok_or(IllegalMove::Unreadable)?;
                let piece = self.board.piece_at(from).filter(|piece| piece.color() == self.turn);
                let kind = piece.ok_or(IllegalMove::NoPieceOn(self.turn, from))?.kind();
                self.find_move(MovePattern { mover: kind.into(), ..pattern })
            }
        }
    }

    /// Castling written by its squares: the king goes to its target, or takes its own rook.
    #[cold]
    fn king_castling(&self, pattern: MovePattern, reason: IllegalMove) -> Result<Move, IllegalMove> {
        let (Some(king), to) = (self.board.king(self.turn).lsb(), pattern.to) else { return Err(reason) };
        let along_home_rank = king.rank() == Rank::first(self.turn) && to.rank() == king.rank();
        let names_king = pattern.mover == Mover::King && pattern.origins() == king.bitboard();
        if !names_king || !along_home_rank || pattern.promotion.is_some() {
            return Err(reason);
        }
        let side = CastlingSide::towards(king, to);
        let leaps_to_target = to == side.king_target(self.turn) && king.distance_files(to) > 1;
        if leaps_to_target || self.castling.intersects(to) { self.castle(side) } else { Err(reason) }
    }

    #[inline(always)]
    fn resolve_piece(&self, kind: PieceKind, pattern: MovePattern) -> Result<Move, IllegalMove> {
        let to = pattern.to;
        let candidates = self.board.piece_parts(self.turn, kind) & pattern.origins();
        let movers = self.legal_movers(kind, candidates, to);
        let Some(from) = movers.lsb() else { return Err(self.why_none_can_move(kind, candidates, pattern)) };
        if has_several(movers) {
            return Err(IllegalMove::Ambiguous(movers));
        }
        let mv = self.classify(kind, from, to, pattern.promotion)?;
        if pattern.capture && !mv.is_capture() { Err(IllegalMove::NothingToCapture(to)) } else { Ok(mv) }
    }

    /// Those of the `candidates`, all of one `kind`, that may legally go `to`.
    #[inline(always)]
    fn legal_movers(&self, kind: PieceKind, candidates: Bitboard, to: Square) -> Bitboard {
        let mut movers = Bitboard::EMPTY_BOARD;
        if self.board.color(self.turn).intersects(to) {
            return movers;
        }
        let victim = if self.is_en_passant(kind, to) { en_passant_victim(to) } else { to };
        for from in candidates & self.reaching(kind, to) {
            if self.allows(from, to, victim) {
                movers |= from;
            }
        }
        movers
    }

    #[inline(always)]
    fn is_en_passant(&self, kind: PieceKind, to: Square) -> bool {
        kind == PieceKind::Pawn && self.en_passant == Some(to)
    }

    /// The squares from which a piece of the side to move would reach `to`, checks aside.
    #[inline(always)]
    fn reaching(&self, kind: PieceKind, to: Square) -> Bitboard {
        if kind != PieceKind::Pawn {
            return attacks_for(Piece::new(self.turn, kind), to, self.board.occupied());
        }
        if self.board.has(to) || self.en_passant == Some(to) {
            return pawn_attacks(to, self.turn.opponent());
        }
        self.pushing(to, self.board.empty())
    }

    #[inline(always)]
    fn pushing(&self, to: Square, empty: Bitboard) -> Bitboard {
        let behind = to.bitboard().backward_by(self.turn, 1);
        behind | (behind & empty & self.passable()).backward_by(self.turn, 1)
    }

    #[inline(always)]
    fn classify(
        &self,
        kind: PieceKind,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Result<Move, IllegalMove> {
        let capture = self.board.has(to);
        let promotes = kind == PieceKind::Pawn && Bitboard::BACK_RANKS.intersects(to);
        let move_kind = match promotion {
            None if promotes => return Err(IllegalMove::MustPromote),
            None if capture => MoveKind::Capture,
            None if self.is_en_passant(kind, to) => MoveKind::EnPassantCapture,
            None if kind == PieceKind::Pawn && from.distance_ranks(to) == 2 => MoveKind::PawnDoublePush,
            None => MoveKind::Quiet,
            Some(PieceKind::Pawn | PieceKind::King) => return Err(IllegalMove::CannotPromote),
            Some(_) if !promotes => return Err(IllegalMove::CannotPromote),
            Some(piece) if capture => MoveKind::promotion_capture(piece),
            Some(piece) => MoveKind::promotion(piece),
        };
        Ok(Move::new(from, to, move_kind))
    }

    #[cold]
    fn why_none_can_move(&self, kind: PieceKind, candidates: Bitboard, pattern: MovePattern) -> IllegalMove {
        let (us, to) = (self.turn, pattern.to);
        if candidates.is_empty() {
            return IllegalMove::NoSuchPiece(us, kind);
        }
        if self.board.color(us).intersects(to) {
            return IllegalMove::OwnPiece(us, to);
        }
        if let Some(from) = (candidates & self.reaching(kind, to)).lsb() {
            return self.refusal(kind, from, to);
        }
        let unobstructed = match kind {
            PieceKind::Pawn => self.pushing(to, Bitboard::FULL_BOARD),
            _ => attacks_for(Piece::new(us, kind), to, Bitboard::EMPTY_BOARD),
        };
        if candidates.intersects(unobstructed) {
            IllegalMove::Blocked(kind, to)
        } else if kind == PieceKind::Pawn && candidates.intersects(pawn_attacks(to, us.opponent())) {
            IllegalMove::NothingToCapture(to)
        } else {
            IllegalMove::OutOfReach(kind, to)
        }
    }
}
