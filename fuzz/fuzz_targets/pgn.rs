//! Any bytes read without a panic, and the same whole, in chunks, skimmed and in batches.
#![no_main]

#[path = "../../ext/pgn2_core/tests/core/pgn/agreement.rs"]
mod agreement;

use std::io::Cursor;

use pgn2_core::pgn::input::{self, Charset, Input};
use pgn2_core::pgn::{Options, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options { strict: bytes.len().is_multiple_of(8), max_depth: 8, ..Options::default() };
    if input::is_plain(bytes) {
        agreement::assert_readings_agree(bytes, options, 1 + bytes.len() / 5);
    } else {
        let stream = Input::new(Box::new(Cursor::new(bytes.to_vec())), Charset::Detect);
        agreement::read(Reader::new(stream, options), false);
    }
});
