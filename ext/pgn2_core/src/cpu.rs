//! Chooses CPU-specific code at run time, so that one build is safe on every machine.

use std::sync::LazyLock;

/// The instruction set that a hot loop may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    /// AVX2, BMI1, BMI2, LZCNT and POPCNT are all present. Only `detect` may set this.
    modern_x86: bool,
}

impl Cpu {
    pub const PORTABLE: Cpu = Cpu { modern_x86: false };

    /// The best that this machine has, unless `PGN2_PORTABLE` is set.
    pub fn detect() -> Cpu {
        static DETECTED: LazyLock<Cpu> = LazyLock::new(|| Cpu {
            modern_x86: std::env::var_os("PGN2_PORTABLE").is_none() && has_modern_x86(),
        });
        *DETECTED
    }

    pub fn is_modern_x86(self) -> bool {
        self.modern_x86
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
