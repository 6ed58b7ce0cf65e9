//! The chosen games of one input, one at a time.

use std::collections::VecDeque;

use super::{Deduplicator, Host, Selector};
use crate::pgn::{OwnedGame, ParseError, Reader};

const GAMES_BETWEEN_POLLS: u32 = 1024;

pub struct Selection {
    reader: Reader,
    selector: Selector,
    deduplicator: Deduplicator,
    answers: Vec<bool>,
    /// What is left to give of the last game: its warnings come first.
    waiting: VecDeque<Selected>,
}

pub enum Selected {
    Game(OwnedGame),
    /// An error or a warning.
    Problem(ParseError),
}

impl Selection {
    pub fn new(reader: Reader, selector: Selector) -> Selection {
        let deduplicator = Deduplicator::new(selector.query());
        Selection { reader, selector, deduplicator, answers: Vec::new(), waiting: VecDeque::new() }
    }

    /// See [`Query::absent_tag`](super::Query::absent_tag).
    pub fn absent_tag(&self) -> Option<&str> {
        self.selector.query().absent_tag(&self.deduplicator)
    }

    /// `None` at the input's end, or at the query's limit.
    #[inline]
    pub fn next<H: Host>(&mut self, host: &mut H) -> Result<Option<Selected>, H::Error> {
        let mut passed_over = 0_u32;
        while self.waiting.is_empty() && !self.deduplicator.is_full() {
            let has_game = if self.selector.skims() { self.reader.skim() } else { self.reader.advance() }?;
            if self.reader.has_notices() {
                self.waiting.extend(self.reader.take_notices().into_iter().map(Selected::Problem));
            }
            if !has_game {
                break;
            }
            if self.selector.hosted_tests() > 0 {
                self.answers.clear();
                self.selector.ask(host, &self.reader.game(), &mut self.answers)?;
            }
            let mut warnings = Vec::new();
            let judged = self.selector.judge(&mut self.reader, &self.answers, &mut warnings);
            let game = self.reader.game();
            let selected = match judged {
                Ok(Some(chosen)) if self.deduplicator.admit(chosen.fingerprint) => {
                    Some(Selected::Game(game.keep(self.reader.options())))
                }
                Ok(_) => None,
                Err(fault) => Some(Selected::Problem(game.error(fault))),
            };
            if !warnings.is_empty() || !self.waiting.is_empty() {
                self.waiting
                    .extend(warnings.into_iter().map(|warning| Selected::Problem(game.error(warning))));
                self.waiting.extend(selected);
            } else if selected.is_some() {
                return Ok(selected);
            }
            passed_over = (passed_over + 1) % GAMES_BETWEEN_POLLS;
            if passed_over == 0 {
                host.poll()?;
            }
        }
        Ok(self.waiting.pop_front())
    }
}
