//! Refusing a game that is longer than the limit, and finding the next one.

use std::io;

use memchr::memmem;

use super::reader::LOOKAHEAD;
use super::scan::cut;
use super::{Cause, Fault, Reader};

/// A game that is unfinished at this size is measured before any more of it is tokenized.
const LONG_GAME: usize = 512 << 10;

/// Besides a tag section, one of these shows where a game may end.
const ENDINGS: &[&str] = &["1-0", "0-1", "1/2", "*", "\n\n1.", "\n\r\n1."];

fn holds(text: &[u8], needle: &str) -> bool {
    memmem::find(text, needle.as_bytes()).is_some()
}

impl Reader {
    /// Reads on past the `scanned` bytes of an unfinished game, and tells if nothing ends it within the limit.
    pub(super) fn outruns_limit(&mut self, scanned: usize) -> io::Result<bool> {
        let (start, limit) = (self.outline.body.start, self.options.game_limit());
        if scanned < LONG_GAME || self.outline.result.is_some() || start > LOOKAHEAD / 2 {
            return Ok(false);
        }
        let (most, mut searched) = (limit + LOOKAHEAD, scanned.min(start + limit));
        loop {
            let text = self.pending();
            let (within, beyond) = text.split_at(text.len().min(start + limit));
            let unsearched = &within[searched.saturating_sub(8)..];
            let next_game = cut::next_section(text, self.outline.movetext.max(start + 1), self.has_ended());
            let body_end = |next_game: usize| text[..next_game].trim_ascii_end().len();
            if next_game.is_some_and(|next_game| body_end(next_game) <= start + limit)
                || ENDINGS.iter().any(|ending| holds(unsearched, ending))
            {
                return Ok(false);
            }
            if next_game.is_some() || self.has_ended() || text.len() >= most {
                // Only the tokenizer can find a next game that has no tags.
                let is_next_known = next_game.is_some() || !holds(beyond, "\n1.");
                return Ok(is_next_known && !beyond.trim_ascii().is_empty() && !self.is_broken());
            }
            searched = within.len();
            self.fill_to(most.min(2 * text.len()))?;
        }
    }

    /// Ends a game whose end lies past all that may be held.
    pub(super) fn cut_short(&mut self, length: usize) {
        let limit = self.options.game_limit();
        if self.outline.result.is_some() && self.outline.body.len() <= limit {
            self.read_moves();
            self.outline.extent = self.outline.body.end;
            return;
        }
        let is_rest = self.has_ended() && length == self.pending().len();
        let next_game = cut::next_section(
            &self.pending()[..length],
            self.outline.movetext.max(self.outline.body.start + 1),
            is_rest,
        )
        .or(is_rest.then_some(length));
        let extent = next_game.unwrap_or(length - LOOKAHEAD / 8);
        let start = self.outline.body.start;
        let unclosed = self
            .outline
            .fault
            .take()
            .filter(|fault| fault.cause == Cause::UnclosedComment && extent <= limit);
        self.outline.reset();
        self.outline.fault = unclosed.or(Some(Fault { offset: start, cause: Cause::TooLong(limit) }));
        (self.outline.body, self.outline.extent) = (start..extent, extent);
        self.outline.truncated = next_game.is_none();
    }

    /// Discards what is left of a game that was cut short.
    pub(super) fn pass_truncated(&mut self) -> io::Result<()> {
        while self.outline.truncated {
            self.fill_to(LOOKAHEAD)?;
            let length = self.pending().len();
            match cut::next_section(self.pending(), 0, self.has_ended()) {
                Some(next_game) => self.discard(next_game),
                None if self.has_ended() => self.discard(length),
                None => {
                    self.discard_lines(length - LOOKAHEAD / 8);
                    continue;
                }
            }
            self.outline.truncated = false;
        }
        Ok(())
    }
}
