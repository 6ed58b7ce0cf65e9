//! The chosen games of one input after another, one at a time.

mod sample;
mod stored;

use std::collections::VecDeque;

pub use sample::Sample;
use stored::StoredInput;

use super::{Chosen, Deduplicator, Host, Query, Selector, Source};
use crate::pgn::{Options, OwnedGame, ParseError, Reader};

const GAMES_BETWEEN_POLLS: u32 = 1024;

pub struct Selection {
    reader: Reader,
    /// If the input is a database, this puts each game in the reader.
    stored: Option<StoredInput>,
    selector: Selector,
    deduplicator: Deduplicator,
    keeps_duplicates: bool,
    answers: Vec<bool>,
    /// What is left to give of the last game: its warnings come first.
    waiting: VecDeque<Selected>,
    /// The current input's number, from 0.
    input: usize,
    sample: Option<Sample<(OwnedGame, usize)>>,
}

pub enum Selected {
    Game(OwnedGame),
    /// Only if they are [kept](Selection::keeping_duplicates).
    Duplicate(OwnedGame),
    /// An error or a warning.
    Problem(ParseError),
}

impl Selection {
    pub fn new(source: impl Into<Source>, selector: Selector) -> Selection {
        let (reader, stored) = open(source.into(), &selector, 0);
        let (deduplicator, sample) = (Deduplicator::new(selector.query()), Sample::of(selector.query()));
        let (answers, waiting) = Default::default();
        Selection {
            reader,
            stored,
            selector,
            deduplicator,
            keeps_duplicates: false,
            answers,
            waiting,
            input: 0,
            sample,
        }
    }

    #[must_use]
    pub fn keeping_duplicates(self, keeps_duplicates: bool) -> Selection {
        Selection { keeps_duplicates, ..self }
    }

    pub fn query(&self) -> &Query {
        self.selector.query()
    }

    pub fn deduplicator(&self) -> &Deduplicator {
        &self.deduplicator
    }

    /// Lets go of the current input.
    pub fn close_input(&mut self) {
        (self.reader, self.stored) = (Reader::from_bytes(Vec::new(), *self.reader.options()), None);
    }

    /// Goes on to the next input, whose games are numbered, counted and compared as if they followed in the same one.
    pub fn open_input(&mut self, source: impl Into<Source>) {
        (self.reader, self.stored) = open(source.into(), &self.selector, self.deduplicator.games());
        self.input += 1;
    }

    /// Once all inputs have been read: the sample's next game, and the number of its input.
    pub fn next_sampled(&mut self) -> Option<(OwnedGame, usize)> {
        let sample = self.sample.as_mut().filter(|_| !self.deduplicator.is_full())?;
        sample.release().filter(|_| self.deduplicator.admit(None))
    }

    /// `None` at the input's end, or when no more games are wanted. A sample's games are held back.
    #[inline]
    pub fn next<H: Host>(&mut self, host: &mut H) -> Result<Option<Selected>, H::Error> {
        let mut passed_over = 0_u32;
        while self.waiting.is_empty() && self.deduplicator.wants_more() {
            let has_game = match &mut self.stored {
                Some(stored) => stored.advance(&mut self.reader, &mut self.deduplicator, host)?,
                None if self.selector.skims() => self.reader.skim()?,
                None => self.reader.advance()?,
            };
            if self.reader.has_notices() {
                self.waiting.extend(self.reader.take_notices().into_iter().map(Selected::Problem));
            }
            if !has_game {
                break;
            }
            self.deduplicator.count_read(1);
            self.selector.query().note(|| self.reader.game());
            if self.selector.hosted_tests() > 0 {
                self.answers.clear();
                let (game, number) = (self.reader.game(), self.deduplicator.games());
                self.selector.ask_numbered(host, &game, number, &mut self.answers)?;
            }
            let mut warnings = Vec::new();
            let judged = self.selector.judge(&mut self.reader, &self.answers, &mut warnings);
            let selected = match judged {
                Ok(Some(chosen)) => self.admit(&chosen),
                Ok(None) => None,
                Err(fault) => Some(Selected::Problem(self.reader.game().error(fault))),
            };
            if !warnings.is_empty() || !self.waiting.is_empty() {
                let game = self.reader.game();
                self.waiting
                    .extend(warnings.into_iter().map(|warning| Selected::Problem(game.error(warning))));
                self.waiting.extend(selected);
            } else if selected.is_some() {
                return Ok(selected);
            }
            passed_over = (passed_over + 1) % GAMES_BETWEEN_POLLS;
            if passed_over == 0 || self.selector.is_slow() {
                host.poll()?;
            }
        }
        Ok(self.waiting.pop_front())
    }

    /// The current game, unless it is dropped or must wait for the sample to be settled.
    #[inline]
    fn admit(&mut self, chosen: &Chosen) -> Option<Selected> {
        let keep = || self.reader.game().keep(self.reader.options());
        if let Some(sample) = &mut self.sample
            && self.deduplicator.is_new(chosen.fingerprint)
        {
            sample.offer(self.deduplicator.games(), || (keep(), self.input));
            return None;
        }
        if self.deduplicator.admit(chosen.fingerprint) {
            Some(Selected::Game(keep()))
        } else {
            self.keeps_duplicates.then(|| Selected::Duplicate(keep()))
        }
    }
}

fn open(source: Source, selector: &Selector, earlier_games: u64) -> (Reader, Option<StoredInput>) {
    match source {
        Source::Text(reader) => (*reader, None),
        Source::Stored(store) => {
            let stored = StoredInput::new(store, selector, earlier_games);
            (Reader::from_bytes(Vec::new(), Options::default()), Some(stored))
        }
    }
}
