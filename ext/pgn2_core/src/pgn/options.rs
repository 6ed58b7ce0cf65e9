//! How strictly to read, and how much.

use super::Language;
use crate::cpu::Cpu;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Accept only the PGN standard's import format.
    pub strict: bool,
    /// Look for what deserves a warning.
    pub warns: bool,
    /// Of the piece letters. With none, it is found for each game.
    pub language: Option<Language>,
    pub max_game_bytes: usize,
    pub max_depth: usize,
    pub cpu: Cpu,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            strict: false,
            warns: false,
            language: None,
            max_game_bytes: 64 << 20,
            max_depth: 1_000,
            cpu: Cpu::detect(),
        }
    }
}

impl Options {
    /// For games that have been read before, under whatever limits.
    pub fn unlimited() -> Options {
        Options { max_game_bytes: usize::MAX, max_depth: usize::MAX, ..Options::default() }
    }

    /// Offsets within a game are 32 bits wide, which caps the limit.
    pub(super) fn game_limit(&self) -> usize {
        self.max_game_bytes.min(1 << 30)
    }
}
