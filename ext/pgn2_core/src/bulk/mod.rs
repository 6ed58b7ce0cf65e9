//! Work on whole databases: every game through one job, on every core, with results in order.
//!
//! A [`Search`] is the job under the database commands. On the workers, its [`Query`] judges each
//! game and its [`Harvest`] takes what is wanted of those that match. Back in order, a [`Sieve`]
//! drops the duplicates and all that lies past the limit.

mod check;
mod copy;
mod explore;
pub mod export;
mod job;
mod pipeline;
pub mod query;
mod ranking;
mod search;
pub mod shard;
mod sieve;
mod stats;
pub mod tag_values;

pub use check::Check;
pub use copy::Copying;
pub use explore::{Continuation, Explore, Explored};
pub use job::{Interest, Job, Report};
pub use pipeline::{Pipeline, Screen};
pub use query::Query;
pub use ranking::Ranking;
pub use search::{Count, Found, Harvest, Search};
pub use sieve::{Sieve, Stretch};
pub use stats::{Outcomes, Stats, Survey};
