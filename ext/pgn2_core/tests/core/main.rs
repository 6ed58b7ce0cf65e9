//! One test binary for the whole crate, so that it is linked once.

mod bulk;
mod choosing;
mod database;
mod dedupe;
mod engine;
mod export;
mod files;
mod format;
mod language;
mod openings;
mod perft;
mod pgn;
mod polyglot;
mod query;
mod rules;
mod sort;
mod support;
mod syzygy;
