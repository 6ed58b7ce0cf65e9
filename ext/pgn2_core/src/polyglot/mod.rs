//! Polyglot opening books: sorted 16-byte records of a position's key, a move and its weight.
//!
//! A [`Book`] is `Send` and `Sync`.

mod book;
mod key;
mod random;
mod record;

pub use book::{Book, Entry};
pub use key::key;
pub use record::Record;
