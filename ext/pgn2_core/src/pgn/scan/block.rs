//! Questions about 64 bytes at once, each answered with a bit for every byte.

pub const WIDTH: usize = 64;

#[derive(Clone, Copy)]
pub struct Block<'a> {
    bytes: &'a [u8; WIDTH],
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    vectors: bool,
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8; WIDTH], vectors: bool) -> Block<'a> {
        Block { bytes, vectors }
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        self.within(0, byte, byte)
    }

    #[inline(always)]
    pub fn at_most(self, byte: u8) -> u64 {
        self.within(0, 0, byte)
    }

    #[inline(always)]
    pub fn between(self, low: u8, high: u8) -> u64 {
        self.within(0, low, high)
    }

    #[inline(always)]
    pub fn letters(self) -> u64 {
        self.within(0x20, b'a', b'z')
    }

    /// The bytes that lie from `low` to `high`, both ASCII, once the bits of `fold` are set in them.
    #[inline(always)]
    fn within(self, fold: u8, low: u8, high: u8) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.vectors {
            return within_avx2(self.bytes, fold, low, high);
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
            mask |= (flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
        }
        mask
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn within_avx2(bytes: &[u8; WIDTH], fold: u8, low: u8, high: u8) -> u64 {
    use std::arch::x86_64::*;
    let mut mask = 0;
    for half in 0..2 {
        // SAFETY: `vectors` comes from `Cpu`, which found AVX2, and the load stays within the 64 bytes.
        let found = unsafe {
            let loaded = _mm256_loadu_si256(bytes.as_ptr().add(32 * half).cast());
            let folded = _mm256_or_si256(loaded, _mm256_set1_epi8(fold as i8));
            let above_low = _mm256_sub_epi8(folded, _mm256_set1_epi8(low as i8));
            let capped = _mm256_min_epu8(above_low, _mm256_set1_epi8((high - low) as i8));
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(capped, above_low))
        };
        mask |= u64::from(found as u32) << (32 * half);
    }
    mask
}

/// Sets each bit to the parity of the bits up to it, which fills the stretches between pairs.
#[inline(always)]
pub fn spread(mut bits: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << shift;
    }
    bits
}
