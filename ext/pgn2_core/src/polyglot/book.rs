//! Reading a book, by binary search.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::{Record, key};
use crate::file_bytes::{FileBytes, FileError};
use crate::rules::{Move, Position};

pub(super) const UNSORTED: &str = "not a Polyglot book, or a damaged one: its keys are out of order";
const CUT_SHORT: &str = "the book was cut short while open, or overwritten";

/// Opening checks the order of every record up to this many, and of a sample in a larger book.
const MOST_CHECKED: usize = 1 << 20;
const SAMPLE: usize = 1 << 10;

/// A legal move that a book gives for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mv: Move,
    /// 0 means that the move is never to be played.
    pub weight: u16,
    pub learn: u32,
}

#[derive(Debug)]
pub struct Book {
    path: PathBuf,
    bytes: FileBytes,
}

impl Book {
    pub fn open(path: impl AsRef<Path>) -> Result<Book, FileError> {
        let path = path.as_ref();
        let book = Book { path: path.to_owned(), bytes: FileBytes::open(path)? };
        let stride = if book.size() <= MOST_CHECKED { 1 } else { book.size() / SAMPLE };
        if book.bytes.is_empty() {
            Err(book.corrupt("the book is empty"))
        } else if !book.bytes.len().is_multiple_of(Record::SIZE) {
            Err(book.corrupt("not a Polyglot book, or one cut short: its size is not a multiple of 16 bytes"))
        } else if !book
            .raw_records()
            .iter()
            .step_by(stride)
            .is_sorted_by_key(|raw| Record::from_bytes(raw).key)
        {
            Err(book.corrupt(UNSORTED))
        } else {
            book.check_intact().map(|()| book)
        }
    }

    /// The number of records, for all positions.
    pub fn size(&self) -> usize {
        self.raw_records().len()
    }

    /// The book's legal moves for `position`, the heaviest first, and otherwise in the book's order.
    pub fn entries(&self, position: &Position) -> Result<Vec<Entry>, FileError> {
        let (key, records) = (key(position), self.raw_records());
        let first = records.partition_point(|raw| Record::from_bytes(raw).key < key);
        let legal = position.legal_moves();
        let mut entries = Vec::new();
        for record in records[first..].iter().map(Record::from_bytes).take_while(|record| record.key == key) {
            let Record { weight, learn, .. } = record;
            entries.extend(record.find_move(position, &legal).map(|mv| Entry { mv, weight, learn }));
        }
        self.check_intact()?;
        entries.sort_by_key(|entry| Reverse(entry.weight));
        Ok(entries)
    }

    /// The heaviest move that may be played.
    pub fn best(&self, position: &Position) -> Result<Option<Entry>, FileError> {
        Ok(self.entries(position)?.into_iter().find(|entry| entry.weight > 0))
    }

    /// A move chosen in proportion to its weight, by `roll`, which is any random number.
    pub fn sample(&self, position: &Position, roll: u64) -> Result<Option<Entry>, FileError> {
        let entries = self.entries(position)?;
        let total: u64 = entries.iter().map(|entry| u64::from(entry.weight)).sum();
        let Some(point) = roll.checked_rem(total) else { return Ok(None) };
        let mut reached = 0;
        Ok(entries.into_iter().find(|entry| {
            reached += u64::from(entry.weight);
            point < reached
        }))
    }

    /// Up to `count` records from the one numbered `first`, in the book's order.
    pub fn records(&self, first: usize, count: usize) -> Result<Vec<Record>, FileError> {
        let records = self.raw_records().iter().skip(first).take(count).map(Record::from_bytes).collect();
        self.check_intact().map(|()| records)
    }

    pub(super) fn raw_records(&self) -> &[[u8; Record::SIZE]] {
        self.bytes.as_chunks().0
    }

    pub(super) fn corrupt(&self, reason: &'static str) -> FileError {
        FileError::corrupt(&self.path, reason)
    }

    /// Call this after reading records, and before trusting them.
    pub(super) fn check_intact(&self) -> Result<(), FileError> {
        if self.bytes.is_intact() { Ok(()) } else { Err(self.corrupt(CUT_SHORT)) }
    }
}
