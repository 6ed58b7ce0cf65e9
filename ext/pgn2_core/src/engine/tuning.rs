//! The numbers of the search that `bench/selfplay` tunes by playing games.

use std::ops::Index;

macro_rules! knobs {
    ($($(#[$doc:meta])* $name:ident: $value:literal, $step:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Knob { $($(#[$doc])* $name),* }

        impl Knob {
            pub const ALL: &[Knob] = &[$(Knob::$name),*];

            /// A change that is large enough to show in games.
            pub fn step(self) -> i32 {
                [$($step),*][self as usize]
            }
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning([$($value),*])
            }
        }
    };
}

// Each has its value, and then its step. Margins are in centipawns, reductions in 320ths of a ply, and scales in 64ths.
knobs! {
    /// For each ply.
    ReverseFutilityMargin: 59, 22;
    FutilityMargin: 49, 45;
    FutilityMarginPerPly: 49, 30;
    QuiescenceMargin: 149, 80;
    /// For each ply.
    CaptureLossMargin: 106, 40;
    /// For the square of the plies.
    QuietLossMargin: 24, 10;
    /// In 16ths of a move.
    LateMoveCount: 78, 32;
    /// The same, for the square of the plies.
    LateMoveCountGrowth: 21, 7;
    /// In 30ths of a ply.
    NullMoveReduction: 107, 30;
    BaseReduction: 288, 170;
    LatenessScale: 70, 22;
    HistoryReductionScale: 79, 38;
    CutNodeReduction: 568, 260;
    RecentCutoffsReduction: 404, 220;
    PrincipalRelief: 173, 240;
    ImprovingRelief: 291, 200;
    HistoryBonusScale: 95, 36;
    /// Of the bonus.
    HistoryMalusScale: 99, 36;
    ContinuationScale: 58, 28;
}

/// A value for each knob.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning([i32; Knob::ALL.len()]);

impl Tuning {
    pub fn from_fn(mut value: impl FnMut(Knob) -> i32) -> Tuning {
        Tuning(std::array::from_fn(|index| value(Knob::ALL[index])))
    }

    #[inline(always)]
    pub(super) fn scale(&self, knob: Knob, number: i32) -> i32 {
        number * self[knob] / 64
    }
}

impl Index<Knob> for Tuning {
    type Output = i32;

    #[inline(always)]
    fn index(&self, knob: Knob) -> &i32 {
        &self.0[knob as usize]
    }
}
