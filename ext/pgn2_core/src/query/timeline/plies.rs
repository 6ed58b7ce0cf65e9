//! A set of a main line's positions, by ply. The start is ply 0.

use super::block::{LANES, Mask, lanes_of};

/// A mask for each block.
#[derive(Clone, Debug, Default)]
pub struct Plies(pub(super) Vec<Mask>);

impl Plies {
    /// Every ply from the start to `last`.
    pub(super) fn up_to(last: usize) -> Plies {
        let mut masks = vec![Mask::MAX; last / LANES + 1];
        masks[last / LANES] >>= LANES - 1 - last % LANES;
        Plies(masks)
    }

    pub fn contains(&self, ply: usize) -> bool {
        self.0.get(ply / LANES).is_some_and(|mask| mask >> (ply % LANES) & 1 == 1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&mask| mask == 0)
    }

    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let masks = self.0.iter().enumerate();
        masks.flat_map(|(index, &mask)| lanes_of(mask).map(move |lane| index * LANES + lane))
    }

    pub(crate) fn insert(&mut self, ply: usize) {
        self.make_room(ply / LANES + 1);
        self.0[ply / LANES] |= 1 << (ply % LANES);
    }

    pub(crate) fn add(&mut self, other: &Plies) {
        self.make_room(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(mask, other)| *mask |= other);
    }

    fn make_room(&mut self, blocks: usize) {
        self.0.resize(self.0.len().max(blocks), 0);
    }

    /// `other` must be of the same timeline.
    pub(super) fn keep(&mut self, other: &Plies) {
        self.0.iter_mut().zip(&other.0).for_each(|(mask, other)| *mask &= other);
    }

    pub(super) fn remove(&mut self, other: &Plies) {
        self.0.iter_mut().zip(&other.0).for_each(|(mask, other)| *mask &= !other);
    }

    /// Becomes the plies whose next one is in the set.
    pub(super) fn step_back(&mut self) {
        let mut carry = 0;
        for mask in self.0.iter_mut().rev() {
            (*mask, carry) = (*mask >> 1 | carry, *mask << (LANES - 1));
        }
    }

    /// Becomes the plies that come before one of the set.
    pub(super) fn fill_back(&mut self) {
        let Some(index) = self.0.iter().rposition(|&mask| mask != 0) else { return };
        self.0[..index].fill(Mask::MAX);
        self.0[index] = (1 << self.0[index].ilog2()) - 1;
    }

    /// Keeps the plies that start a run of at least `length`.
    pub(super) fn keep_runs(&mut self, length: usize) {
        let mut run = 0;
        for mask in self.0.iter_mut().rev() {
            let old = std::mem::take(mask);
            if old == 0 {
                run = 0;
                continue;
            }
            for lane in (0..LANES).rev() {
                run = (run + 1) * usize::from(old >> lane & 1);
                *mask |= Mask::from(run >= length) << lane;
            }
        }
    }
}
