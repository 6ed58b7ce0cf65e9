//! The static evaluation: the sum of handcrafted features and of a network that sees only the men's squares, with
//! rules for some endings.

mod accumulator;
mod endings;
pub mod handcrafted;
mod king;
pub mod nnue;
mod pawns;
mod pieces;
mod side;
mod sums;
pub mod terms;
mod threats;
pub mod weights;

pub use accumulator::Accumulators;
pub use endings::is_special_ending;
pub use weights::Weights;

use super::score::{LARGEST_ESTIMATE, Score};
use crate::cpu::Cpu;
use crate::rules::Position;

/// The position's worth to the side to move. `accumulators` must only ever be used with these weights.
pub fn evaluate(position: &Position, weights: &Weights, accumulators: &mut Accumulators, cpu: Cpu) -> Score {
    cpu.run(
        #[inline(always)]
        || {
            let sums = accumulators.sums(position, &weights.nnue, cpu);
            let score = nnue::output(position, &weights.nnue, sums)
                + handcrafted::output(position, &weights.handcrafted, cpu);
            endings::adjust(position, score).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
        },
    )
}

/// Shrinks an evaluation as the fifty-move rule nears, so that the better side makes progress.
#[inline(always)]
pub(super) fn fade(score: Score, position: &Position) -> Score {
    score * (200 - position.halfmove.min(100) as Score) / 200
}
