//! Which instructions count the last ply.

use super::batch::Batch;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::cpu::Cpu;

/// A way of counting that this machine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel {
    pub(super) cpu: Cpu,
    avx512: bool,
}

impl Kernel {
    /// The fastest that [`Cpu::detect`] allows.
    pub fn detect() -> Kernel {
        let cpu = Cpu::detect();
        #[cfg(target_arch = "x86_64")]
        if cpu.is_modern_x86() && x86::has_avx512() && std::env::var_os("PGN2_NO_AVX512").is_none() {
            return Kernel { cpu, avx512: true };
        }
        Kernel { cpu, avx512: false }
    }

    /// Each that this machine can run, from the portable one to the fastest.
    pub fn available() -> Vec<Kernel> {
        let best = Kernel::detect();
        let mut kernels =
            vec![Kernel { cpu: Cpu::PORTABLE, avx512: false }, Kernel { avx512: false, ..best }, best];
        kernels.dedup();
        kernels
    }

    pub(super) fn count_moves(self, batch: &Batch) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            // SAFETY: only `detect` sets the flag, having found these instructions.
            return unsafe { x86::count_with_avx512(batch) };
        } else if self.cpu.is_modern_x86() {
            // SAFETY: a modern x86 has AVX2.
            return unsafe { x86::count_with_avx2(batch) };
        }
        batch.count_moves::<u64>()
    }
}
