//! Taking back one move, to learn whether a check can have been given.

use chessie::{Bitboard, Board, Move, Piece, PieceKind, Rank, Square};

use super::position::en_passant_victim;
use super::{CastlingSide, MovePattern, Position, Setup};

impl Position {
    /// Whether the king is in a check that no legal last move can have given. Earlier moves are not examined.
    pub fn has_impossible_check(&self) -> bool {
        let mut movers = self.board.color(self.turn.opponent()).iter();
        self.in_check()
            && !movers.any(|to| self.board.empty().iter().any(|from| self.can_follow_move(from, to)))
            && !CastlingSide::BOTH.into_iter().any(|side| self.can_follow_castling(side))
    }

    fn can_follow_move(&self, from: Square, to: Square) -> bool {
        let Some(piece) = self.board.piece_at(to) else { return false };
        let follows = |mover: PieceKind, victim: Option<(PieceKind, Square)>, en_passant| {
            let mut board = self.board;
            board.clear(to);
            board.place(Piece::new(piece.color(), mover), from);
            if let Some((kind, square)) = victim {
                board.place(Piece::new(self.turn, kind), square);
            }
            let promotion = (mover != piece.kind()).then_some(piece.kind());
            self.follows(Setup { en_passant, ..self.before(board) }, |before| {
                before.resolve(MovePattern::between(from, to, promotion)).ok()
            })
        };
        // A captured piece matters only by being in the way, so a knight stands for them all.
        let as_a = |mover| follows(mover, None, None) || follows(mover, Some((PieceKind::Knight, to)), None);
        let passed = en_passant_victim(to);
        let may_be_en_passant = piece.is_pawn() && passed != from && !self.board.has(passed);
        as_a(piece.kind())
            || Bitboard::BACK_RANKS.intersects(to) && as_a(PieceKind::Pawn)
            || may_be_en_passant && follows(PieceKind::Pawn, Some((PieceKind::Pawn, passed)), Some(to))
    }

    fn can_follow_castling(&self, side: CastlingSide) -> bool {
        let them = self.turn.opponent();
        let (king, rook) = (side.king_target(them), side.rook_target(them));
        if self.king(them) != king || !self.board.rooks(them).intersects(rook) {
            return false;
        }
        let homes = (self.board.empty() | king | rook) & Rank::first(them).bitboard();
        homes.iter().any(|king_home| {
            (homes ^ king_home).iter().any(|rook_home| {
                let mut board = self.board;
                board.clear(king);
                board.clear(rook);
                board.place(Piece::new(them, PieceKind::King), king_home);
                board.place(Piece::new(them, PieceKind::Rook), rook_home);
                let before = Setup { castling: self.castling | rook_home, ..self.before(board) };
                self.follows(before, |before| before.castle(side).ok())
            })
        })
    }

    fn before(&self, board: Board) -> Setup {
        Setup { board, turn: self.turn.opponent(), en_passant: None, ..**self }
    }

    /// Many programs leave the en passant square out of a FEN, so its absence proves nothing.
    fn follows(&self, before: Setup, last_move: impl Fn(&Position) -> Option<Move>) -> bool {
        let after = before.into_position().ok().and_then(|before| Some(before.after(last_move(&before)?)));
        after.is_some_and(|after| {
            after.board == self.board
                && after.castling == self.castling
                && (self.en_passant.is_none() || after.en_passant == self.en_passant)
        })
    }
}
