//! A game that outlives its reader's buffer.

use std::sync::OnceLock;

use memchr::memchr;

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
        let skimmed =
            self.outline.result.is_some_and(|result| self.outline.skimmed || self.reads_alone(result));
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

    /// Unless a standard result ends its line, where a game ends may depend on the text after it. So may whether
    /// an asterisk before the result opens emphasis.
    pub(super) fn reads_alone(&self, result: GameResult) -> bool {
        let moves = self.body().strip_suffix(result.as_str().as_bytes());
        matches!(self.trailer(), [b'\n' | b'\r', ..])
            && moves.is_some_and(|moves| memchr(b'*', moves).is_none())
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
