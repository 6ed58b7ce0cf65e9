//! How wrong the evaluation has been in positions with the same pawns, or the same pieces of one side.

use super::score::{LARGEST_ESTIMATE, Score};
use crate::bits::GOLDEN_RATIO;
use crate::rules::{Color, PieceKind, Position};

const PATTERN_BITS: u32 = 14;
/// An error is kept in these parts of a centipawn.
const GRAIN: i32 = 64;
/// For each pattern.
const LARGEST_ERROR: Score = 160;

/// By the side to move, and a hash of each pattern.
pub struct Corrections(Box<[i16]>);

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections(vec![0; (3 * 2) << PATTERN_BITS].into())
    }
}

impl Corrections {
    #[inline(always)]
    pub fn apply(&self, position: &Position, estimate: Score) -> Score {
        let [pawns, white, black] = places(position).map(|place| i32::from(self.0[place]));
        (estimate + (pawns + white + black) / GRAIN).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    /// `error` is how far a search of `depth` ended above the corrected estimate.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, error: Score, depth: i32) {
        let step = (error * depth.min(12) / 3).clamp(-GRAIN * 16, GRAIN * 16);
        for place in places(position) {
            let known = i32::from(self.0[place]);
            self.0[place] += (step - known * step.abs() / (GRAIN * LARGEST_ERROR)) as i16;
        }
    }
}

#[inline(always)]
fn places(position: &Position) -> [usize; 3] {
    let (board, pawns) = (&position.board, position.board.kind(PieceKind::Pawn));
    let place = |pattern: usize, first: u64, second: u64| {
        let mixed =
            (first.wrapping_mul(GOLDEN_RATIO).rotate_left(29) ^ second).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (2 * pattern + position.turn.index()) << PATTERN_BITS | (mixed >> (64 - PATTERN_BITS)) as usize
    };
    let pieces = |color| (board.color(color) & !pawns).inner();
    [
        place(0, board.pawns(Color::White).inner(), board.pawns(Color::Black).inner()),
        place(1, pieces(Color::White), board.orthogonal_sliders(Color::White).inner()),
        place(2, pieces(Color::Black), board.orthogonal_sliders(Color::Black).inner()),
    ]
}
