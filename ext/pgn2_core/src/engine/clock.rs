//! How long to think about one move.

use std::time::Duration;

use super::Limits;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

/// The time is shared among this many moves when no time control comes sooner.
const HORIZON: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No iteration starts after this.
    pub soft: Duration,
    /// The search is cut off here.
    pub hard: Duration,
}

impl Budget {
    /// `overhead` is what a move loses on its way to the clock.
    pub fn new(limits: &Limits, overhead: Duration) -> Budget {
        let fixed = limits.move_time.unwrap_or(Duration::MAX);
        let Some(clock) = limits.clock else { return Budget { soft: fixed, hard: fixed } };
        let usable = clock.remaining.saturating_sub(overhead);
        let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON));
        // Spending only half of the increment leaves a reserve on the clock, however long the game.
        let share = (usable / moves).saturating_add(clock.increment / 2);
        let ceiling = if moves == 1 { usable / 4 * 3 } else { usable / 3 };
        let hard = share.saturating_mul(3).min(ceiling).min(fixed);
        Budget { soft: (share / 3 * 2).min(hard), hard }
    }
}
