//! Joins sorted streams of moves into the bytes of one book. Building and merging both end here.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::book::UNSORTED;
use super::{Book, Record};
use crate::file_bytes::FileError;

/// Roughly how many tallies one call reads, so that the caller can be interrupted between calls.
const BATCH: usize = 1 << 14;

/// What is known of one move in one position.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub key: u64,
    pub code: u16,
    pub games: u64,
    pub weight: u64,
    pub learn: u32,
}

/// Tallies in order of their keys.
pub(super) type Source = Box<dyn Iterator<Item = Result<Tally, FileError>> + Send>;

/// What to do with a position that several sources hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    /// Keep every move, and add up its weights.
    Sum,
    /// Keep only the moves of the first source that has the position.
    First,
}

/// The moves that are worth keeping.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Threshold {
    pub games: u64,
    pub weight: u64,
}

pub struct Compiler {
    sources: Vec<Source>,
    /// Each source's next tally, and the queue of their keys.
    heads: Vec<Tally>,
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    overlap: Overlap,
    threshold: Threshold,
    records: u64,
    finished: bool,
}

impl Compiler {
    pub fn merge(books: Vec<Book>, overlap: Overlap) -> Result<Compiler, FileError> {
        Compiler::new(books.into_iter().map(tallies_of).collect(), overlap, Threshold::default())
    }

    pub(super) fn new(
        sources: Vec<Source>,
        overlap: Overlap,
        threshold: Threshold,
    ) -> Result<Compiler, FileError> {
        let (heads, queue) = (vec![Tally::default(); sources.len()], BinaryHeap::new());
        let mut compiler =
            Compiler { sources, heads, queue, overlap, threshold, records: 0, finished: false };
        (0..compiler.sources.len()).try_for_each(|source| compiler.advance(source))?;
        Ok(compiler)
    }

    /// The number of moves written so far.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// The next piece of the book, which may be empty, or `None` at its end.
    pub fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, FileError> {
        if self.finished {
            return Ok(None);
        }
        let (mut bytes, mut read) = (Vec::new(), 0);
        let mut moves = BTreeMap::new();
        while read < BATCH
            && let Some(&Reverse((key, first_source))) = self.queue.peek()
        {
            while let Some(&Reverse((_, source))) = self.queue.peek().filter(|next| next.0.0 == key) {
                if self.overlap == Overlap::Sum || source == first_source {
                    add(&mut moves, self.heads[source]);
                }
                self.queue.pop();
                self.advance(source)?;
                read += 1;
            }
            self.write_position(std::iter::from_fn(|| moves.pop_first().map(|(_, tally)| tally)), &mut bytes);
        }
        self.finished = self.queue.is_empty();
        // An empty file is no book, and the format has readers ignore a record without a move.
        if self.finished && self.records == 0 {
            bytes.extend(Record::default().to_bytes());
        }
        Ok(Some(bytes))
    }

    /// Ends the book here, and lets go of its sources' memory and files.
    pub fn close(&mut self) {
        self.finished = true;
        self.sources.clear();
    }

    fn advance(&mut self, source: usize) -> Result<(), FileError> {
        if let Some(tally) = self.sources[source].next().transpose()? {
            self.heads[source] = tally;
            self.queue.push(Reverse((tally.key, source)));
        }
        Ok(())
    }

    /// Only ratios within a position matter, so each is scaled by itself and rare lines keep theirs.
    fn write_position(&mut self, moves: impl Iterator<Item = Tally>, bytes: &mut Vec<u8>) {
        let least = self.threshold;
        let mut moves: Vec<_> =
            moves.filter(|mv| mv.games >= least.games && mv.weight >= least.weight).collect();
        moves.sort_by_key(|mv| Reverse(mv.weight));
        let heaviest = moves.first().map_or(0, |mv| mv.weight).max(u16::MAX.into());
        self.records += moves.len() as u64;
        for Tally { key, code, weight, learn, .. } in moves {
            // Rounded up, because a weight of 0 would forbid the move.
            let weight = (u128::from(weight) * u128::from(u16::MAX)).div_ceil(heaviest.into()) as u16;
            bytes.extend(Record { key, code, weight, learn }.to_bytes());
        }
    }
}

fn add(moves: &mut BTreeMap<u16, Tally>, tally: Tally) {
    let sum = moves.entry(tally.code).or_insert(Tally { games: 0, weight: 0, ..tally });
    sum.games += tally.games;
    sum.weight += tally.weight;
    if sum.learn == 0 {
        sum.learn = tally.learn;
    }
}

/// Leaves out records without a move, and those under the key 0, where some programs put a header.
fn tallies_of(book: Book) -> Source {
    let mut previous = 0;
    Box::new((0..book.size()).filter_map(move |index| {
        let Record { key, code, weight, learn } = Record::from_bytes(&book.raw_records()[index]);
        if let Err(error) = book.check_intact() {
            return Some(Err(error));
        }
        if key < std::mem::replace(&mut previous, key) {
            return Some(Err(book.corrupt(UNSORTED)));
        }
        (key != 0 && code != 0).then_some(Ok(Tally { key, code, games: 0, weight: weight.into(), learn }))
    }))
}
