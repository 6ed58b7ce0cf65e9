//! Polyglot opening books: sorted 16-byte records of a position's key, a move and its weight.
//!
//! A [`Book`] is `Send` and `Sync`.

mod book;
mod compiler;
mod key;
mod ledger;
mod openings;
mod random;
mod record;

pub use book::{Book, Entry};
pub use compiler::{Compiler, Overlap};
pub use key::key;
pub use ledger::{Ledger, MOVES_IN_MEMORY, PlayedMove};
pub use openings::Openings;
pub use record::Record;
