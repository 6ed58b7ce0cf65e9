//! One test binary for the whole crate, so that it is linked once.

mod bulk;
mod engine;
mod files;
mod perft;
mod pgn;
mod polyglot;
mod query;
mod rules;
mod support;
mod syzygy;
