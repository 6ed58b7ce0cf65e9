//! When a search must end.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::Clock;
use crate::cancel::Cancel;
use crate::rules::Move;

/// A search ends at the first of these that it meets. With none, it runs until it is stopped.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Proves or refutes a mate in up to this many moves.
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    /// The moves to choose from, or all of them when empty.
    pub moves: Vec<Move>,
}

impl Limits {
    pub fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }

    pub fn is_unlimited(&self) -> bool {
        !self.is_timed() && self.depth.is_none() && self.nodes.is_none() && self.mate.is_none()
    }
}

/// Steers a search from another thread. By default its clock is not running, as when pondering.
#[derive(Debug, Default)]
pub struct Control {
    pub stop: Cancel,
    clock_started: OnceLock<Instant>,
}

impl Control {
    pub fn start_clock(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    /// The time used, once the clock is running.
    pub fn elapsed(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }
}
