//! The parts of the search that `bench/selfplay` can leave out.

macro_rules! heuristics {
    ($($name:ident,)*) => {
        /// A refinement of plain alpha-beta. Each must win a match against the search without it.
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
    ExchangePruning,
    Futility,
    History,
    HistoryPruning,
    Improving,
    LateMovePruning,
    LateMoveReductions,
    NullMove,
    QuiescencePruning,
    ReverseFutility,
    RootReductions,
    HistoryContext,
    SingularExtension,
    SparedChecks,
    TableEstimates,
    InternalIterativeReductions,
}
