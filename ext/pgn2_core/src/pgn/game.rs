//! One game's bytes and outline, read as text.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::encoding::Legacy;
use super::outline::{Outline, name_bit};
use super::start::is_kingless;
use super::text::{by_lines, decode, squeeze, unescape};
use super::{
    Cause, CommentStyle, Fault, GameResult, ParseError, Place, Span, Tag, Token, TokenKind,
    starting_position, variant_named, vocabulary,
};
use crate::variants::{AnyPosition, Variant};

/// A view of one game, good or bad: ask [`Game::fault`] first.
#[derive(Clone)]
pub struct Game<'a> {
    bytes: &'a [u8],
    pub(super) outline: &'a Outline,
    /// Where `bytes` start.
    pub(super) origin: Place,
    utf8_body: OnceCell<Option<&'a str>>,
    legacy: OnceCell<Legacy>,
    pub(super) keeps_line_breaks: bool,
}

impl<'a> Game<'a> {
    pub(super) fn new(bytes: &'a [u8], outline: &'a Outline, origin: Place) -> Game<'a> {
        Game {
            bytes,
            outline,
            origin,
            utf8_body: OnceCell::new(),
            legacy: OnceCell::new(),
            keeps_line_breaks: false,
        }
    }

    /// The same game, whose comments keep their line breaks.
    #[must_use]
    pub fn keeping_line_breaks(&self) -> Game<'a> {
        Game { keeps_line_breaks: true, ..self.clone() }
    }

    /// The game with all that follows it up to the next, and for the first, all before it.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The bytes from the first tag to the result.
    pub fn body(&self) -> &'a [u8] {
        &self.bytes[self.outline.body.clone()]
    }

    /// The bytes between the body and the next game.
    pub fn trailer(&self) -> &'a [u8] {
        &self.bytes[self.outline.body.end..]
    }

    pub fn has_result_token(&self) -> bool {
        self.outline.result.is_some()
    }

    pub fn has_variations(&self) -> bool {
        self.outline.has_variations
    }

    /// [`Game::bytes`] as text.
    pub fn source(&self) -> Cow<'a, str> {
        str::from_utf8(self.bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
            let body = &self.outline.body;
            let parts = [&self.bytes[..body.start], self.body(), &self.bytes[body.end..]];
            parts.map(decode).concat().into()
        })
    }

    /// Where the first tag or move stands.
    pub fn place(&self) -> Place {
        self.place_of(self.outline.body.start)
    }

    fn place_of(&self, offset: usize) -> Place {
        self.origin.after(&self.bytes[..offset.min(self.bytes.len())])
    }

    pub fn tags(&self) -> &'a [Tag] {
        &self.outline.tags
    }

    pub fn tokens(&self) -> &'a [Token] {
        debug_assert!(!self.outline.skimmed);
        &self.outline.tokens
    }

    #[inline]
    pub fn raw(&self, span: Span) -> &'a [u8] {
        &self.bytes[span.range()]
    }

    /// The encoding is decided for the whole game, because files get concatenated.
    #[inline]
    pub fn text(&self, span: Span) -> Cow<'a, str> {
        let start = self.outline.body.start;
        let place = span.range().start.wrapping_sub(start)..span.range().end.wrapping_sub(start);
        let known = self.utf8_body.get().and_then(|body| body.as_ref()?.get(place));
        known.map_or_else(|| self.decode(self.raw(span)), Cow::Borrowed)
    }

    fn decode(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        match str::from_utf8(bytes) {
            Ok(text) if text.is_ascii() || self.utf8_body().is_some() => text.into(),
            _ => self.legacy.get_or_init(|| Legacy::detect(self.body())).decode(bytes),
        }
    }

    /// Once this has been asked, [`Game::text`] has nothing left to check.
    pub(super) fn utf8_body(&self) -> Option<&'a str> {
        *self.utf8_body.get_or_init(|| str::from_utf8(self.body()).ok())
    }

    /// The name, which is ASCII.
    #[inline]
    pub fn tag_name(&self, tag: &Tag) -> Cow<'a, [u8]> {
        let name = self.raw(tag.name);
        if tag.verbatim { name.into() } else { name.iter().copied().filter(u8::is_ascii_graphic).collect() }
    }

    /// The value with its escapes undone. A result is given its standard spelling.
    pub fn tag_value(&self, tag: &Tag) -> Cow<'a, str> {
        if self.raw(tag.name) == b"Result"
            && let Some(result) = vocabulary::respelled_result(self.raw(tag.value))
        {
            return result.as_str().into();
        }
        let value = self.text(tag.value);
        if tag.verbatim { value } else { unescape(value, &['"', '\\']) }
    }

    /// [`Game::tag_value`] as UTF-8 bytes, which plain ASCII already is.
    #[inline]
    pub fn tag_bytes(&self, tag: &Tag) -> Cow<'a, [u8]> {
        let raw = self.raw(tag.value);
        if tag.verbatim
            && raw.is_ascii()
            && (self.raw(tag.name) != b"Result" || matches!(raw, b"1-0" | b"0-1" | b"1/2-1/2"))
        {
            return raw.into();
        }
        match self.tag_value(tag) {
            Cow::Borrowed(value) => value.as_bytes().into(),
            Cow::Owned(value) => value.into_bytes().into(),
        }
    }

    /// The first tag with this name, or failing that, with this name in another case.
    #[inline(always)]
    pub fn find_tag(&self, name: &str) -> Option<&'a Tag> {
        // A name with a space to drop is longer as written.
        let may_match = |tag: &&Tag| tag.name.len() >= name.len();
        for tag in self.tags().iter().filter(may_match) {
            if if tag.verbatim {
                self.raw(tag.name) == name.as_bytes()
            } else {
                self.has_spaced_name(tag, name)
            } {
                return Some(tag);
            }
        }
        self.find_tag_in_any_case(name)
    }

    #[cold]
    fn has_spaced_name(&self, tag: &Tag, name: &str) -> bool {
        *self.tag_name(tag) == *name.as_bytes()
    }

    #[inline(never)]
    fn find_tag_in_any_case(&self, name: &str) -> Option<&'a Tag> {
        let may_match = |tag: &&Tag| !tag.verbatim || tag.name.range().len() == name.len();
        self.tags()
            .iter()
            .filter(may_match)
            .find(|tag| self.tag_name(tag).eq_ignore_ascii_case(name.as_bytes()))
    }

    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        self.find_tag(name).map(|tag| self.tag_value(tag))
    }

    /// The result token, unless that is `*` or missing and the `Result` tag names one.
    pub fn result(&self) -> GameResult {
        let decided = self.outline.result.filter(|&result| result != GameResult::Unknown);
        decided.or_else(|| self.tagged_result()).unwrap_or(GameResult::Unknown)
    }

    #[inline]
    pub(super) fn tagged_result(&self) -> Option<GameResult> {
        match self.raw(self.find_tag("Result")?.value) {
            b"1-0" => Some(GameResult::WhiteWins),
            b"0-1" => Some(GameResult::BlackWins),
            b"1/2-1/2" => Some(GameResult::Draw),
            other => vocabulary::tagged_result(other),
        }
    }

    /// A comment token's text, with its whitespace collapsed.
    pub fn comment(&self, token: &Token) -> Cow<'a, str> {
        let text = self.text(token.span);
        let escaped = token.kind == TokenKind::Comment(CommentStyle::Escaped);
        let text = if escaped { unescape(text, &['{', '}', '\\']) } else { text };
        if self.keeps_line_breaks {
            by_lines(&text, |line| squeeze(line.into())).into()
        } else {
            squeeze(text)
        }
    }

    /// The `FEN` and `Variant` tags, in any case: missing one would misread every move.
    #[inline]
    fn setup_tags(&self) -> (Option<&'a Tag>, Option<&'a Tag>) {
        let (mut fen, mut variant) = (None, None);
        if self.outline.name_bits & (name_bit(b'F', 3) | name_bit(b'V', 7)) == 0 {
            return (fen, variant);
        }
        let may_be_either = |tag: &&Tag| matches!(self.bytes[tag.name.range().start] | 0x20, b'f' | b'v');
        for tag in self.tags().iter().rev().filter(may_be_either) {
            match self.raw(tag.name) {
                name @ [b'F' | b'f', _, _] if name.eq_ignore_ascii_case(b"FEN") => fen = Some(tag),
                name @ [b'V' | b'v', ..] if name.eq_ignore_ascii_case(b"Variant") => variant = Some(tag),
                _ => {}
            }
        }
        (fen, variant)
    }

    /// `None` for one that is not supported.
    pub fn variant(&self) -> Option<Variant> {
        let Some(tag) = self.setup_tags().1 else { return Some(Variant::Standard) };
        variant_named(&self.tag_value(tag)).ok().map(|(variant, _)| variant)
    }

    pub fn starting_position(&self) -> Result<AnyPosition, Fault> {
        let (fen, variant) = self.setup_tags();
        if fen.is_none() && variant.is_none() {
            return Ok(Variant::Standard.start());
        }
        let value = |tag: Option<&Tag>| tag.map(|tag| self.tag_value(tag));
        starting_position(value(fen).as_deref(), value(variant).as_deref()).map_err(|cause| {
            let culprit = if matches!(cause, Cause::Variant(_)) { variant } else { fen };
            Fault { offset: culprit.map_or(0, |tag| tag.name.range().start - 1), cause }
        })
    }

    /// Why the `FEN` and `Variant` tags give no position to play from.
    #[inline]
    pub(super) fn refused_start(&self) -> Option<Fault> {
        (self.setup_tags() != (None, None)).then(|| self.starting_position().err()).flatten()
    }

    /// Whether this is a picture rather than a game: a board that lacks a king and needs one, and no moves.
    #[inline]
    pub fn is_diagram(&self) -> bool {
        let lacks_king = |fen: &Tag| is_kingless(&self.tag_value(fen));
        !self.outline.skimmed
            && self.main_line().next().is_none()
            && self.setup_tags().0.is_some_and(lacks_king)
            && self.starting_position().is_err()
    }

    /// What is wrong with the game, short of replaying it.
    pub fn fault(&self) -> Option<Fault> {
        let scanned = || self.outline.misspelling.as_deref().or(self.outline.fault.as_ref()).cloned();
        if self.outline.fault.as_ref().is_some_and(|fault| fault.cause.is_limit()) {
            return self.damage();
        }
        // Another variant explains its unreadable moves, so it is the one to name.
        let is_excused =
            |fault: &Fault| matches!(fault.cause, Cause::StartingPosition(_)) && self.is_diagram();
        self.refused_start().filter(|fault| !is_excused(fault)).or_else(scanned)
    }

    /// A fault that must be reported even if the game is not wanted.
    #[inline]
    pub fn damage(&self) -> Option<Fault> {
        self.outline.fault.clone()
    }

    pub fn error(&self, fault: Fault) -> ParseError {
        let Place { line, column, game_number, .. } = self.place_of(fault.offset);
        let lost = matches!(fault.cause, Cause::NotPgn(_) | Cause::BrokenStream(_));
        ParseError {
            cause: fault.cause,
            line,
            column,
            game_number,
            offset: self.place().offset,
            text: self.bytes.to_vec(),
            text_is_whole: !lost && !self.outline.truncated,
        }
    }
}
