//! Real books and tables, and damaged copies of them.

use std::path::{Path, PathBuf};

/// A path in the corpus. Without one a test skips itself, except in CI.
pub fn corpus(path: &str) -> Option<PathBuf> {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let path = std::env::var_os("PGN2_CORPUS").map_or_else(beside_checkout, PathBuf::from).join(path);
    assert!(path.exists() || std::env::var_os("CI").is_none(), "set PGN2_CORPUS: no {}", path.display());
    path.exists().then_some(path)
}

/// `bytes`, cut short or altered. The start of a file is hit most, because its header is there.
pub fn damaged(random: &mut fastrand::Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    match random.u8(..8) {
        0 => bytes.truncate(random.usize(..bytes.len())),
        1 => bytes.truncate(random.usize(..bytes.len()) / 64 * 64 + 16),
        2 => {
            let start = random.usize(..bytes.len());
            bytes[start..].fill(if random.bool() { 0 } else { 0xFF });
        }
        _ => {
            let reach = bytes.len().min(1 << random.u32(4..20));
            for _ in 0..1 << random.u32(..6) {
                bytes[random.usize(..reach)] ^=
                    if random.bool() { 1 << random.u8(..8) } else { random.u8(1..) };
            }
        }
    }
    bytes
}
