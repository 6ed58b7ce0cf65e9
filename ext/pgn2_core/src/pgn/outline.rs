//! What the tokenizer finds in one game: places in its text, with nothing copied.

use std::ops::Range;

use super::{Fault, Gap, Language};
use crate::rules::{Color, MovePattern};
use crate::variants::End;

/// A part of a game's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    pub(super) fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: Span,
    pub value: Span,
    /// The name has no space to drop, and the value no escape to undo.
    pub verbatim: bool,
}

/// A bit for a tag's name, from its first letter in either case and its length. Where it is clear, no tag has that name.
/// The factor keeps the usual tags of Lichess, TWIC and ChessBase off the bits of the roster.
#[inline(always)]
pub(super) const fn name_bit(first: u8, length: usize) -> u64 {
    1 << (((first & 31) as usize + 18 * length) % 64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommentStyle {
    Verbatim,
    /// With braces inside that come in pairs, which the standard cannot read.
    Nested,
    /// As pgn2 2.0 wrote them, with a backslash before each brace and backslash.
    Escaped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Move(MovePattern),
    /// The span is the text inside the braces, or after the semicolon.
    Comment(CommentStyle),
    /// `$n`, or `!?` and its kin, which are kept as written.
    Annotation,
    /// A symbol such as `±`, with its NAG.
    Glyph(u8),
    OpenVariation,
    CloseVariation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    WhiteWins,
    BlackWins,
    Draw,
    Unknown,
}

impl From<End> for GameResult {
    fn from(end: End) -> GameResult {
        match end {
            End::Win(Color::White) => GameResult::WhiteWins,
            End::Win(Color::Black) => GameResult::BlackWins,
            End::Draw => GameResult::Draw,
        }
    }
}

impl GameResult {
    pub fn as_str(self) -> &'static str {
        match self {
            GameResult::WhiteWins => "1-0",
            GameResult::BlackWins => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::Unknown => "*",
        }
    }
}

/// Text that was cut out of a bad game, and has no tokens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unread {
    pub text: Span,
    /// Where the move starts that it follows, unless it is the rest of the main line.
    pub after_move: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    pub tags: Vec<Tag>,
    /// The [`name_bit`] of each tag.
    pub name_bits: u64,
    pub tokens: Vec<Token>,
    pub result: Option<GameResult>,
    /// From the first tag to the result.
    pub body: Range<usize>,
    /// Where the tags end.
    pub movetext: usize,
    /// Where the next game starts. All before that is this game's text.
    pub extent: usize,
    /// The first damage.
    pub fault: Option<Fault>,
    /// The first word without a meaning, if it comes before any damage. A skim does not look for it.
    pub misspelling: Option<Box<Fault>>,
    /// The guesses that the tokenizer made, as warnings.
    pub warnings: Vec<Fault>,
    /// The warning for a guess at the language of its piece letters.
    pub language: Option<Box<Fault>>,
    /// Only a mended game has any.
    pub unread: Vec<Unread>,
    /// Some move is not well-formed SAN.
    pub odd_moves: bool,
    pub has_variations: bool,
    /// The movetext was passed over, so `tokens` is incomplete.
    pub skimmed: bool,
    /// The game was too long to hold, and goes on past `extent`.
    pub truncated: bool,
    /// It is the last of an archive's member. Only a batch's outlines say so.
    pub ends_member: bool,
    /// The language of its piece letters, if the user named one.
    pub given_language: Option<Language>,
    /// Only a game out of a database has one.
    pub gap: Option<Gap>,
}

impl Outline {
    pub fn is_bad(&self) -> bool {
        self.fault.is_some() || self.misspelling.is_some()
    }

    /// Puts a fault in place of all others.
    pub fn overrule(&mut self, fault: Fault) {
        (self.fault, self.misspelling) = (Some(fault), None);
    }

    /// Empties the outline, and keeps its memory for the next game.
    #[inline(always)]
    pub fn reset(&mut self) {
        // Naming each field is much quicker than assigning a new outline, and the compiler sees that none is missed.
        let Outline {
            tags,
            name_bits,
            tokens,
            result,
            body,
            movetext,
            extent,
            fault,
            misspelling,
            warnings,
            language,
            unread,
            odd_moves,
            has_variations,
            skimmed,
            truncated,
            ends_member,
            given_language,
            gap,
        } = self;
        tags.clear();
        tokens.clear();
        unread.clear();
        if fault.is_some() || misspelling.is_some() || language.is_some() || !warnings.is_empty() {
            (*fault, *misspelling, *language, *warnings) = Default::default();
        }
        (*name_bits, *result, *body, *movetext, *extent, *given_language, *gap) = Default::default();
        (*odd_moves, *has_variations, *skimmed, *truncated, *ends_member) = Default::default();
    }
}
