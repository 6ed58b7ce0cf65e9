//! Chess and bytes for the pgn2 gem. Nothing here knows about Ruby.

pub mod bulk;
pub mod cancel;
pub mod cpu;
pub mod file_bytes;
pub mod perft;
pub mod pgn;
pub mod polyglot;
pub mod rules;
pub mod search;
pub mod syzygy;
