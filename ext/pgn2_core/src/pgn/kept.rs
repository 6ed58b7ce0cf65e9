//! A game that outlives its reader's buffer.

use std::sync::OnceLock;

use super::outline::Outline;
use super::scan::{Detail, Start, scan};
use super::{Game, GameResult, Options, Place};

pub struct OwnedGame {
    bytes: Box<[u8]>,
    outline: Outline,
    /// Tokens take more room than their text, and many games are wanted only for their tags.
    /// So they are found again on first use.
    with_tokens: OnceLock<Box<Outline>>,
    options: Options,
    origin: Place,
}

impl Game<'_> {
    /// `options` are those that it was read with.
    pub fn keep(&self, options: &Options) -> OwnedGame {
        // Unless a standard result ends its line, where a game ends may depend on the text after it.
        let ends_plainly = |result: GameResult| self.body().ends_with(result.as_str().as_bytes());
        let skimmed = self.outline.result.is_some_and(ends_plainly)
            && matches!(self.trailer(), [] | [b'\n' | b'\r', ..]);
        let outline = Outline {
            tags: self.outline.tags.clone(),
            tokens: if skimmed { Vec::new() } else { self.outline.tokens.clone() },
            body: self.outline.body.clone(),
            fault: self.outline.fault.clone(),
            misspelling: self.outline.misspelling.clone(),
            warnings: Vec::new(),
            language: None,
            unread: Vec::new(),
            skimmed,
            ..*self.outline
        };
        let (bytes, with_tokens) = (self.bytes().into(), OnceLock::new());
        OwnedGame { bytes, outline, with_tokens, options: *options, origin: self.origin }
    }
}

impl OwnedGame {
    pub fn view(&self) -> Game<'_> {
        if !self.outline.skimmed {
            return self.tags_view();
        }
        let outline = self.with_tokens.get_or_init(|| {
            let mut outline = Box::<Outline>::default();
            outline.tags.reserve(self.outline.tags.len());
            outline.tokens.reserve(self.bytes.len() / 8);
            let (text, start) = (&self.bytes[..self.outline.body.end], Start::Known(self.outline.body.start));
            scan(text, start, true, Detail::Moves, &self.options, &mut outline);
            outline
        });
        Game::new(&self.bytes, outline, self.origin)
    }

    /// A view that may have no tokens.
    pub fn tags_view(&self) -> Game<'_> {
        Game::new(&self.bytes, &self.outline, self.origin)
    }

    /// An estimate that allows for the tokens, and never changes.
    pub fn heap_bytes(&self) -> usize {
        3 * self.bytes.len()
    }
}
