//! The most frequent names of a stream, in bounded memory.

use std::cmp::Reverse;
use std::collections::HashMap;

/// About what a name costs beyond its text: its slot, the free ones beside it, and the allocator's share.
const ENTRY_BYTES: usize = 64;

/// Exact until its names outgrow the budget. Then the rarest are forgotten, as in the Misra-Gries summary.
pub struct Ranking {
    counts: HashMap<Box<[u8]>, u64>,
    bytes: usize,
    budget: usize,
    shortfall: u64,
}

impl Ranking {
    pub fn within(budget: usize) -> Ranking {
        Ranking { counts: HashMap::new(), bytes: 0, budget, shortfall: 0 }
    }

    /// An empty name is an unknown one.
    pub fn add(&mut self, name: &[u8]) {
        if let Some(count) = self.counts.get_mut(name) {
            *count += 1;
        } else if !name.is_empty() {
            self.counts.insert(name.into(), 1);
            self.bytes += name.len() + ENTRY_BYTES;
            if self.bytes > self.budget {
                self.forget_rarest();
            }
        }
    }

    /// The most by which a count may be too low.
    pub fn shortfall(&self) -> u64 {
        self.shortfall
    }

    /// The most frequent first, and equals in the order of their bytes.
    pub fn top(&self, length: usize) -> Vec<(String, u64)> {
        let mut ranked: Vec<_> = self.counts.iter().map(|(name, &count)| (Reverse(count), name)).collect();
        ranked.sort_unstable();
        let entries = ranked.into_iter().take(length);
        entries.map(|(Reverse(count), name)| (String::from_utf8_lossy(name).into_owned(), count)).collect()
    }

    /// Drops at least two thirds. Those that stay keep their whole counts.
    fn forget_rarest(&mut self) {
        let mut counts: Vec<u64> = self.counts.values().copied().collect();
        let place = counts.len() * 2 / 3;
        let threshold = *counts.select_nth_unstable(place).1;
        self.counts.retain(|_, count| *count > threshold);
        self.counts.shrink_to_fit();
        self.bytes = self.counts.keys().map(|name| name.len() + ENTRY_BYTES).sum();
        self.shortfall += threshold;
    }
}
