//! Finding the copies of games, and keeping the best of each.
//!
//! The games' text waits on disk, while a [`summary`] of each is sorted by its start and moves. That brings together
//! each [`family`] of games that could be the same, and only one family is in memory at a time. Moves and names are
//! compared in full, and never by a hash.

mod column;
mod family;
mod groups;
mod players;
mod summary;

use std::io;

use family::{Family, Verdict};
pub use summary::{Lengths, Summarise};

use super::copy::Joiner;
use super::sort::PIECE_BYTES;
use super::sort::scratch::{Scratch, Window};
use super::sort::sorter::Sorter;
use crate::cancel::Cancel;

/// How much of the summaries is sorted in memory at a time.
pub const RUN_BYTES: usize = 4 << 20;

/// A game's number in the input, from 1.
type Place = u32;
/// The place of a game that the user has elsewhere. It is never written, and no copy of it is.
const ELSEWHERE: Place = 0;

/// The games so far.
pub struct Collection {
    summaries: Sorter,
    texts: Scratch,
    /// Where the text at each place ends.
    ends: Vec<u64>,
    joiner: Option<Joiner>,
}

impl Collection {
    pub fn new(run_bytes: usize) -> Collection {
        Collection {
            summaries: Sorter::new(run_bytes),
            texts: Scratch::new(run_bytes),
            ends: vec![0],
            joiner: None,
        }
    }

    /// Takes what [`Summarise`] made of a game.
    pub fn add(&mut self, lengths: Lengths, text: &[u8]) -> io::Result<()> {
        let (line, facts, game) = lengths.split(text);
        let mut place = ELSEWHERE;
        if !game.is_empty() {
            place = Place::try_from(self.ends.len()).map_err(|_| too_many_games())?;
            self.joiner.get_or_insert_with(|| Joiner::like(game));
            self.texts.write(game)?;
            self.ends.push(self.texts.size());
        }
        self.summaries.push(line, &[&place.to_le_bytes(), facts])
    }

    pub fn dedupe(self, cancel: &Cancel) -> io::Result<Deduped> {
        let mut kept: Vec<Place> = (0..self.ends.len()).map(|place| place as Place).collect();
        let (mut dropped, mut found_elsewhere) = (Vec::new(), 0);
        let mut apply = |verdict| match verdict {
            Verdict::Keep { game, at } => kept[at as usize] = game,
            Verdict::Drop { game, is_elsewhere } => {
                kept[game as usize] = ELSEWHERE;
                dropped.push(game);
                found_elsewhere += usize::from(is_elsewhere);
            }
            Verdict::Vacate(place) => kept[place as usize] = ELSEWHERE,
        };
        let (mut summaries, mut family) = (self.summaries.finish()?, Family::default());
        while let Some((line, facts)) = summaries.next_record()? {
            if !family.admits(line) {
                check(cancel)?;
                family.judge(&mut apply, cancel)?;
            }
            family.add(line, facts)?;
        }
        family.judge(&mut apply, cancel)?;
        dropped.sort_unstable();
        Ok(Deduped {
            counts: Counts { kept: kept.len() - 1 - dropped.len(), dropped: dropped.len(), found_elsewhere },
            kept: Pass::through(kept, self.joiner.unwrap_or_default(), true),
            dropped: Pass::through(dropped, Joiner::default(), false),
            texts: self.texts,
            ends: self.ends,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub kept: usize,
    pub dropped: usize,
    /// Of the dropped games.
    pub found_elsewhere: usize,
}

pub struct Deduped {
    pub counts: Counts,
    kept: Pass,
    dropped: Pass,
    texts: Scratch,
    ends: Vec<u64>,
}

impl Deduped {
    /// The text of the next few games that are kept, which is empty at the end.
    pub fn next_kept(&mut self) -> io::Result<Vec<u8>> {
        self.kept.next_piece(&mut self.texts, &self.ends)
    }

    /// As [`Deduped::next_kept`].
    pub fn next_dropped(&mut self) -> io::Result<Vec<u8>> {
        self.dropped.next_piece(&mut self.texts, &self.ends)
    }
}

/// Some games on their way out.
struct Pass {
    games: Vec<Place>,
    done: usize,
    /// Whether the list has an entry for each place, which is `ELSEWHERE` where nothing is written.
    is_by_place: bool,
    joiner: Joiner,
    window: Window,
}

impl Pass {
    fn through(mut games: Vec<Place>, joiner: Joiner, is_by_place: bool) -> Pass {
        games.truncate(games.iter().rposition(|&game| game != ELSEWHERE).map_or(0, |last| last + 1));
        Pass { games, done: 0, is_by_place, joiner, window: Window::new(PIECE_BYTES) }
    }

    fn next_piece(&mut self, texts: &mut Scratch, ends: &[u64]) -> io::Result<Vec<u8>> {
        let (mut piece, mut text) = (Vec::new(), Vec::new());
        while piece.len() < PIECE_BYTES && self.done < self.games.len() {
            let game = self.games[self.done] as usize;
            let has_moved = self.is_by_place && game != self.done;
            self.done += 1;
            if game == ELSEWHERE as usize {
                continue;
            }
            let range = ends[game - 1]..ends[game];
            if has_moved { texts.read(range, &mut text) } else { self.window.read(texts, range, &mut text) }?;
            self.joiner.append(&text, self.done == self.games.len(), &mut piece);
        }
        Ok(piece)
    }
}

fn check(cancel: &Cancel) -> io::Result<()> {
    if cancel.is_requested() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}

fn too_many_games() -> io::Error {
    io::Error::other("cannot compare more than four billion games")
}
