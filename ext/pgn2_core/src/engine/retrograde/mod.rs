//! Two endings that a search plays badly, solved by working back from their ends.
//!
//! Here the stronger side is White, and one bitboard holds the answers for all the squares of Black's king.

pub mod kpk;
pub mod kqkr;

use crate::rules::attacks::{attacks_for, king_attacks, king_steps};
use crate::rules::{Bitboard, Color, Piece, PieceKind, Square};

/// Where a bare king, to move, loses to a queen or a rook on `square`: unless he takes it or is stalemated.
fn lone_piece_wins(kind: PieceKind, square: Square, king: Square) -> Bitboard {
    let checks = attacks_for(Piece::new(Color::White, kind), square, king.bitboard());
    let free = away_from(king) & !checks;
    let is_not_stalemate = checks | king_steps(free);
    away_from(king) & !square.bitboard() & is_not_stalemate & !king_steps(free & square)
}

#[inline(always)]
fn away_from(king: Square) -> Bitboard {
    !(king_attacks(king) | king)
}
