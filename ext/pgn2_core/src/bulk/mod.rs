//! Work on whole databases: every game through one job, on every core, with results in order.

mod check;
mod job;
mod pipeline;

pub use check::Check;
pub use job::{Interest, Job, Report};
pub use pipeline::Pipeline;
