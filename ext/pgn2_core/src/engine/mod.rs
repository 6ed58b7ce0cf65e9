//! The built-in engine: alpha-beta with a tapered evaluation.
//!
//! An [`Engine`] keeps what outlives a search. Each thread of a search is a `Worker`, whose methods are
//! spread by job: `deepening` calls `root`, which calls `tree`, which ends in `quiescence`.

mod analysis;
mod checks;
mod clock;
mod correction;
mod deepening;
mod endgames;
mod estimate;
pub mod eval;
pub mod exchange;
mod extension;
mod game;
mod heuristic;
mod history;
mod limits;
mod mate;
mod ordering;
mod pruning;
mod quiescence;
mod reduction;
pub mod retrograde;
mod root;
pub mod score;
mod table;
mod tree;
mod tuning;
pub mod uci;
mod worker;

pub use analysis::{Engine, Line, Report};
pub use clock::{Budget, Clock};
pub use game::Game;
pub use heuristic::{Heuristic, Heuristics};
pub use limits::{Control, Limits};
pub use tuning::{Knob, Tuning};
