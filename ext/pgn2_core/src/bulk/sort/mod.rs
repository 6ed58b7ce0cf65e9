//! Putting games in the order of their tags, in bounded memory.

mod order;
pub(super) mod scratch;
pub(super) mod sorter;
pub(super) mod values;

use std::io;

pub use order::{KeyLength, Order};
use sorter::{Merge, Sorter};

use super::copy::Joiner;

/// How much is sorted in memory at a time.
pub const RUN_BYTES: usize = 32 << 20;
/// About how much text is handed over at a time.
pub(super) const PIECE_BYTES: usize = 256 << 10;

/// The games so far.
pub struct Unsorted {
    sorter: Sorter,
    joiner: Option<Joiner>,
    games: u64,
}

impl Unsorted {
    pub fn new(run_bytes: usize) -> Unsorted {
        Unsorted { sorter: Sorter::new(run_bytes), joiner: None, games: 0 }
    }

    /// Takes what an [`Order`] made of a game.
    pub fn add(&mut self, KeyLength(length): KeyLength, text: &[u8]) -> io::Result<()> {
        let (key, game) = text.split_at(length);
        self.joiner.get_or_insert_with(|| Joiner::like(game));
        self.games += 1;
        self.sorter.push(key, &[game])
    }

    pub fn sort(self) -> io::Result<Sorted> {
        Ok(Sorted { merge: self.sorter.finish()?, joiner: self.joiner.unwrap_or_default(), left: self.games })
    }
}

pub struct Sorted {
    merge: Merge,
    joiner: Joiner,
    left: u64,
}

impl Sorted {
    /// The text of the next few games, which is empty at the end.
    pub fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut piece = Vec::new();
        while piece.len() < PIECE_BYTES
            && let Some((_, game)) = self.merge.next_record()?
        {
            self.left -= 1;
            self.joiner.append(game, self.left == 0, &mut piece);
        }
        Ok(piece)
    }
}
