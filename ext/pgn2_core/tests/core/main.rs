//! One test binary for the whole crate, so that it is linked once.

mod bulk;
mod files;
mod perft;
mod pgn;
mod polyglot;
mod rules;
mod search;
mod support;
mod syzygy;
