//! A database as one more input.
//!
//! For each segment, `plan` and `shortcut` settle what the index and the columns can, on the caller's thread. The
//! games that are left go out in batches, on which any thread can run `replay`.

mod game_set;
mod plan;
mod replay;
mod rows;
mod shortcut;

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use plan::Planner;
use replay::Work;
pub(super) use rows::{Uniform, View};
use shortcut::{Candidate, Standing};

use super::format::segment::Segment;
use super::{Database, Result};
use crate::pgn::Options;
use crate::pgn::input::Poll;
use crate::query::{Part, Request, Store, Totals, Wanted};

/// So few candidates in a segment are not worth waking a thread for.
const MOST_QUICK_CANDIDATES: usize = 256;

pub struct Search {
    database: Arc<Database>,
    /// The games of the input, and those of them that have not gone out yet.
    numbers: Range<u64>,
    next: u64,
    options: Options,
    poll: Poll,
    /// The share of the file's bytes that has been dealt with.
    bytes_done: Arc<AtomicU64>,
    current: Option<Current>,
}

struct Current {
    work: Arc<Work>,
    candidates: Vec<Candidate>,
    sent: usize,
    /// They go out with the first batch.
    totals: Totals,
    end: u64,
}

impl Search {
    /// Of the games with these `numbers`. `poll` is called during long work, to stop it.
    pub fn new(database: Arc<Database>, numbers: Range<u64>, options: Options, poll: Poll) -> Search {
        let numbers = numbers.start..numbers.end.min(database.size);
        Search {
            database,
            next: numbers.start,
            numbers,
            options,
            poll,
            bytes_done: Arc::default(),
            current: None,
        }
    }

    #[must_use]
    pub fn with_progress(self, bytes_done: Arc<AtomicU64>) -> Search {
        Search { bytes_done, ..self }
    }

    fn enter_segment(&self, request: &Request) -> Result<Current> {
        let segments = &self.database.segments;
        let (first, segment) = &segments[segments.partition_point(|(first, _)| *first <= self.next) - 1];
        let (first, end) = (*first, self.numbers.end.min(first + u64::from(segment.head.games)));
        let games = (self.next - first) as u32..(end - first) as u32;
        let numbering = (request.earlier_games + 1 + first).wrapping_sub(self.numbers.start);
        let (totals, candidates) = if self.may_skip(segment) {
            let (query, poll, variants) = (&request.query, self.poll, shortcut::variant_games(segment)?);
            let planner = Planner { segment, query, numbering, poll, variants, uses_index: true };
            planner.search(games, first, &request.wanted)?
        } else {
            (Totals::default(), games.map(|game| Candidate { game, standing: Standing::NeedsText }).collect())
        };
        let work = Work {
            segment: Arc::clone(segment),
            first,
            numbering,
            earlier_games: self.database.earlier_games,
            request: request.clone(),
            options: self.options,
        };
        Ok(Current { work: work.into(), candidates, sent: 0, totals, end })
    }

    /// Only if the reader would refuse none of the games.
    fn may_skip(&self, segment: &Segment) -> bool {
        let Options { strict, max_game_bytes, max_depth, cpu, .. } = self.options;
        cpu.accelerates()
            && !strict
            && segment.head.longest_game <= max_game_bytes as u64
            && segment.head.deepest_variation <= max_depth as u64
    }
}

impl Current {
    /// How many of the candidates that are left make the next batch. Each of their blocks may have to be unpacked.
    fn batch_length(&self, request: &Request) -> Result<usize> {
        let rest = &self.candidates[self.sent..];
        let reads_none = !matches!(request.wanted, Wanted::Games)
            && rest.len() <= MOST_QUICK_CANDIDATES
            && rest.iter().all(|candidate| candidate.standing != Standing::NeedsText);
        if rest.is_empty() || reads_none && self.work.segment.head.longest_game < request.batch_bytes as u64 {
            return Ok(rest.len());
        }
        let (table, mut length, mut bytes) = (self.work.segment.text_table()?, 0, 0);
        while length < rest.len() && bytes < request.batch_bytes.max(1) {
            let block = table.block_of(rest[length].game);
            length += rest[length..].iter().take_while(|candidate| candidate.game < block.end_game).count();
            bytes += block.unpacked_bytes as usize;
        }
        Ok(length)
    }
}

impl Store for Search {
    fn next_part(&mut self, request: &Request) -> io::Result<Option<Part>> {
        if self.next >= self.numbers.end {
            return Ok(None);
        }
        let mut current = match self.current.take() {
            Some(current) => current,
            None => self.enter_segment(request)?,
        };
        let batch = current.candidates[current.sent..][..current.batch_length(request)?].to_vec();
        current.sent += batch.len();
        let (work, totals) = (Arc::clone(&current.work), std::mem::take(&mut current.totals));
        let after = current.candidates.get(current.sent).map(|next| work.first + u64::from(next.game));
        let part = Part {
            numbers: self.next..after.unwrap_or(current.end),
            is_quick: current.candidates.len() <= MOST_QUICK_CANDIDATES,
            fetch: Box::new(move || Ok(work.fetch(batch, totals)?)),
        };
        (self.next, self.current) = (part.numbers.end, after.map(|_| current));
        let share = u128::from(self.next - self.numbers.start) * u128::from(self.database.header.end());
        self.bytes_done.store((share / u128::from(self.database.size)) as u64, Ordering::Relaxed);
        Ok(Some(part))
    }
}
