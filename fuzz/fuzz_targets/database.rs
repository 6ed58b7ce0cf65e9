//! A database with any bytes changed, and its checksums ignored, is refused or read without a panic.
#![no_main]

#[path = "../../ext/pgn2_core/tests/core/database/forgery.rs"]
mod forgery;

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use pgn2_core::database::SegmentLimits;

/// A file to work in, and the bytes of a good database.
static GOOD: LazyLock<(PathBuf, Vec<u8>)> = LazyLock::new(|| {
    let path = std::env::temp_dir().join(format!("pgn2-fuzz-{}.pgndb", std::process::id()));
    forgery::import(&path, &forgery::games(), SegmentLimits::default());
    let bytes = fs::read(&path).unwrap();
    (path, bytes)
});

// Each three bytes are a place and what to put there, so that short inputs reach every part of the file.
libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    let (path, mut bytes) = (&GOOD.0, GOOD.1.clone());
    for &[low, high, byte] in changes.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % GOOD.1.len()] = byte;
    }
    fs::write(path, &bytes).unwrap();
    assert!(forgery::ask_everything(path) || bytes != GOOD.1);
    fs::remove_file(path).unwrap();
});
