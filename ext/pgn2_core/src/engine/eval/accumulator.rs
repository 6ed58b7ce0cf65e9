//! The network's sums, kept from one evaluation to the next so that only the men that differ are added or taken away.
//!
//! That is an accelerator for adding up the whole board. It compares boards and knows nothing of moves.

use super::nnue::{Row, Rows, View, man};
use crate::cpu::Cpu;
use crate::rules::{Bitboard, Board, Color, PieceKind, Position};

/// One for each pair of wings that the kings can be on, since a king that changes wings changes every feature.
pub struct Accumulators([Accumulator; 4]);

struct Accumulator {
    board: Board,
    /// White's and Black's. They wrap, so the order of the changes never matters.
    sums: [Row; 2],
}

impl Accumulator {
    const EMPTY: Accumulator = Accumulator { board: Board::new(), sums: [Row::ZERO; 2] };
}

impl Default for Accumulators {
    fn default() -> Accumulators {
        Accumulators([Accumulator::EMPTY; 4])
    }
}

impl Accumulators {
    #[inline(always)]
    pub(super) fn sums(&mut self, position: &Position, rows: &Rows, cpu: Cpu) -> &[Row; 2] {
        let views = [View::of(position, Color::White), View::of(position, Color::Black)];
        let last = &mut self.0[2 * usize::from(views[0].is_mirrored()) + usize::from(views[1].is_mirrored())];
        if !cpu.accelerates() {
            *last = Accumulator::EMPTY;
        }
        let changed = differences(&last.board, &position.board);
        let mut sums = last.sums;
        combine(&mut sums, &last.board, changed, views, rows, i16::wrapping_sub);
        combine(&mut sums, &position.board, changed, views, rows, i16::wrapping_add);
        (last.board, last.sums) = (position.board, sums);
        &last.sums
    }
}

/// Adds or takes away the rows of the men that are on `squares`.
#[inline(always)]
fn combine(
    sums: &mut [Row; 2],
    board: &Board,
    squares: Bitboard,
    views: [View; 2],
    rows: &Rows,
    operation: impl Fn(i16, i16) -> i16,
) {
    for square in squares & board.occupied() {
        let man = board.piece_at(square).map_or(0, man);
        for side in 0..2 {
            let row = &rows[views[side].feature(man, square.index())];
            for (sum, &weight) in sums[side].0.iter_mut().zip(&row.0) {
                *sum = operation(*sum, weight);
            }
        }
    }
}

#[inline(always)]
fn differences(one: &Board, other: &Board) -> Bitboard {
    let mut squares = one.color(Color::White) ^ other.color(Color::White);
    for kind in PieceKind::all() {
        squares |= one.kind(kind) ^ other.kind(kind);
    }
    squares
}
