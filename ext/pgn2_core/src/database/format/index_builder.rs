//! Sorting a segment's keys in memory, and writing the pages of its index.

use std::io;

use super::buckets::Buckets;
use super::bytes::{put_bytes, put_number};
use super::facts::Facts;
use super::file::{BlockWriter, Extent};
use super::index::{FEWEST_GAMES_OF_A_LONG_LIST, LONGEST_STEP, page_of, rare_entry};
use super::keys::State;
use super::segment::GAME_BITS;
use crate::pgn::input::Poll;
use crate::query::MoveTotals;
use crate::rules::packed::NO_MOVE;

const FEWEST_GAMES_OF_A_LIST: usize = 4;
const ENTRIES_PER_PAGE: usize = 768;
/// Each is small enough to be sorted in a core's cache.
const BUCKETS: usize = 1024;
const SLOTS_PER_BUCKET: usize = 4096;

/// That a game has a key. They sort by key, then by state, and then by game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u128);

impl Entry {
    #[inline(always)]
    pub fn new(key: u64, state: State) -> Entry {
        const { assert!(State::BITS + GAME_BITS + u16::BITS <= u64::BITS) };
        Entry(u128::from(key) << 64 | u128::from(state.0) << (GAME_BITS + 16) | u128::from(NO_MOVE))
    }

    #[inline(always)]
    pub fn set_next_move(&mut self, packed: u16) {
        self.0 = self.0 & !0xFFFF | u128::from(packed);
    }

    /// The key and the state.
    #[inline(always)]
    pub fn position(self) -> u128 {
        self.0 >> (GAME_BITS + 16)
    }

    fn key(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn state(self) -> State {
        State((self.0 as u64 >> (GAME_BITS + 16)) as u32)
    }

    fn game(self) -> u32 {
        (self.0 >> 16) as u32 & ((1 << GAME_BITS) - 1)
    }

    fn next_move(self) -> u16 {
        self.0 as u16
    }
}

pub struct IndexBuilder {
    buckets: Buckets,
    pub entries: usize,
}

impl Default for IndexBuilder {
    fn default() -> IndexBuilder {
        IndexBuilder { buckets: Buckets::new(BUCKETS), entries: 0 }
    }
}

impl IndexBuilder {
    pub fn add(&mut self, game: u32, entries: &[Entry]) -> io::Result<()> {
        for entry in entries {
            self.buckets.push(page_of(entry.key(), BUCKETS), entry.0 | u128::from(game) << 16)?;
        }
        self.entries += entries.len();
        Ok(())
    }

    /// Leaves it empty, with its memory kept for the next segment.
    pub fn finish(&mut self, facts: &Facts, writer: &mut BlockWriter, poll: Poll) -> io::Result<Extent> {
        let pages = std::mem::take(&mut self.entries) / ENTRIES_PER_PAGE + 1;
        let (mut page, mut table) = (Page { pages, ..Page::default() }, Vec::new());
        let (mut bucket, mut sorted) = (Vec::new(), Vec::new());
        for index in 0..BUCKETS {
            bucket.clear();
            self.buckets.entries(index).for_each(|entry| bucket.push(Entry(entry)));
            if bucket.is_empty() {
                continue;
            }
            poll()?;
            sort(&bucket, &mut sorted);
            // A game of a variant may have a key twice, but a list must not repeat it.
            sorted.dedup_by(|later, first| later.0 >> 16 == first.0 >> 16);
            for entries in sorted.chunk_by(|one, other| one.key() == other.key()) {
                while table.len() < page_of(entries[0].key(), pages) * Extent::BYTES {
                    page.write(writer)?.put(&mut table);
                }
                page.add(entries, facts, writer)?;
            }
        }
        self.buckets.clear();
        while table.len() < pages * Extent::BYTES {
            page.write(writer)?.put(&mut table);
        }
        writer.write(&table)
    }
}

/// One pass by the next bits of the keys leaves only a few entries to compare, or a run that is in order already.
fn sort(bucket: &[Entry], sorted: &mut Vec<Entry>) {
    sorted.clear();
    sorted.extend_from_slice(bucket);
    if bucket.len() < SLOTS_PER_BUCKET / 8 {
        return sorted.sort_unstable();
    }
    let slot = |entry: &Entry| page_of(entry.key(), BUCKETS * SLOTS_PER_BUCKET) % SLOTS_PER_BUCKET;
    let mut places = [0_u32; SLOTS_PER_BUCKET];
    bucket.iter().for_each(|entry| places[slot(entry)] += 1);
    places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
    for entry in bucket {
        let place = &mut places[slot(entry)];
        sorted[*place as usize] = *entry;
        *place += 1;
    }
    let mut start = 0;
    for end in places {
        sorted[start..end as usize].sort();
        start = end as usize;
    }
}

#[derive(Default)]
struct Page {
    /// How many the index has.
    pages: usize,
    rare: Vec<u32>,
    common: Vec<u8>,
    /// These two are only room to work in.
    lists: Vec<u8>,
    games: Vec<u8>,
}

impl Page {
    /// Takes all the entries of one key.
    #[inline]
    fn add(&mut self, entries: &[Entry], facts: &Facts, writer: &mut BlockWriter) -> io::Result<()> {
        if entries.len() < FEWEST_GAMES_OF_A_LIST {
            entries
                .iter()
                .for_each(|entry| self.rare.push(rare_entry(entry.key(), self.pages, entry.game())));
            return Ok(());
        }
        let lists = || entries.chunk_by(|one, other| one.state() == other.state());
        self.lists.clear();
        put_number(&mut self.lists, lists().count() as u64);
        lists().try_for_each(|list| self.add_list(list, facts, writer))?;
        self.common.extend(entries[0].key().to_le_bytes());
        put_bytes(&mut self.common, &self.lists);
        Ok(())
    }

    fn add_list(&mut self, list: &[Entry], facts: &Facts, writer: &mut BlockWriter) -> io::Result<()> {
        let (state, mut least) = (list[0].state(), 0);
        self.games.clear();
        for entry in list {
            let next_move = if state.is_of_position() { entry.next_move().into() } else { 0 };
            put_number(&mut self.games, u64::from(entry.game() - least) << state.move_bits() | next_move);
            least = entry.game() + 1;
        }
        put_number(&mut self.lists, state.0.into());
        put_number(&mut self.lists, list.len() as u64);
        if list.len() < FEWEST_GAMES_OF_A_LONG_LIST {
            put_bytes(&mut self.lists, &self.games);
            return Ok(());
        }
        writer.write(&self.games)?.put(&mut self.lists);
        if state.is_of_position() {
            put_totals(&mut self.lists, list, facts);
        }
        Ok(())
    }

    fn write(&mut self, writer: &mut BlockWriter) -> io::Result<Extent> {
        self.games.clear();
        let mut last = 0;
        // Only those that share a fingerprint are out of order, so this is all but linear.
        for index in 1..self.rare.len() {
            if self.rare[index] < self.rare[index - 1] {
                let place = self.rare[..index].partition_point(|&entry| entry <= self.rare[index]);
                self.rare[place..=index].rotate_right(1);
            }
        }
        for entry in self.rare.drain(..) {
            let step = entry - std::mem::replace(&mut last, entry);
            (0..step / LONGEST_STEP).for_each(|_| self.games.extend([0xFF; 3]));
            self.games.extend_from_slice(&(step % LONGEST_STEP).to_le_bytes()[..3]);
        }
        self.lists.clear();
        put_bytes(&mut self.lists, &self.games);
        self.lists.append(&mut self.common);
        writer.write(&self.lists)
    }
}

/// The totals of each packed move, in the order of their first games.
#[derive(Default)]
pub struct Tally(pub Vec<(u16, MoveTotals)>);

impl Tally {
    #[inline]
    pub fn of(&mut self, packed: u16) -> &mut MoveTotals {
        let index = self.0.iter().position(|(known, _)| *known == packed).unwrap_or_else(|| {
            self.0.push((packed, MoveTotals::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}

fn put_totals(out: &mut Vec<u8>, list: &[Entry], facts: &Facts) {
    let mut tally = Tally::default();
    for entry in list.iter().filter(|entry| entry.next_move() != NO_MOVE) {
        facts.of(entry.game()).add_to(tally.of(entry.next_move()), entry.state().turn());
    }
    put_number(out, tally.0.len() as u64);
    for (packed, MoveTotals { white_wins, draws, black_wins, unfinished, rated_games, rating_sum }) in tally.0
    {
        out.extend(packed.to_le_bytes());
        for number in [white_wins, draws, black_wins, unfinished, rated_games, rating_sum] {
            put_number(out, number);
        }
    }
}
