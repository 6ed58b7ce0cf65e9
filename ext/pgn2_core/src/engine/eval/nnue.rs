//! An efficiently updatable neural network (NNUE), with one hidden layer.
//!
//! A feature is a man on a square. Each side adds up the rows of the features, as it sees the board. Every sum is
//! clipped and squared, and the output weighs them all. `bench/selfplay` fits the rows.

use super::side::count;
use crate::engine::score::Score;
use crate::rules::{Color, Piece, Position, Square};

pub const NEURONS: usize = 128;
pub const FEATURES: usize = 12 * 64;
/// The output has other weights for every four men on the board.
pub const BUCKETS: usize = 8;
/// A row for each feature. Then, for each bucket, the output's weights for the mover's sums and for the opponent's.
pub const ROWS: usize = FEATURES + 2 * BUCKETS;

/// In a feature's row this stands for 1, which is where a sum is clipped.
pub const FEATURE_UNIT: i16 = 255;
/// In an output row this stands for 1.
pub const OUTPUT_UNIT: i16 = 128;
/// A clipped sum times an output weight must fit in 16 bits.
pub const LARGEST_OUTPUT_WEIGHT: i16 = i16::MAX / FEATURE_UNIT;
/// What an output of 1 is worth.
pub const OUTPUT_CENTIPAWNS: Score = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; NEURONS]);

impl Row {
    pub const ZERO: Row = Row([0; NEURONS]);
}

pub type Rows = [Row; ROWS];

/// For the mover. `sums` are White's and Black's.
#[inline(always)]
pub(super) fn output(position: &Position, rows: &Rows, sums: &[Row; 2]) -> Score {
    let first = first_output_row(position);
    let ours = weigh(&sums[position.turn.index()], &rows[first]);
    let theirs = weigh(&sums[position.turn.opponent().index()], &rows[first + 1]);
    let unit = i64::from(FEATURE_UNIT).pow(2) * i64::from(OUTPUT_UNIT);
    ((i64::from(ours) + i64::from(theirs)) * i64::from(OUTPUT_CENTIPAWNS) / unit) as Score
}

/// Multiplying by the weight before squaring keeps both factors in 16 bits, which vector instructions do at once.
#[inline(always)]
fn weigh(sums: &Row, weights: &Row) -> i32 {
    let mut total = 0;
    for neuron in 0..NEURONS {
        let clipped = sums.0[neuron].clamp(0, FEATURE_UNIT);
        total += i32::from(clipped.wrapping_mul(weights.0[neuron])) * i32::from(clipped);
    }
    total
}

#[inline(always)]
pub fn first_output_row(position: &Position) -> usize {
    FEATURES + 2 * ((count(position.board.occupied()) as usize - 1) / 4).min(BUCKETS - 1)
}

/// A piece's number, from 0 to 11. Its lowest bit is its colour.
#[inline(always)]
pub fn man(piece: Piece) -> usize {
    2 * piece.kind().index() + piece.color().index()
}

/// How a side sees the board: as White, from the first rank, with its king on the right. It holds the bits of a
/// feature's number that this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View(pub u8);

impl View {
    const OTHER_WING: u8 = Square::H1.inner();
    const OTHER_COLOR: u8 = 64 | Square::A8.inner();

    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> View {
        let is_on_left = position.king(color).file().index() < 4;
        View((View::OTHER_WING * u8::from(is_on_left)) | (View::OTHER_COLOR * color.index() as u8))
    }

    #[inline(always)]
    pub fn is_mirrored(self) -> bool {
        self.0 & View::OTHER_WING != 0
    }

    #[inline(always)]
    pub fn feature(self, man: usize, square: usize) -> usize {
        (64 * man + square) ^ usize::from(self.0)
    }
}
