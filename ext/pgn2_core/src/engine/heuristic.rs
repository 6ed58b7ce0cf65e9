//! The parts of the search that `bench/selfplay` can leave out.

macro_rules! heuristics {
    ($($name:ident,)*) => {
        /// A refinement of plain alpha-beta. `bench/selfplay/README.md` says what they gain.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Heuristic { $($name),* }

        impl Heuristic {
            pub const ALL: &[Heuristic] = &[$(Heuristic::$name),*];
        }
    };
}

heuristics! {
    AspirationWindows,
    CheckExtension,
    Correction,
    CutNodeReductions,
    ExactPawnEnding,
    ExchangePruning,
    EvaluationHistory,
    Futility,
    Hindsight,
    History,
    HistoryPruning,
    Improving,
    LateMovePruning,
    LateMoveReductions,
    LosingCheckPruning,
    NullMove,
    QuiescenceFutility,
    QuiescencePruning,
    ReverseFutility,
    RootReductions,
    HistoryContext,
    ShallowReductions,
    SingularExtension,
    SparedChecks,
    TableEstimates,
    InternalIterativeReductions,
}

/// A set of them, a bit each.
#[derive(Clone, Copy, Default)]
pub struct Heuristics(u32);

impl Heuristics {
    pub fn of(members: &[Heuristic]) -> Heuristics {
        Heuristics(members.iter().fold(0, |bits, &member| bits | 1 << member as u32))
    }

    /// These buy depth with oversights, which is no bargain when the depth is fixed.
    pub(super) fn and_hasty_ones(self) -> Heuristics {
        Heuristics(self.0 | Heuristics::of(&[Heuristic::LosingCheckPruning, Heuristic::ShallowReductions]).0)
    }

    #[inline(always)]
    pub fn contains(self, heuristic: Heuristic) -> bool {
        self.0 >> heuristic as u32 & 1 == 1
    }
}
