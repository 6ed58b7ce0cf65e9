//! Cutting an input into runs of whole games, which other threads can read on their own.

use std::io;
use std::ops::Range;

use super::outline::Outline;
use super::reader::State;
use super::scan::cut;
use super::{Options, ParseError, Place, Reader};

/// Whole games. Their lines and numbers count from the batch's start, and their offsets from the input's.
#[derive(Clone)]
pub struct Batch {
    buffer: Vec<u8>,
    games: Range<usize>,
    place: Place,
    options: Options,
    /// The games as skimmed, if that is how they were found.
    outlines: Vec<Outline>,
    /// Warnings that come before the first game.
    pub notices: Vec<ParseError>,
}

impl Batch {
    /// Calls `visit` with a reader that stands on each game in turn, skimmed if `skim`.
    /// Gives the place after the last game, and the buffer to use again.
    pub fn each_game(self, skim: bool, mut visit: impl FnMut(&mut Reader)) -> (Place, Vec<u8>) {
        let mut reader = Reader::from_bytes(self.buffer, self.options);
        (reader.start, reader.filled) = (self.games.start, self.games.end);
        (reader.place, reader.state) = (self.place, State::BetweenGames);
        for outline in self.outlines {
            (reader.outline, reader.state) = (outline, State::OnGame);
            if !skim {
                reader.read_moves();
            }
            visit(&mut reader);
            reader.pass_game();
        }
        reader.outline.reset();
        while matches!(if skim { reader.skim() } else { reader.advance() }, Ok(true)) {
            visit(&mut reader);
        }
        (reader.place, reader.buffer)
    }
}

impl Reader {
    /// The next `size` bytes or so. `spare` is a buffer to use again. Do not mix this with `advance`.
    pub fn next_batch(&mut self, size: usize, spare: Vec<u8>) -> io::Result<Option<Batch>> {
        if self.state == State::OnGame {
            return self.gather(size, spare);
        }
        if self.state == State::BetweenGames && !self.outline.truncated && self.options.cpu.accelerates() {
            self.fill_to(size)?;
            let is_rest = self.has_ended() && self.later_members.is_none() && !self.is_broken();
            let (text, whole) = (self.pending(), self.pending().len());
            // One read may bring many times the size that a job asks for.
            let early = (whole > 2 * size).then(|| cut::last_cut(&text[..2 * size])).flatten();
            let length = early.or_else(|| if is_rest { Some(whole) } else { cut::last_cut(text) });
            if let Some(length) = length.filter(|&length| length > 0) {
                return Ok(Some(self.hand_over(length, spare)));
            }
        }
        // The first game goes alone: it only has to show that the input is PGN.
        let size = if self.state == State::BetweenGames || self.member_start > 0 { size } else { 0 };
        if self.skim()? {
            self.gather(size, spare)
        } else {
            Ok(self.has_notices().then(|| self.hand_over(0, spare)))
        }
    }

    /// Gives away the buffer itself, so that only the unfinished game is copied.
    fn hand_over(&mut self, length: usize, mut spare: Vec<u8>) -> Batch {
        let rest = &self.pending()[length..];
        spare.resize(spare.len().max(rest.len()), 0);
        spare[..rest.len()].copy_from_slice(rest);
        let (rest_length, place) = (rest.len(), self.place);
        let start = self.start;
        (self.start, self.filled) = (0, rest_length);
        self.place = Place { offset: place.offset + length as u64, ..Place::default() };
        let buffer = std::mem::replace(&mut self.buffer, spare);
        let (outlines, notices) = (Vec::new(), self.take_notices());
        Batch { buffer, games: start..start + length, place, options: self.options, outlines, notices }
    }

    /// Where no cut shows by itself, finds the games by reading them. The reader stands on the first.
    fn gather(&mut self, size: usize, mut buffer: Vec<u8>) -> io::Result<Option<Batch>> {
        buffer.clear();
        let (place, mut outlines, notices) = (self.place, Vec::new(), self.take_notices());
        loop {
            buffer.extend_from_slice(self.game().bytes());
            outlines.push(Outline { ends_member: self.is_at_end_of_member(), ..self.outline.clone() });
            let after = self.place.after(self.game().bytes());
            self.start += self.outline.extent;
            self.place = Place { line: 1, game_number: 1, ..after };
            self.state = State::BetweenGames;
            // Where the reader drops bytes that it cannot hold, the next game starts a new batch.
            if buffer.len() >= size
                || !self.skim()?
                || self.place.offset != after.offset
                || self.has_notices()
            {
                break;
            }
        }
        Ok(Some(Batch { games: 0..buffer.len(), buffer, place, options: self.options, outlines, notices }))
    }
}
