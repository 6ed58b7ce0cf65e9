//! Reading PGN as people really save it.
//!
//! `input` turns any container and encoding into a stream of bytes. A [`Reader`] buffers that
//! stream, and `scan`, the one tokenizer, outlines a game at a time. A [`Game`] gives the outline
//! its meaning: text, a starting position and a replay.

mod batch;
mod checking;
pub mod commands;
mod dates;
mod encoding;
mod events;
mod fault;
mod find_warnings;
mod foreign;
mod game;
pub mod input;
mod kept;
mod language;
mod members;
pub mod names;
mod options;
mod outline;
mod overlong;
mod partial;
mod place;
mod reader;
mod replay;
mod scan;
pub mod standard;
mod start;
mod stored;
pub mod tag_values;
pub mod text;
pub mod time_control;
mod translation;
pub mod vocabulary;
mod warning;
pub mod write;

pub use batch::Batch;
pub use checking::Checking;
pub use events::Event;
pub use fault::{Cause, Fault, ParseError};
pub use game::Game;
pub use kept::OwnedGame;
pub use language::Language;
pub use options::Options;
pub use outline::{CommentStyle, GameResult, Span, Tag, Token, TokenKind};
pub use partial::readable_part;
pub use place::Place;
pub use reader::Reader;
pub use replay::Ply;
pub use scan::cut::first_cut;
pub use start::{starting_position, variant_named};
pub use stored::{Gap, Shape, StoredBatch, StoredGame};
pub use tag_values::Tags;
pub use warning::Warning;
