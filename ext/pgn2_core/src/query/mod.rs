//! Which games are wanted.
//!
//! Each of the [`CRITERIA`] becomes a node of an [`Expression`], and so does a query that [`parse`] reads.
//! A [`Selector`] judges one game by it, and a [`Deduplicator`] makes the decisions that depend on the games
//! before. [`Selection`] does both on one thread, and `bulk` does the same on every core.

mod clauses;
mod comparison;
mod criteria;
mod duplicates;
mod expression;
mod language;
mod main_line;
mod matching;
mod position;
mod selection;
mod selector;
mod store;
mod tag_test;
mod tags;
mod timeline;
mod unknown_openings;

use std::sync::atomic::AtomicU64;

pub use clauses::{Clause, GameNumbers};
pub use comparison::{Comparator, TagComparison};
pub use criteria::{CRITERIA, Criterion, Refusal, Values, tag_name};
pub use duplicates::{Deduplicator, Fingerprint, TagsSeen, Trait};
pub use expression::{Expression, Host};
pub use language::{MAX_QUERY_BYTES, QueryError, parse};
pub use main_line::LineTest;
use main_line::each_ply;
pub(crate) use main_line::{Line, Replay};
pub use position::{Material, PositionTest, Target};
pub use selection::{Sample, Selected, Selection};
pub use selector::{Chosen, Selector};
pub use store::{Fetched, MoveTotals, Part, Request, Source, Store, Totals, Wanted};
pub use tag_test::TagTest;
pub use tags::{Name, NearestNames, Reads, TagCriterion, UnseenTags};
pub use timeline::Plies;

pub use crate::pgn::time_control::Speed;
use crate::variants::Variant;

/// It serves one search, over any number of inputs.
#[derive(Debug, Default)]
pub struct Query {
    pub expression: Expression,
    /// What makes two games the same. With none, every game is its own.
    pub unique_by: Vec<Trait>,
    pub tags_seen: TagsSeen,
    pub limit: Option<u64>,
    /// What the expression's last hosted test goes by.
    pub numbers: Option<GameNumbers>,
    pub is_inverted: bool,
    /// How many of the chosen games to draw.
    pub sample: Option<u64>,
    pub seed: u64,
    /// Those that it names.
    pub variants: Vec<Variant>,
    /// The only one that may be chosen, whatever the expression says.
    pub pool: Option<Variant>,
    /// How many games that has kept out, of those that their tags did not.
    pub other_variants: AtomicU64,
    pub nearest_names: NearestNames,
    pub unseen_tags: UnseenTags,
}
