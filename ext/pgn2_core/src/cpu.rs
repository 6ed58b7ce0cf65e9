//! Chooses between plain code, its accelerators and CPU-specific code, at run time.

use std::env;
use std::sync::LazyLock;

/// The code that a hot loop may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    accelerates: bool,
    /// AVX2, BMI1, BMI2, LZCNT and POPCNT are all present. Only `detect` may set this.
    modern_x86: bool,
}

/// Proof that the CPU has AVX2. Only [`Cpu::avx2`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

/// Proof that the CPU has AVX-512 and can count bits with it. Only [`Cpu::avx512`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Cpu {
    /// Only the plain code that each accelerator is tested against.
    pub const PLAIN: Cpu = Cpu { accelerates: false, modern_x86: false };
    /// The accelerators, in instructions that every CPU has.
    pub const PORTABLE: Cpu = Cpu { accelerates: true, modern_x86: false };

    /// The best that this machine has, unless `PGN2_PLAIN` or `PGN2_PORTABLE` is set.
    pub fn detect() -> Cpu {
        static DETECTED: LazyLock<Cpu> = LazyLock::new(|| match () {
            () if env::var_os("PGN2_PLAIN").is_some() => Cpu::PLAIN,
            () if env::var_os("PGN2_PORTABLE").is_some() => Cpu::PORTABLE,
            () => Cpu { accelerates: true, modern_x86: has_modern_x86() },
        });
        *DETECTED
    }

    /// Every accelerator asks this first.
    #[inline(always)]
    pub fn accelerates(self) -> bool {
        self.accelerates
    }

    #[inline(always)]
    pub fn avx2(self) -> Option<Avx2> {
        self.modern_x86.then_some(Avx2(()))
    }

    /// `PGN2_NO_AVX512` withholds it.
    pub fn avx512(self) -> Option<Avx512> {
        #[cfg(target_arch = "x86_64")]
        if self.modern_x86
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && env::var_os("PGN2_NO_AVX512").is_none()
        {
            return Some(Avx512(()));
        }
        None
    }

    /// Runs `work` compiled for this CPU. Only what is inlined into it gains.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.modern_x86 {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn modern<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `detect` found every feature that `modern` enables.
            return unsafe { modern(work) };
        }
        work()
    }
}

#[cfg(target_arch = "x86_64")]
fn has_modern_x86() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_modern_x86() -> bool {
    false
}
