//! The format's key of a position.

use super::random::RANDOM;
use crate::rules::attacks::pawn_attacks;
use crate::rules::{Bitboard, Board, CastlingSide, Color, PieceKind, Position};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

pub fn key(position: &Position) -> u64 {
    let turn = if position.turn.is_white() { RANDOM[WHITE_TO_MOVE] } else { 0 };
    pieces(&position.board, Bitboard::FULL_BOARD) ^ castling(position) ^ en_passant(position) ^ turn
}

/// The bits of the key that one move, from `before` to `after`, flips.
#[inline(always)]
pub(super) fn change(before: &Position, after: &Position) -> u64 {
    let (old, new) = (&before.board, &after.board);
    // In Chess960 a king and its rook may swap squares.
    let kings = old.kind(PieceKind::King) ^ new.kind(PieceKind::King);
    let moved =
        (old.occupied() ^ new.occupied()) | (old.color(Color::White) ^ new.color(Color::White)) | kings;
    let rights = if before.castling == after.castling { 0 } else { castling(before) ^ castling(after) };
    pieces(old, moved)
        ^ pieces(new, moved)
        ^ rights
        ^ en_passant(before)
        ^ en_passant(after)
        ^ RANDOM[WHITE_TO_MOVE]
}

#[inline(always)]
fn pieces(board: &Board, squares: Bitboard) -> u64 {
    let mut key = 0;
    for square in squares & board.occupied() {
        if let Some(piece) = board.piece_at(square) {
            key ^= RANDOM[64 * (2 * piece.kind().index() + usize::from(piece.is_white())) + square.index()];
        }
    }
    key
}

fn castling(position: &Position) -> u64 {
    let mut key = 0;
    for color in [Color::White, Color::Black] {
        for rook in position.castling & Bitboard::first_rank(color) {
            let long = CastlingSide::towards(position.king(color), rook) == CastlingSide::Long;
            key ^= RANDOM[CASTLING + 2 * color.index() + usize::from(long)];
        }
    }
    key
}

/// A pawn beside the one that has just advanced counts, even if it is pinned.
#[inline(always)]
fn en_passant(position: &Position) -> u64 {
    let pawns = position.board.pawns(position.turn);
    let in_reach = |&target: &_| pawn_attacks(target, position.turn.opponent()).intersects(pawns);
    position.en_passant.filter(in_reach).map_or(0, |target| RANDOM[EN_PASSANT + target.file().index()])
}
