//! Games that a database keeps apart from their neighbours, and that must read as they did among them.

use std::ops::Range;

use super::outline::Outline;
use super::reader::State;
use super::scan::{Detail, Start, scan};
use super::{Cause, Fault, Game, Language, Options, OwnedGame, Place, Reader};

/// What lies between a game and the next one, in the text that they came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    /// Perhaps some games that were left out.
    Games,
    /// The end of an input.
    Input,
}

/// All that it takes to read a game's bytes again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub length: usize,
    /// See [`Game::body`]. It must lie within the length.
    pub body: Range<usize>,
    /// Whether the tokenizer must see what follows the body.
    pub needs_trailer: bool,
    /// The one that the user named.
    pub language: Option<Language>,
    pub gap: Gap,
}

impl Shape {
    fn scan(&self, bytes: &[u8], options: &Options, outline: &mut Outline) {
        let text = &bytes[..if self.needs_trailer { self.length } else { self.body.end }];
        scan(text, Start::Known(self.body.start), true, Detail::Moves, options, outline);
        (outline.extent, outline.body, outline.gap) = (self.length, self.body.clone(), Some(self.gap));
    }
}

impl Game<'_> {
    #[inline]
    pub fn gap(&self) -> Gap {
        if self.is_ended_by_member() { Gap::Input } else { self.outline.gap.unwrap_or(Gap::None) }
    }

    /// Its number in the database that it came from, from 0.
    #[inline]
    pub fn stored_number(&self) -> Option<u64> {
        self.outline.gap.map(|_| self.origin.game_number - 1)
    }

    /// [`Game::keep`] for a game out of a database, which has this number there.
    pub fn keep_as(&self, number: u64) -> OwnedGame {
        let mut game = self.clone();
        game.origin.game_number = number + 1;
        game.keep(&Options { language: self.outline.given_language, ..Options::unlimited() })
    }

    /// How to store a good game. Where the text after it may have had a say, that is tried out.
    pub fn shape(&self) -> Result<Shape, Fault> {
        let (old, language) = (self.outline, self.outline.given_language);
        let shape = |needs_trailer| Shape {
            length: self.bytes().len(),
            body: old.body.clone(),
            needs_trailer,
            language,
            gap: self.gap(),
        };
        if old.result.is_some_and(|result| self.reads_alone(result)) {
            return Ok(shape(false));
        }
        let options = Options { language, ..Options::unlimited() };
        let reads_the_same = |shape: &Shape| {
            let mut new = Outline::default();
            shape.scan(self.bytes(), &options, &mut new);
            !new.is_bad() && (&new.tags, &new.tokens, new.result) == (&old.tags, &old.tokens, old.result)
        };
        let found = [false, true].into_iter().map(shape).find(reads_the_same);
        found.ok_or(Fault { offset: old.body.start, cause: Cause::NotStorable })
    }
}

#[derive(Clone, Debug)]
pub struct StoredGame {
    /// In the database, from 0.
    pub number: u64,
    /// In the batch's text.
    pub start: usize,
    pub shape: Shape,
}

#[derive(Clone, Default)]
pub struct StoredBatch {
    pub text: Vec<u8>,
    pub games: Vec<StoredGame>,
    pub options: Options,
}

impl StoredBatch {
    /// Calls `visit` with a reader that stands on each game in turn, and with the game's number.
    pub fn each_game(self, mut visit: impl FnMut(&mut Reader, u64)) {
        let mut reader = Reader::from_bytes(self.text, self.options);
        for game in &self.games {
            reader.stand_on(game);
            visit(&mut reader, game.number);
        }
    }
}

impl Reader {
    /// For a reader of the text of a [`StoredBatch`]. Lines count from the game's own start.
    pub fn stand_on(&mut self, StoredGame { number, start, shape }: &StoredGame) {
        (self.start, self.filled, self.state) = (*start, start + shape.length, State::OnGame);
        self.place = Place { game_number: number + 1, ..Place::default() };
        self.options.language = shape.language;
        shape.scan(&self.buffer[self.start..self.filled], &self.options, &mut self.outline);
        if self.options.strict && !self.outline.is_bad() {
            self.outline.misspelling = self.fault_around_body().map(Box::new);
        }
    }

    /// Strict reading also refuses what lenient reading passed over before the game or after it.
    fn fault_around_body(&self) -> Option<Fault> {
        let (game, mut offset) = (self.game(), 0);
        if game.bytes().trim_ascii().len() == game.body().trim_ascii().len() {
            return None;
        }
        let mut alone = Reader::from_bytes(game.bytes().into(), self.options);
        while alone.advance().ok()? {
            if let Some(fault) = alone.game().fault() {
                return Some(Fault { offset: offset + fault.offset, ..fault });
            }
            offset += alone.game().bytes().len();
        }
        None
    }
}
