//! What `bench/selfplay` varies: the evaluation's weights, and which ideas the search uses.

use super::eval::{FITTED, Weights};

/// A refinement of plain alpha-beta. Each must win a match against the search without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    AspirationWindows,
    CheckExtension,
    ExchangePruning,
    History,
    LateMovePruning,
    LateMoveReductions,
    NullMove,
    QuiescencePruning,
    ReverseFutility,
    RootReductions,
    SparedChecks,
}

impl Idea {
    pub const ALL: &[Idea] = &[
        Idea::AspirationWindows,
        Idea::CheckExtension,
        Idea::ExchangePruning,
        Idea::History,
        Idea::LateMovePruning,
        Idea::LateMoveReductions,
        Idea::NullMove,
        Idea::QuiescencePruning,
        Idea::ReverseFutility,
        Idea::RootReductions,
        Idea::SparedChecks,
    ];
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub weights: Weights,
    pub without: Option<Idea>,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe { weights: FITTED, without: None }
    }
}
