//! Work on whole databases: every game through one job, on every core, with results in order.
//!
//! On the workers, a [`Job`]'s selector judges each game and its [`Output`] takes what is wanted of those that
//! match. Back in order, [`Report::deliver`] drops the duplicates and all that lies past the limit.

pub(crate) mod copy;
pub mod dedupe;
mod delivery;
mod explore;
pub mod export;
pub mod format;
mod job;
pub mod opening_tree;
mod output;
mod pipeline;
pub mod player_records;
mod ranking;
pub mod shard;
pub mod sort;
mod stats;

pub use copy::Copying;
pub use delivery::Delivery;
pub use explore::{Continuation, Explore, Explored};
pub use job::{Job, Report};
pub use output::{Count, Output, WideRows};
pub use pipeline::Pipeline;
pub use ranking::Ranking;
pub use stats::{Outcomes, Stats, Survey};
