//! A stable merge sort of keys and values, which are bytes, that spills sorted runs to disk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::io;
use std::ops::Range;

use super::scratch::{Scratch, Window};

/// A spilled record starts with the lengths of its key and its value.
const HEADER_BYTES: u64 = 16;

pub struct Sorter {
    run_bytes: usize,
    bytes: Vec<u8>,
    /// Where each key starts in `bytes`, where its value starts, and where that ends.
    records: Vec<[usize; 3]>,
    scratch: Scratch,
    runs: Vec<Range<u64>>,
}

impl Sorter {
    pub fn new(run_bytes: usize) -> Sorter {
        let scratch = Scratch::new(run_bytes / 2);
        Sorter { run_bytes, bytes: Vec::new(), records: Vec::new(), scratch, runs: Vec::new() }
    }

    /// The value may come in parts.
    pub fn push(&mut self, key: &[u8], value: &[&[u8]]) -> io::Result<()> {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(key);
        value.iter().for_each(|part| self.bytes.extend_from_slice(part));
        self.records.push([start, start + key.len(), self.bytes.len()]);
        if self.bytes.len() + size_of_val(&self.records[..]) < self.run_bytes { Ok(()) } else { self.spill() }
    }

    fn spill(&mut self) -> io::Result<()> {
        let run_start = self.scratch.size();
        self.records.sort_by_key(|&[key, value, _]| &self.bytes[key..value]);
        for [key, value, end] in self.records.drain(..) {
            self.scratch.write(
                [value - key, end - value].map(|length| (length as u64).to_le_bytes()).as_flattened(),
            )?;
            self.scratch.write(&self.bytes[key..end])?;
        }
        self.bytes.clear();
        self.runs.push(run_start..self.scratch.size());
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Merge> {
        self.spill()?;
        let Sorter { run_bytes, mut scratch, runs, .. } = self;
        let width = (run_bytes / runs.len()).clamp(4 << 10, 256 << 10);
        let mut runs: Vec<Run> =
            runs.into_iter().map(|rest| Run { rest, value: 0..0, window: Window::new(width) }).collect();
        let mut heads = BinaryHeap::new();
        for (number, run) in runs.iter_mut().enumerate() {
            let mut key = Vec::new();
            if run.advance(&mut scratch, &mut key)? {
                heads.push(Reverse((key, number)));
            }
        }
        Ok(Merge { scratch, runs, heads, key: Vec::new(), value: Vec::new() })
    }
}

struct Run {
    rest: Range<u64>,
    /// Of the current record. It is read only when its turn comes, since it may be large.
    value: Range<u64>,
    window: Window,
}

impl Run {
    /// Steps to the next record, if there is one, and reads its key.
    fn advance(&mut self, scratch: &mut Scratch, key: &mut Vec<u8>) -> io::Result<bool> {
        if self.rest.is_empty() {
            return Ok(false);
        }
        let key_start = self.rest.start + HEADER_BYTES;
        self.window.read(scratch, self.rest.start..key_start, key)?;
        let [key_length, value_length] = [0, 1].map(|word| u64::from_le_bytes(key.as_chunks().0[word]));
        self.value = key_start + key_length..key_start + key_length + value_length;
        self.rest.start = self.value.end;
        self.window.read(scratch, key_start..self.value.start, key).map(|()| true)
    }
}

pub struct Merge {
    scratch: Scratch,
    runs: Vec<Run>,
    /// Each run's next key, and its number, which keeps equal keys in their order.
    heads: BinaryHeap<Reverse<(Vec<u8>, usize)>>,
    key: Vec<u8>,
    value: Vec<u8>,
}

impl Merge {
    /// The next key and its value.
    pub fn next_record(&mut self) -> io::Result<Option<(&[u8], &[u8])>> {
        let Some(mut head) = self.heads.peek_mut() else { return Ok(None) };
        let Reverse((key, number)) = &mut *head;
        let run = &mut self.runs[*number];
        run.window.read(&mut self.scratch, run.value.clone(), &mut self.value)?;
        std::mem::swap(key, &mut self.key);
        if !run.advance(&mut self.scratch, key)? {
            PeekMut::pop(head);
        }
        Ok(Some((&self.key, &self.value)))
    }
}
