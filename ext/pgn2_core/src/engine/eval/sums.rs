//! Adding up the rows of each side's features.

use super::handcrafted::{Row, Rows, Tally, count_features};
use crate::cpu::Cpu;
use crate::rules::Position;

/// The mover's sum, and the opponent's. They saturate, which only a composed position can reach.
#[inline(always)]
pub fn sum_rows(position: &Position, rows: &Rows, cpu: Cpu) -> [Row; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = cpu.avx2() {
        return avx2::sum_rows(position, rows, proof);
    }
    let _ = cpu;
    let [mut ours, mut theirs] = [(); 2].map(|()| Sum(rows, Row::ZERO));
    count_features(position, &mut ours, &mut theirs);
    [ours.1, theirs.1]
}

struct Sum<'a>(&'a Rows, Row);

impl Tally for Sum<'_> {
    fn add(&mut self, feature: usize, count: i32) {
        for (sum, weight) in self.1.0.iter_mut().zip(self.0[feature].0) {
            *sum = sum.saturating_add(weight.wrapping_mul(count as i16));
        }
    }
}

/// The same sums, written so that they can stay in vector registers.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256i, _mm256_adds_epi16, _mm256_mullo_epi16, _mm256_set1_epi16};
    use std::mem::transmute;

    use super::{Position, Row, Rows, Tally, count_features};
    use crate::cpu::Avx2;

    const VECTORS: usize = size_of::<Row>() / size_of::<__m256i>();

    struct Sum<'a> {
        rows: &'a Rows,
        vectors: [__m256i; VECTORS],
        _proof: Avx2,
    }

    #[inline(always)]
    pub fn sum_rows(position: &Position, rows: &Rows, proof: Avx2) -> [Row; 2] {
        let mut ours = Sum { rows, vectors: vectors(Row::ZERO), _proof: proof };
        let mut theirs = Sum { ..ours };
        count_features(position, &mut ours, &mut theirs);
        // SAFETY: any bits are a valid row.
        unsafe { transmute([ours.vectors, theirs.vectors]) }
    }

    #[inline(always)]
    fn vectors(row: Row) -> [__m256i; VECTORS] {
        // SAFETY: any bits are a valid vector.
        unsafe { transmute(row) }
    }

    impl Tally for Sum<'_> {
        #[inline(always)]
        fn add(&mut self, feature: usize, count: i32) {
            for (sum, weights) in self.vectors.iter_mut().zip(vectors(self.rows[feature])) {
                // SAFETY: a sum holds the proof that the CPU has AVX2.
                *sum = unsafe {
                    _mm256_adds_epi16(*sum, _mm256_mullo_epi16(weights, _mm256_set1_epi16(count as i16)))
                };
            }
        }
    }
}
