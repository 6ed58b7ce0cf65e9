//! The built-in engine: alpha-beta with a tapered evaluation.
//!
//! An [`Engine`] keeps what outlives a search. Each thread of a search is a `Worker`, whose methods are
//! spread by job: `deepening` calls `root`, which calls `tree`, which ends in `quiescence`.

mod checks;
mod clock;
mod correction;
mod deepening;
mod endgames;
mod engine;
mod estimate;
pub mod eval;
pub mod exchange;
mod extension;
mod game;
mod history;
mod idea;
mod limits;
mod mate;
mod ordering;
mod pruning;
mod quiescence;
mod root;
pub mod score;
mod table;
mod tree;
pub mod uci;
mod worker;

pub use clock::{Budget, Clock};
pub use engine::{Engine, Line, Report};
pub use game::Game;
pub use idea::Idea;
pub use limits::{Control, Limits};
