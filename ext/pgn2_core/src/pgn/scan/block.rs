//! Questions about 64 bytes at once, each answered with a bit for every byte.

use crate::cpu::Avx2;

pub const WIDTH: usize = 64;

/// Some ASCII bytes: for each low half of a byte, a bit for each high half.
pub struct ByteSet([u8; 16]);

impl ByteSet {
    /// From the first and last byte of each range.
    pub const fn new(mut ranges: &[[u8; 2]]) -> ByteSet {
        let mut rows = [0; 16];
        while let [[first, last], rest @ ..] = ranges {
            let mut byte = *first;
            while byte <= *last {
                rows[byte as usize % 16] |= 1 << (byte / 16);
                byte += 1;
            }
            ranges = rest;
        }
        ByteSet(rows)
    }
}

/// Puts a `$question`, which takes a [`Half`] of each `$block`, to both halves.
///
/// The compiler keeps the parts of one question in vectors, so this beats combining the answers to several. It is a
/// macro because a function that is passed as a value would not be compiled for the CPU.
macro_rules! ask {
    ($question:path, $($block:expr),+) => {
        $crate::pgn::scan::block::join($question($($block.low),+), $question($($block.high),+))
    };
}
pub(super) use ask;

#[inline(always)]
pub fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub low: Half<'a>,
    pub high: Half<'a>,
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8; WIDTH], avx2: Option<Avx2>) -> Block<'a> {
        let halves = bytes.as_chunks().0;
        Block { low: Half { bytes: &halves[0], avx2 }, high: Half { bytes: &halves[1], avx2 } }
    }

    /// The blocks that start a byte before `at` and at it, if both lie within the text.
    #[inline(always)]
    pub fn with_previous(text: &'a [u8], at: usize, avx2: Option<Avx2>) -> Option<(Block<'a>, Block<'a>)> {
        let bytes: &[u8; 1 + WIDTH] = text.get(at.wrapping_sub(1)..)?.first_chunk()?;
        Some((Block::new(bytes.first_chunk()?, avx2), Block::new(bytes.last_chunk()?, avx2)))
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        join(self.low.equal(byte), self.high.equal(byte))
    }
}

#[derive(Clone, Copy)]
pub struct Half<'a> {
    bytes: &'a [u8; WIDTH / 2],
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    avx2: Option<Avx2>,
}

impl Half<'_> {
    #[inline(always)]
    pub fn equal(self, byte: u8) -> u32 {
        self.within(0, byte, byte)
    }

    #[inline(always)]
    pub fn at_most(self, byte: u8) -> u32 {
        self.within(0, 0, byte)
    }

    #[inline(always)]
    pub fn between(self, low: u8, high: u8) -> u32 {
        self.within(0, low, high)
    }

    #[inline(always)]
    pub fn letters(self) -> u32 {
        self.within(0x20, b'a', b'z')
    }

    #[inline(always)]
    pub fn outside(self, set: &ByteSet) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = self.avx2 {
            return outside_avx2(proof, self.bytes, set);
        }
        let is_member = |byte: u8| u32::from(set.0[usize::from(byte % 16)]) >> (byte / 16) & 1;
        !self.bytes.iter().enumerate().fold(0_u32, |mask, (index, &byte)| mask | is_member(byte) << index)
    }

    /// The bytes that lie from `low` to `high`, both ASCII, once the bits of `fold` are set in them.
    #[inline(always)]
    fn within(self, fold: u8, low: u8, high: u8) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = self.avx2 {
            return within_avx2(proof, self.bytes, fold, low, high);
        }
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let mut mask = 0;
        for (index, word) in self.bytes.as_chunks::<8>().0.iter().enumerate() {
            let word = u64::from_le_bytes(*word) | (ONES * u64::from(fold));
            // Sums on seven bits carry into the eighth, and never into the next byte.
            let seven = word & (ONES * 0x7F);
            let (from_low, past_high) =
                (seven + ONES * u64::from(0x80 - low), seven + ONES * u64::from(0x7F - high));
            let flags = from_low & !past_high & !word & (ONES * 0x80);
            mask |= ((flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32) << (8 * index);
        }
        mask
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn within_avx2(_: Avx2, bytes: &[u8; WIDTH / 2], fold: u8, low: u8, high: u8) -> u32 {
    use std::arch::x86_64::*;
    // SAFETY: the token proves that the CPU has AVX2, and the load takes exactly the 32 bytes.
    unsafe {
        let folded = _mm256_or_si256(_mm256_loadu_si256(bytes.as_ptr().cast()), _mm256_set1_epi8(fold as i8));
        let above_low = _mm256_sub_epi8(folded, _mm256_set1_epi8(low as i8));
        let capped = _mm256_min_epu8(above_low, _mm256_set1_epi8((high - low) as i8));
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(capped, above_low)) as u32
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn outside_avx2(_: Avx2, bytes: &[u8; WIDTH / 2], set: &ByteSet) -> u32 {
    use std::arch::x86_64::*;
    // SAFETY: as in `within_avx2`, and the set has the 16 bytes that are loaded from it.
    unsafe {
        let loaded = _mm256_loadu_si256(bytes.as_ptr().cast());
        let rows = _mm256_broadcastsi128_si256(_mm_loadu_si128(set.0.as_ptr().cast()));
        let high = _mm256_and_si256(_mm256_srli_epi16::<4>(loaded), _mm256_set1_epi8(0x0F));
        let bits = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
        // A shuffle gives zero for a byte that is not ASCII.
        let member = _mm256_and_si256(_mm256_shuffle_epi8(rows, loaded), _mm256_shuffle_epi8(bits, high));
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(member, _mm256_setzero_si256())) as u32
    }
}

/// The bytes that follow one of `bits`. `carry` holds the last block's last bit, and is given this one's.
#[inline(always)]
pub fn following(bits: u64, carry: &mut u64) -> u64 {
    bits << 1 | std::mem::replace(carry, bits >> 63)
}

/// Sets each bit to the parity of the bits up to it, which fills the spans between pairs.
#[inline(always)]
pub fn spread(mut bits: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << shift;
    }
    bits
}
