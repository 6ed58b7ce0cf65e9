//! Line of sight from tables of a few kilobytes.
//!
//! chessie's magic tables are faster while they stay in the cache. A file streaming through pushes them out.

use chessie::{Bitboard, Board, Color, PieceKind, Square, king_attacks, knight_attacks, pawn_attacks};

use crate::bits::lowest_bit;

/// The file, the rank and the two diagonals through each square, without the square itself.
static LINES: [[u64; 4]; 64] = {
    let mut lines = [[0; 4]; 64];
    let mut pair = 0_i32;
    while pair < 64 * 64 {
        let (square, other) = (pair / 64, pair % 64);
        let (files, ranks) = (other % 8 - square % 8, other / 8 - square / 8);
        let on_line = [files == 0, ranks == 0, files == ranks, files == -ranks];
        let mut line = 0;
        while line < 4 {
            lines[square as usize][line] |= ((on_line[line] && square != other) as u64) << other;
            line += 1;
        }
        pair += 1;
    }
    lines
};

/// The squares between two that share a line, from the lower one, by their difference on a 16-file board.
static BETWEEN: [u64; 128] = {
    let mut between = [0; 128];
    let steps = [(1, 1), (15, 7), (16, 8), (17, 9)];
    let mut index = 0;
    while index < steps.len() * 6 {
        let ((wide_step, step), length) = (steps[index / 6], index % 6 + 2);
        between[wide_step * length] = between[wide_step * (length - 1)] | 1 << (step * (length - 1));
        index += 1;
    }
    between
};

/// A square's index on a board of 16 files, where a difference tells both direction and distance.
#[inline(always)]
fn index_0x88(square: usize) -> usize {
    square + (square & 56)
}

/// The squares strictly between two, which is none unless they share a line.
#[inline(always)]
pub fn between(one: Square, other: Square) -> Bitboard {
    let (one, other) = (one.index(), other.index());
    let wide_difference = index_0x88(one).abs_diff(index_0x88(other));
    Bitboard::new(BETWEEN[wide_difference & 127] << (one.min(other) & 63))
}

/// Whether one of the `enemies`, who are `by`'s, attacks `square` when exactly `occupied` blocks the sliders.
#[inline(always)]
pub fn is_attacked(board: &Board, square: Square, by: Color, enemies: Bitboard, occupied: Bitboard) -> bool {
    let square = Square::from_bits_unchecked(square.inner() & 63);
    let leapers = pawn_attacks(square, by.opponent()) & board.kind(PieceKind::Pawn)
        | knight_attacks(square) & board.kind(PieceKind::Knight)
        | king_attacks(square) & board.kind(PieceKind::King);
    let sliders = |kind| ((board.kind(kind) | board.kind(PieceKind::Queen)) & enemies).inner();
    let (straight, diagonal) = (sliders(PieceKind::Rook), sliders(PieceKind::Bishop));
    let below = square.bitboard().inner() - 1;
    let mut attacked = leapers.intersects(enemies);
    for (line, sliders) in LINES[square.index()].into_iter().zip([straight, straight, diagonal, diagonal]) {
        let men = line & occupied.inner();
        let (lower, upper) = (men & below, men & !below);
        // The nearest man above is the lowest bit, and the nearest below is the highest.
        attacked |= (lowest_bit(upper) & sliders != 0) | has_highest_in(lower, sliders);
    }
    attacked
}

/// Whether the highest of `bits` is in `set`: that bit alone outweighs all the lower ones.
#[inline(always)]
fn has_highest_in(bits: u64, set: u64) -> bool {
    bits & set > bits & !set
}
