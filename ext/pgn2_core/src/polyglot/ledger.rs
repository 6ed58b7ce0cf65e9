//! Counts the moves of any number of games in bounded memory, by spilling sorted runs to disk.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasherDefault, Hasher};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Arc;

use super::compiler::{Compiler, Overlap, Source, Tally, Threshold};
use crate::bits::GOLDEN_RATIO;
use crate::file_bytes::FileError;

/// What fills a hash table of 2^20 slots. With the copy that is sorted, that is about 70 MB.
pub const MOVES_IN_MEMORY: usize = 7 << 17;

/// A spilled tally is its key, games, weight and code.
const SPILLED_BYTES: usize = 26;
/// Tallies that the readers of all runs hold between them.
const READ_AHEAD: usize = 1 << 18;

/// One move of one game.
#[derive(Clone, Copy, Debug)]
pub struct PlayedMove {
    pub key: u64,
    pub code: u16,
    /// For the side that played it: 2 if it won, 0 if it lost, and otherwise 1.
    pub points: u8,
}

/// Keys are random already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u16(&mut self, code: u16) {
        self.write_u64(code.into());
    }

    #[inline]
    fn write_u64(&mut self, bits: u64) {
        self.0 = (self.0 ^ bits).wrapping_mul(GOLDEN_RATIO);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

pub struct Ledger {
    capacity: usize,
    /// Games and points, by key and code.
    counts: HashMap<(u64, u16), [u64; 2], BuildHasherDefault<KeyHasher>>,
    /// One nameless file holds all runs, so none can be left behind or use up descriptors.
    spill: Option<File>,
    runs: Vec<Range<u64>>,
}

impl Ledger {
    /// Holds at most `capacity` different moves in memory.
    pub fn new(capacity: usize) -> Ledger {
        Ledger { capacity, counts: HashMap::default(), spill: None, runs: Vec::new() }
    }

    pub fn add(&mut self, played_moves: &[PlayedMove]) -> Result<(), FileError> {
        for &PlayedMove { key, code, points } in played_moves {
            // Unlike `entry`, this is inlined, which lets the cache misses of several moves overlap.
            if let Some([games, weight]) = self.counts.get_mut(&(key, code)) {
                *games += 1;
                *weight += u64::from(points);
                continue;
            }
            self.counts.insert((key, code), [1, points.into()]);
            if self.counts.len() >= self.capacity {
                self.spill().map_err(spill_error)?;
            }
        }
        Ok(())
    }

    /// The book of the moves that were played `min_games` times, and did not always lose.
    pub fn into_book(mut self, min_games: u64) -> Result<Compiler, FileError> {
        let mut sources: Vec<Source> = vec![Box::new(self.drain_sorted().into_iter().map(Ok))];
        if let Some(file) = self.spill.map(Arc::new) {
            let batch = (READ_AHEAD / self.runs.len()).max(1);
            sources.extend(self.runs.into_iter().map(|run| read_run(Arc::clone(&file), run, batch)));
        }
        Compiler::new(sources, Overlap::Sum, Threshold { games: min_games, weight: 1 })
    }

    fn drain_sorted(&mut self) -> Vec<Tally> {
        let tally =
            |((key, code), [games, weight]): (_, [u64; 2])| Tally { key, code, games, weight, learn: 0 };
        let mut tallies: Vec<Tally> = self.counts.drain().map(tally).collect();
        tallies.sort_unstable_by_key(|tally| tally.key);
        tallies
    }

    fn spill(&mut self) -> io::Result<()> {
        let tallies = self.drain_sorted();
        let file = match &mut self.spill {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let start = file.stream_position()?;
        let mut out = BufWriter::with_capacity(1 << 16, file);
        for tally in tallies {
            out.write_all([tally.key, tally.games, tally.weight].map(u64::to_le_bytes).as_flattened())?;
            out.write_all(&tally.code.to_le_bytes())?;
        }
        self.runs.push(start..out.stream_position()?);
        Ok(())
    }
}

/// The runs share the file's position, which is safe because one thread reads them all.
fn read_run(file: Arc<File>, mut run: Range<u64>, batch: usize) -> Source {
    let mut buffer = Vec::<[u8; SPILLED_BYTES]>::new();
    Box::new(std::iter::from_fn(move || {
        if buffer.is_empty() && !run.is_empty() {
            let left = (run.end - run.start) / SPILLED_BYTES as u64;
            buffer.resize(left.min(batch as u64) as usize, [0; SPILLED_BYTES]);
            let mut file = &*file;
            let read = file
                .seek(SeekFrom::Start(run.start))
                .and_then(|_| file.read_exact(buffer.as_flattened_mut()));
            if let Err(error) = read {
                return Some(Err(spill_error(error)));
            }
            run.start += (buffer.len() * SPILLED_BYTES) as u64;
            buffer.reverse();
        }
        let bytes @ [.., low, high] = buffer.pop()?;
        let [key, games, weight] = [0, 1, 2].map(|word| u64::from_le_bytes(bytes.as_chunks().0[word]));
        Some(Ok(Tally { key, code: u16::from_le_bytes([low, high]), games, weight, learn: 0 }))
    }))
}

fn spill_error(error: io::Error) -> FileError {
    FileError::io(&std::env::temp_dir(), error)
}
