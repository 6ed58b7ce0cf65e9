//! Bit tricks, by name.

/// Only the lowest set bit, or 0 if there is none.
#[inline(always)]
pub const fn lowest_bit(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

#[inline(always)]
pub const fn without_lowest_bit(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}

/// Every bit or none, without a branch.
#[inline(always)]
pub const fn mask_if(condition: bool) -> u64 {
    (condition as u64).wrapping_neg()
}

/// 2^64 divided by the golden ratio. Multiplying by it spreads a number's bits into the high ones.
pub const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Every bit below the lowest one, or all of them if there is none.
#[inline(always)]
pub const fn below_lowest_bit(bits: u64) -> u64 {
    bits.wrapping_sub(1) & !bits
}
