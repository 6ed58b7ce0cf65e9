//! Four lanes with AVX2, and eight with AVX-512.
//!
//! The vector types are private, and only the two functions that enable their instructions use them.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, Not};

use super::batch::Batch;
use super::lanes::Lanes;
use crate::cpu::{Avx2, Avx512};

pub fn count_with_avx2(batch: &Batch, _proof: Avx2) -> u64 {
    #[target_feature(enable = "avx2")]
    fn count(batch: &Batch) -> u64 {
        batch.count_moves::<FourLanes>()
    }
    // SAFETY: the caller has the proof that the CPU has AVX2.
    unsafe { count(batch) }
}

pub fn count_with_avx512(batch: &Batch, _proof: Avx512) -> u64 {
    #[target_feature(enable = "avx512f,avx512vpopcntdq")]
    fn count(batch: &Batch) -> u64 {
        batch.count_moves::<EightLanes>()
    }
    // SAFETY: the caller has the proof that the CPU has both extensions.
    unsafe { count(batch) }
}

/// Implements `Lanes` and the bit operators, whose bodies may use the vector's instructions.
macro_rules! vector {
    ($name:ident($bits:ty), $width:literal, $and:ident, $or:ident, $xor:ident,
     $(fn $method:ident($($parameters:tt)*) -> $output:ty $body:block)*) => {
        #[derive(Clone, Copy)]
        struct $name($bits);

        impl BitAnd for $name {
            type Output = Self;
            vector!(fn bitand(self, other: Self) -> Self { Self($and(self.0, other.0)) });
        }

        impl BitOr for $name {
            type Output = Self;
            vector!(fn bitor(self, other: Self) -> Self { Self($or(self.0, other.0)) });
        }

        impl Not for $name {
            type Output = Self;
            vector!(fn not(self) -> Self { Self($xor(self.0, Self::splat(u64::MAX).0)) });
        }

        impl Lanes for $name {
            const WIDTH: usize = $width;
            $(vector!(fn $method($($parameters)*) -> $output $body);)*
        }
    };
    (fn $method:ident($($parameters:tt)*) -> $output:ty $body:block) => {
        #[inline(always)]
        fn $method($($parameters)*) -> $output {
            // SAFETY: this runs only inside the function above that enables the vector's instructions,
            // and a load reads from a slice that was just cut to the vector's width.
            unsafe { $body }
        }
    };
}

vector! {
    FourLanes(__m256i), 4, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,

    fn splat(bits: u64) -> Self {
        Self(_mm256_set1_epi64x(bits as i64))
    }

    fn load(bitboards: &[u64]) -> Self {
        Self(_mm256_loadu_si256(bitboards[..Self::WIDTH].as_ptr().cast()))
    }

    fn shift(self, by: i32) -> Self {
        let distance = _mm_cvtsi32_si128(by.abs());
        Self(if by > 0 { _mm256_sll_epi64(self.0, distance) } else { _mm256_srl_epi64(self.0, distance) })
    }

    fn wrapping_add(self, other: Self) -> Self {
        Self(_mm256_add_epi64(self.0, other.0))
    }

    fn if_empty(self) -> Self {
        Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))
    }

    // AVX2 cannot count bits, so each half of each byte is looked up, and the tally is kept by the byte.
    fn tally(self) -> Self {
        let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        let half = Self::splat(0x0F0F_0F0F_0F0F_0F0F);
        let (low, high) = (self & half, self.shift(-4) & half);
        Self(_mm256_add_epi8(_mm256_shuffle_epi8(counts, low.0), _mm256_shuffle_epi8(counts, high.0)))
    }

    fn total(self) -> u64 {
        let lanes = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
        let pair = _mm_add_epi64(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
        _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair))) as u64
    }
}

vector! {
    EightLanes(__m512i), 8, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,

    fn splat(bits: u64) -> Self {
        Self(_mm512_set1_epi64(bits as i64))
    }

    fn load(bitboards: &[u64]) -> Self {
        Self(_mm512_loadu_si512(bitboards[..Self::WIDTH].as_ptr().cast()))
    }

    fn shift(self, by: i32) -> Self {
        let distance = _mm_cvtsi32_si128(by.abs());
        Self(if by > 0 { _mm512_sll_epi64(self.0, distance) } else { _mm512_srl_epi64(self.0, distance) })
    }

    fn wrapping_add(self, other: Self) -> Self {
        Self(_mm512_add_epi64(self.0, other.0))
    }

    fn if_empty(self) -> Self {
        Self(_mm512_maskz_set1_epi64(_mm512_testn_epi64_mask(self.0, self.0), -1))
    }

    fn tally(self) -> Self {
        Self(_mm512_popcnt_epi64(self.0))
    }

    fn total(self) -> u64 {
        _mm512_reduce_add_epi64(self.0) as u64
    }
}
