//! The rounds of play and fitting that make the weights.

use pgn2_core::engine::{Heuristic, Knob};

/// The games are played without these.
pub const LEFT_OUT: &[Heuristic] = &[
    Heuristic::CheckExtension,
    Heuristic::ExactPawnEnding,
    Heuristic::LosingCheckPruning,
    Heuristic::ShallowReductions,
];

/// The games have a tuning of their own, so that the engine's can change without new weights.
pub fn setting(knob: Knob) -> i32 {
    match knob {
        Knob::ReverseFutilityMargin => 55,
        Knob::FutilityMargin => 70,
        Knob::FutilityMarginPerPly => 60,
        Knob::QuiescenceMargin => 120,
        Knob::CaptureLossMargin => 80,
        Knob::QuietLossMargin => 18,
        Knob::LateMoveCount => 64,
        Knob::LateMoveCountGrowth => 16,
        Knob::NullMoveReduction => 90,
        Knob::BaseReduction => 280,
        Knob::CutNodeReduction => 480,
        Knob::RecentCutoffsReduction => 240,
        Knob::PrincipalRelief => 320,
        Knob::ImprovingRelief => 200,
        Knob::ContinuationScale => 48,
        Knob::LatenessScale
        | Knob::HistoryReductionScale
        | Knob::HistoryBonusScale
        | Knob::HistoryMalusScale => 64,
    }
}

/// The engine plays itself with the weights so far, which are then fitted to the latest games.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub games: u32,
    /// A move's search ends with the iteration that passes this.
    pub nodes: u64,
    /// How much of a position's target comes from the ply after it, as in TD(λ). The result alone is too noisy,
    /// and the search's own score teaches nothing that lies beyond its horizon.
    pub lambda: f32,
    /// The fit draws on the games of this many rounds, ending with this one.
    pub window: usize,
    /// Batches of 8,192 positions.
    pub steps: u32,
    /// The highest learning rate.
    pub rate: f32,
}

/// Weak weights learn the most from many shallow games, and strong ones from deeper games.
pub fn full() -> Vec<Round> {
    let round =
        |games, nodes, lambda, window, steps, rate| Round { games, nodes, lambda, window, steps, rate };
    let mut rounds = Vec::new();
    rounds.extend((0..12).map(|index| round(3000, 30, 0.7, 1 + index / 2, 400, 1.0)));
    rounds.extend((0..10).map(|index| round(10_000, 80, 0.7, 4 + index / 2, 900, 0.6)));
    rounds.extend((0..10).map(|_| round(8000, 200, 0.75, 10, 1500, 0.5)));
    rounds.extend((0..24).map(|index| round(6000, 400, 0.8, 10 + 2 * index / 3, 1500, 0.5)));
    rounds.push(round(500, 400, 0.8, 28, 7000, 0.4));
    rounds
}

/// The same steps in a few seconds. Nearly any change that would alter the full recipe's weights alters these too.
pub fn tiny() -> Vec<Round> {
    let round = |games, nodes, window| Round { games, nodes, lambda: 0.7, window, steps: 6, rate: 4.0 };
    vec![round(60, 30, 1), round(30, 100, 2), round(12, 600, 2)]
}
