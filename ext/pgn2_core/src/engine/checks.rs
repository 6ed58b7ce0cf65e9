//! Which moves give a direct check, known without making them.

use crate::rules::attacks::{bishop_attacks, knight_attacks, pawn_attacks, rook_attacks};
use crate::rules::{Bitboard, Move, Position};

/// For each kind of piece, the squares from which it would attack the enemy king.
#[derive(Default)]
pub struct Checks([Bitboard; 6]);

impl Checks {
    #[inline(always)]
    pub fn new(position: &Position) -> Checks {
        let (them, occupied) = (position.turn.opponent(), position.board.occupied());
        let king = position.king(them);
        let (diagonals, lines) = (bishop_attacks(king, occupied), rook_attacks(king, occupied));
        let none = Bitboard::EMPTY_BOARD;
        Checks([pawn_attacks(king, them), knight_attacks(king), diagonals, lines, diagonals | lines, none])
    }

    #[inline(always)]
    pub fn include(&self, position: &Position, mv: Move) -> bool {
        position.board.kind_at(mv.from()).is_some_and(|kind| self.0[kind.index()].intersects(mv.to()))
    }
}
