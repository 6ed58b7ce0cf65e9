//! Some of a segment's games, with a bit for each.

use std::ops::Range;

use crate::bits::without_lowest_bit;

/// Two sets that meet must be of one segment.
#[derive(Clone)]
pub struct GameSet(Vec<u64>);

impl GameSet {
    pub fn none(games: u32) -> GameSet {
        GameSet(vec![0; games.div_ceil(64) as usize])
    }

    /// `range` must not be empty.
    pub fn of_range(games: u32, range: Range<u32>) -> GameSet {
        let (mut set, first, last) = (GameSet::none(games), range.start as usize, range.end as usize - 1);
        set.0[first / 64..=last / 64].fill(u64::MAX);
        set.0[first / 64] &= u64::MAX << (first % 64);
        set.0[last / 64] &= u64::MAX >> (63 - last % 64);
        set
    }

    #[must_use]
    pub fn emptied(&self) -> GameSet {
        GameSet(vec![0; self.0.len()])
    }

    #[inline]
    pub fn insert(&mut self, game: u32) {
        self.0[game as usize / 64] |= 1 << (game % 64);
    }

    #[inline]
    pub fn contains(&self, game: u32) -> bool {
        self.0[game as usize / 64] >> (game % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn add(&mut self, other: &GameSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn keep(&mut self, other: &GameSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }

    pub fn remove(&mut self, other: &GameSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= !other);
    }

    #[inline]
    #[must_use]
    pub fn filtered(&self, mut holds: impl FnMut(u32) -> bool) -> GameSet {
        let mut kept = self.emptied();
        for (index, (&word, kept)) in self.0.iter().zip(&mut kept.0).enumerate() {
            *kept = bits(word).fold(0, |kept, bit| kept | u64::from(holds(64 * index as u32 + bit)) << bit);
        }
        kept
    }

    /// Those whose number in `ids` has a true answer. It goes through 64 games at a time, without a branch.
    #[must_use]
    pub fn filtered_by(&self, ids: &[u32], answers: &[bool]) -> GameSet {
        let mut kept = self.clone();
        for (word, ids) in kept.0.iter_mut().zip(ids.chunks(64)).filter(|(word, _)| **word != 0) {
            *word &= ids.iter().rev().fold(0, |bits, &id| bits << 1 | u64::from(answers[id as usize]));
        }
        kept
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.0).flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
    }
}

#[inline]
fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros())?;
        word = without_lowest_bit(word);
        Some(bit)
    })
}
