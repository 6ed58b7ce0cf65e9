//! The query language: from text to an [`Expression`]. `docs/queries.md` teaches it.

mod designator;
mod error;
mod game_tests;
mod lexer;
mod operators;
mod parser;
mod regexes;
mod words;

pub use error::QueryError;
use error::{Mistake, Parsed};

use super::Expression;

pub const MAX_QUERY_BYTES: usize = 64 << 10;
const MAX_BRACKETS: usize = 100;

pub fn parse(text: &str) -> Result<Expression, QueryError> {
    let parsed = if text.len() > MAX_QUERY_BYTES {
        let at = (0..=MAX_QUERY_BYTES).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        Err(Mistake::new(at, format!("a query may be at most {} KiB long", MAX_QUERY_BYTES >> 10)))
    } else {
        parser::parse(text)
    };
    parsed.map_err(|mistake| QueryError::new(text, mistake))
}
