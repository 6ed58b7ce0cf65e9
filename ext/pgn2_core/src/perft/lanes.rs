//! One bitboard from each of several positions, worked on together.

use std::ops::{BitAnd, BitOr, Not};

use crate::bits::mask_if;

pub trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    const WIDTH: usize;

    fn splat(bits: u64) -> Self;
    /// Takes the first `WIDTH` of `bitboards`.
    fn load(bitboards: &[u64]) -> Self;
    /// Towards h8 when `by` is positive, and towards a1 when it is negative.
    fn shift(self, by: i32) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    /// Every square in the lanes that are empty, and none in the others.
    fn if_empty(self) -> Self;
    /// A count of the squares, in a form that only `wrapping_add` and `total` understand.
    /// Up to 31 tallies may be added together.
    fn tally(self) -> Self;
    /// The sum of a tally, over all lanes.
    fn total(self) -> u64;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.wrapping_add(Self::splat(u64::MAX))
    }
}

impl Lanes for u64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(bits: u64) -> u64 {
        bits
    }

    #[inline(always)]
    fn load(bitboards: &[u64]) -> u64 {
        bitboards[0]
    }

    #[inline(always)]
    fn shift(self, by: i32) -> u64 {
        if by > 0 { self << by } else { self >> -by }
    }

    #[inline(always)]
    fn wrapping_add(self, other: u64) -> u64 {
        u64::wrapping_add(self, other)
    }

    #[inline(always)]
    fn if_empty(self) -> u64 {
        mask_if(self == 0)
    }

    #[inline(always)]
    fn tally(self) -> u64 {
        self.count_ones().into()
    }

    #[inline(always)]
    fn total(self) -> u64 {
        self
    }
}
