//! Drawing games evenly at random, in one pass over an input of unknown length.
//!
//! Each game's number and the seed give it a lot, and the games with the lowest lots are the sample. So it depends
//! neither on how the work is divided nor on the machine.

use std::collections::BTreeMap;

use crate::bits::GOLDEN_RATIO;
use crate::query::Query;

/// Holds a `T` for each game that is in the sample so far.
pub struct Sample<T> {
    size: u64,
    origin: u64,
    /// The number of the game that has each lot.
    lots: BTreeMap<u64, u64>,
    /// By the games' numbers.
    held: BTreeMap<u64, T>,
}

impl<T> Sample<T> {
    pub fn of(query: &Query) -> Option<Sample<T>> {
        let (lots, held) = Default::default();
        query.sample.map(|size| Sample { size, origin: mix(query.seed), lots, held })
    }

    /// Calls `hold` if the game with this number gets in, for now.
    pub fn offer(&mut self, number: u64, hold: impl FnOnce() -> T) {
        let lot = mix(self.origin.wrapping_add(number.wrapping_mul(GOLDEN_RATIO)));
        if self.lots.len() as u64 == self.size {
            let Some(highest) = self.lots.last_entry().filter(|highest| lot < *highest.key()) else { return };
            self.held.remove(&highest.remove());
        }
        self.lots.insert(lot, number);
        self.held.insert(number, hold());
    }

    /// Once all games have been offered: the earliest that is still held.
    pub fn release(&mut self) -> Option<T> {
        self.held.pop_first().map(|(_, held)| held)
    }
}

/// The output function of SplitMix64. No two numbers give the same result, so no two games share a lot.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
