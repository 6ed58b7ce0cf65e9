//! Which games are wanted.
//!
//! Each of the [`CRITERIA`] becomes a node of an [`Expression`]. A [`Selector`] judges one game by it, and a
//! [`Deduplicator`] makes the decisions that depend on the games before. [`Selection`] does both for one input,
//! and `bulk` does the same on every core.

mod criteria;
mod duplicates;
mod ending;
mod expression;
mod main_line;
mod position;
mod selection;
mod selector;
mod tag_test;
mod tags;

pub use criteria::{CRITERIA, Clause, Criterion, Refusal, Values, tag_name};
pub use duplicates::{Deduplicator, Fingerprint, TagsSeen, Trait};
pub use expression::{Expression, Host};
pub use main_line::LineTest;
use main_line::each_ply;
pub use position::{Material, PositionTest, Target};
pub use selection::{Selected, Selection};
pub use selector::{Chosen, Selector};
pub use tag_test::TagTest;
pub use tags::{Name, TagCriterion};

/// It serves one search, over any number of inputs.
#[derive(Debug, Default)]
pub struct Query {
    pub expression: Expression,
    /// What makes two games the same. With none, every game is its own.
    pub unique_by: Vec<Trait>,
    pub tags_seen: TagsSeen,
    pub limit: Option<u64>,
}

impl Query {
    /// Narrows the query by one more clause.
    pub fn add(&mut self, clause: Clause) {
        match clause {
            Clause::Test(test) => self.expression = std::mem::take(&mut self.expression).and(test),
            Clause::UniqueBy(traits) => self.unique_by.extend(traits),
            Clause::Limit(limit) => self.limit = Some(limit),
        }
    }

    /// Whether a game may be left out from between two others.
    pub fn is_selective(&self) -> bool {
        !self.expression.is_empty() || !self.unique_by.is_empty()
    }
}
