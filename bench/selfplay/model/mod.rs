//! The evaluation as a function of real-valued weights, with its slope.
//!
//! Only the operations that IEEE 754 defines exactly are used, in a fixed order, so every CPU gets the same bits.

pub mod handcrafted;
pub mod nnue;
mod row;

use pgn2_core::engine::eval::Weights;
pub use row::Row;

use crate::sample::{Sample, expectation};

/// A number for each weight: the weight itself, or its slope.
#[derive(Clone)]
pub struct Model {
    pub handcrafted: Vec<handcrafted::Row>,
    pub nnue: Vec<nnue::Row>,
}

impl Model {
    /// The usual piece values, and a little noise.
    pub fn first(seed: u64) -> Model {
        let mut random = fastrand::Rng::with_seed(seed);
        Model { handcrafted: handcrafted::first(&mut random), nnue: nnue::first(&mut random) }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.handcrafted.fill(Row::ZERO);
        self.nnue.fill(Row::ZERO);
    }

    /// Adds the slope of the cross-entropy to `gradient`, and returns the error in expected points.
    #[inline(always)]
    pub fn add_gradient(&self, sample: &Sample, gradient: &mut Model) -> f32 {
        let position = sample.position();
        let counted = handcrafted::Pass::forward(&position, &self.handcrafted);
        let placed = nnue::Pass::forward(&position, &self.nnue);
        let predicted = expectation(counted.output + placed.output);
        let error = predicted - sample.target;
        counted.backward(error, &self.handcrafted, &mut gradient.handcrafted);
        placed.backward(error, &self.nnue, &mut gradient.nnue);
        error
    }

    /// Rounded, as the engine uses them.
    pub fn weights(&self) -> Weights {
        Weights::from_numbers(handcrafted::rounded(&self.handcrafted).chain(nnue::rounded(&self.nnue)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers =
            self.handcrafted.iter().flat_map(|row| row.0).chain(self.nnue.iter().flat_map(|row| row.0));
        numbers.flat_map(f32::to_le_bytes).collect()
    }

    /// Takes the numbers that `to_bytes` gave.
    pub fn read(&mut self, bytes: &[u8]) {
        let counted = self.handcrafted.iter_mut().flat_map(|row| &mut row.0);
        for (number, bytes) in
            counted.chain(self.nnue.iter_mut().flat_map(|row| &mut row.0)).zip(bytes.as_chunks().0)
        {
            *number = f32::from_le_bytes(*bytes);
        }
    }
}
