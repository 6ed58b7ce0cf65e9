//! What reading, naming and listing moves need to know of the laws. The variants give other answers.

use std::ops::Deref;

use chessie::{Bitboard, Move, PieceKind, Square, ray_between};

use super::{CastlingSide, IllegalMove, Position, Setup};

pub(crate) trait Legality: Deref<Target = Setup> {
    fn in_check(&self) -> bool;

    /// Whether a piece that can go `from` `to` may do so. `victim` is the square that a capture would empty.
    fn allows(&self, from: Square, to: Square, victim: Square) -> bool;

    /// Why [`Legality::allows`] does not.
    fn refusal(&self, kind: PieceKind, from: Square, to: Square) -> IllegalMove;

    fn castle(&self, side: CastlingSide) -> Result<Move, IllegalMove>;

    /// The squares that the mover's pawns may pass in a double push.
    fn passable(&self) -> Bitboard;
}

impl Legality for Position {
    #[inline(always)]
    fn in_check(&self) -> bool {
        Position::in_check(self)
    }

    #[inline(always)]
    fn allows(&self, from: Square, to: Square, victim: Square) -> bool {
        self.is_safe(from, to, victim)
    }

    fn refusal(&self, kind: PieceKind, from: Square, to: Square) -> IllegalMove {
        self.why_unsafe(kind, from, to, self.in_check())
    }

    #[inline(always)]
    fn castle(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        Position::castle(self, side)
    }

    #[inline(always)]
    fn passable(&self) -> Bitboard {
        Bitboard::third_rank(self.turn)
    }
}

impl Setup {
    /// How a move would leave the mover's king in check.
    pub(crate) fn why_unsafe(
        &self,
        kind: PieceKind,
        from: Square,
        to: Square,
        in_check: bool,
    ) -> IllegalMove {
        let stays_in_line =
            |king| ray_between(king, to).intersects(from) || ray_between(king, from).intersects(to);
        if kind == PieceKind::King {
            IllegalMove::IntoCheck(to)
        } else if self.pinned_pieces(self.turn).intersects(from)
            && !self.board.king(self.turn).iter().any(stays_in_line)
        {
            IllegalMove::Pinned(kind, from)
        } else if in_check {
            IllegalMove::InCheck
        } else {
            IllegalMove::EnPassantUncoversKing
        }
    }
}
