//! Chess and bytes for the pgn2 gem. Nothing here knows about Ruby.

pub mod bits;
pub mod bulk;
pub mod cancel;
pub mod cpu;
pub mod database;
pub mod engine;
pub mod file_bytes;
pub mod openings;
pub mod output;
pub mod performance;
pub mod perft;
pub mod pgn;
pub mod polyglot;
pub mod query;
pub mod rules;
pub mod syzygy;
pub mod variants;
