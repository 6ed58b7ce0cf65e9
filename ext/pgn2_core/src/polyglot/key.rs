//! The format's key of a position.

use super::random::RANDOM;
use crate::rules::{Bitboard, CastlingSide, Color, Position};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

pub fn key(position: &Position) -> u64 {
    let mut key = if position.turn.is_white() { RANDOM[WHITE_TO_MOVE] } else { 0 };
    for (square, piece) in position.board.iter() {
        key ^= RANDOM[64 * (2 * piece.kind().index() + usize::from(piece.is_white())) + square.index()];
    }
    for color in [Color::White, Color::Black] {
        for rook in position.castling & Bitboard::first_rank(color) {
            let long = CastlingSide::towards(position.king(color), rook) == CastlingSide::Long;
            key ^= RANDOM[CASTLING + 2 * color.index() + usize::from(long)];
        }
    }
    // A pawn beside the one that has just advanced counts, even if it is pinned.
    if let Some(target) = position.en_passant
        && chessie::pawn_attacks(target, position.turn.opponent())
            .intersects(position.board.pawns(position.turn))
    {
        key ^= RANDOM[EN_PASSANT + target.file().index()];
    }
    key
}
