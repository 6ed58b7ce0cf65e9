//! Chess and bytes for the pgn2 gem. Nothing here knows about Ruby.

pub mod cancel;
pub mod cpu;
pub mod rules;
