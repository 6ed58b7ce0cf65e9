//! One test binary for the whole crate, so that it is linked once.

mod files;
mod perft;
mod polyglot;
mod pgn;
mod polyglot;
mod rules;
mod support;
mod syzygy;
