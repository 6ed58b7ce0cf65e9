//! Finding a game's warnings.

use super::{Checking, Fault, Game, GameResult, Warning};
use crate::rules::Position;

impl Game<'_> {
    /// The doubts about where the game starts and ends, which matter even if it is bad or unwanted.
    #[inline]
    pub fn structure_warnings(&self, warnings: &mut Vec<Fault>) {
        if !self.outline.doubts.is_empty() {
            warnings.extend_from_slice(&self.outline.doubts);
        }
    }

    /// The doubts about a good game. `last` is where its main line leads, if it was replayed.
    #[inline]
    pub fn content_warnings(&self, _checking: Checking, last: Option<&Position>, warnings: &mut Vec<Fault>) {
        if let Some((token, tag)) = self.outline.result.zip(self.tagged_result())
            && token != tag
            && tag != GameResult::Unknown
        {
            warnings.push(Warning::ResultAgainstTag { token, tag }.at(self.last_word()));
        }
        if let Some(last) = last.filter(|last| last.in_check() && last.is_checkmate()) {
            let (mated, due) = if last.turn.is_white() {
                ("White", GameResult::BlackWins)
            } else {
                ("Black", GameResult::WhiteWins)
            };
            let result = self.result();
            if result != due && result != GameResult::Unknown {
                warnings.push(Warning::ResultAgainstMate { result, mated }.at(self.last_word()));
            }
        }
    }

    /// Where the body's last word starts.
    #[cold]
    fn last_word(&self) -> usize {
        self.outline.body.start
            + self.body().iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1)
    }
}
