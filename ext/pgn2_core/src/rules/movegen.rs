//! Legal moves, found as sets of squares so that they can be counted without being listed.

use arrayvec::ArrayVec;
use chessie::{
    Bitboard, Color, Move, MoveKind, PieceKind, Square, bishop_attacks, king_attacks, knight_attacks,
    ray_between, ray_containing, rook_attacks,
};

use super::attacks::{attacked_squares, has_several};
use super::{CastlingSide, Position};

/// A game has at most 218 moves to choose from, but a composed position can have more.
pub type MoveList = ArrayVec<Move, 512>;

pub(super) const PROMOTIONS: [PieceKind; 4] =
    [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight];

/// Receives the legal moves of a position.
pub trait MoveSink {
    /// The moves of one piece that is not a pawn.
    fn piece(&mut self, from: Square, targets: Bitboard);
    /// The pawn moves that each add `step` to a square. Those to a back rank are four promotions.
    fn pawns(&mut self, step: i8, targets: Bitboard);
    /// Castling or en passant.
    fn special(&mut self, mv: Move);
}

struct Lister<'a> {
    enemies: Bitboard,
    moves: &'a mut MoveList,
}

impl MoveSink for Lister<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            let kind = if self.enemies.intersects(to) { MoveKind::Capture } else { MoveKind::Quiet };
            self.moves.push(Move::new(from, to, kind));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        let origin = |to: Square| Square::from_bits_unchecked(to.inner().wrapping_sub(step as u8));
        let kind = match step.abs() {
            8 => MoveKind::Quiet,
            16 => MoveKind::PawnDoublePush,
            _ => MoveKind::Capture,
        };
        for to in targets & !Bitboard::BACK_RANKS {
            self.moves.push(Move::new(origin(to), to, kind));
        }
        let promote =
            if kind == MoveKind::Capture { MoveKind::promotion_capture } else { MoveKind::promotion };
        for to in targets & Bitboard::BACK_RANKS {
            self.moves.extend(PROMOTIONS.map(|piece| Move::new(origin(to), to, promote(piece))));
        }
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        self.moves.push(mv);
    }
}

struct Counter(u32);

impl MoveSink for Counter {
    #[inline(always)]
    fn piece(&mut self, _from: Square, targets: Bitboard) {
        self.0 += u32::from(targets.population());
    }

    #[inline(always)]
    fn pawns(&mut self, _step: i8, targets: Bitboard) {
        self.0 += u32::from(targets.population() + 3 * (targets & Bitboard::BACK_RANKS).population());
    }

    #[inline(always)]
    fn special(&mut self, _mv: Move) {
        self.0 += 1;
    }
}

impl Position {
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.list_moves(Bitboard::FULL_BOARD, &mut moves);
        moves
    }

    /// Appends the legal moves that land on `targets`, as [`Position::generate`] finds them.
    #[inline(always)]
    pub fn list_moves(&self, targets: Bitboard, moves: &mut MoveList) {
        self.generate(targets, &mut Lister { enemies: self.board.color(self.turn.opponent()), moves });
    }

    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let mut counter = Counter(0);
        self.generate(Bitboard::FULL_BOARD, &mut counter);
        counter.0
    }

    /// Gives `sink` the legal moves that land on `targets`.
    /// Castling lands on its rook, and en passant is always given.
    #[inline(always)]
    pub fn generate(&self, targets: Bitboard, sink: &mut impl MoveSink) {
        let (board, us) = (&self.board, self.turn);
        let (king, occupied, checkers) = (self.king(us), board.occupied(), self.checkers());
        let mut open = targets & !board.color(us);

        let king_steps = king_attacks(king) & open;
        if king_steps.is_nonempty() {
            sink.piece(king, king_steps & !attacked_squares(board, us.opponent(), occupied ^ king));
        }
        if has_several(checkers) {
            return;
        }
        match checkers.lsb() {
            Some(checker) => open &= ray_between(king, checker) | checker,
            None => self.generate_castling(king, targets, sink),
        }

        let pinned = self.pinned(us);
        let freedom = |from| if pinned.intersects(from) { open & ray_containing(king, from) } else { open };
        for from in board.knights(us) & !pinned {
            sink.piece(from, knight_attacks(from) & open);
        }
        for from in board.diagonal_sliders(us) {
            sink.piece(from, bishop_attacks(from, occupied) & freedom(from));
        }
        for from in board.orthogonal_sliders(us) {
            sink.piece(from, rook_attacks(from, occupied) & freedom(from));
        }
        self.generate_pawn_moves(board.pawns(us) & !pinned, open, sink);
        for from in board.pawns(us) & pinned {
            self.generate_pawn_moves(from.bitboard(), freedom(from), sink);
        }
        if let Some(to) = self.en_passant {
            for from in self.en_passant_capturers() {
                sink.special(Move::new(from, to, MoveKind::EnPassantCapture));
            }
        }
    }

    #[inline(always)]
    fn generate_castling(&self, king: Square, targets: Bitboard, sink: &mut impl MoveSink) {
        for rook in self.castling & self.board.color(self.turn) & targets {
            if let Ok(mv) = self.castle(CastlingSide::towards(king, rook)) {
                sink.special(mv);
            }
        }
    }

    #[inline(always)]
    fn generate_pawn_moves(&self, pawns: Bitboard, open: Bitboard, sink: &mut impl MoveSink) {
        let us = self.turn;
        let forward = if us == Color::White { 8 } else { -8 };
        let (empty, victims) = (self.board.empty(), self.board.color(us.opponent()) & open);
        let ahead = pawns.forward_by(us, 1);
        let pushed = ahead & empty;
        sink.pawns(forward, pushed & open);
        sink.pawns(2 * forward, (pushed & Bitboard::third_rank(us)).forward_by(us, 1) & empty & open);
        sink.pawns(forward + 1, ahead.east() & victims);
        sink.pawns(forward - 1, ahead.west() & victims);
    }
}
