//! Which instructions count the last ply.

use super::batch::Batch;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::cpu::{Avx512, Cpu};

/// A way of counting that this machine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel {
    pub(super) cpu: Cpu,
    avx512: Option<Avx512>,
}

impl Kernel {
    /// No kernel at all: the plain generator counts.
    pub const PLAIN: Kernel = Kernel { cpu: Cpu::PLAIN, avx512: None };

    /// The fastest that [`Cpu::detect`] allows.
    pub fn detect() -> Kernel {
        let cpu = Cpu::detect();
        Kernel { cpu, avx512: cpu.avx512() }
    }

    /// Each that this machine can run, from the plain generator to the fastest.
    pub fn available() -> Vec<Kernel> {
        let (portable, best) = (Kernel { cpu: Cpu::PORTABLE, avx512: None }, Kernel::detect());
        let mut kernels = vec![Kernel::PLAIN, portable, Kernel { avx512: None, ..best }, best];
        kernels.dedup();
        kernels
    }

    pub(super) fn count_moves(self, batch: &Batch) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = self.avx512 {
            return x86::count_with_avx512(batch, proof);
        } else if let Some(proof) = self.cpu.avx2() {
            return x86::count_with_avx2(batch, proof);
        }
        batch.count_moves::<u64>()
    }
}
