//! Tag pairs, and the section that they make.

use super::between::starts_with_move_number;
use super::block::Block;
use super::{Scanner, Source};
use crate::pgn::spellings::{QUOTES, is_name_byte, leading_result};
use crate::pgn::{Cause, Span, Tag};

const ROSTER: [&[u8]; 8] = [b"Event", b"Site", b"Date", b"Round", b"White", b"Black", b"Result", b"FEN"];

/// No real name is this long, and a bound keeps a line of brackets linear.
const LONGEST_NAME: usize = 256;
/// How far the end of a value with stray quotes is looked for, for the same reason.
const LONGEST_LOOSE_VALUE: usize = 4096;

pub struct ScannedTag {
    pub tag: Tag,
    pub end: usize,
    pub is_standard: bool,
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

impl Source<'_> {
    /// The tag whose `[` is at `open`.
    pub fn tag(&self, open: usize) -> Option<ScannedTag> {
        let (name, quote) = self.tag_name(open)?;
        let (mark, mark_length) = self.char(quote).filter(|(mark, _)| QUOTES.contains(mark))?;
        let start = quote + mark_length;
        let standard = (mark == '"').then(|| self.standard_value_end(start)).flatten();
        let (value_end, end) = standard.or_else(|| self.loose_value_end(start))?;
        let spaced = self.text[name.range()].iter().any(|&byte| !is_name_byte(byte));
        let verbatim = !spaced && !self.text[start..value_end].contains(&b'\\');
        let tag = Tag { name, value: Span::new(start, value_end), verbatim };
        Some(ScannedTag { tag, end, is_standard: standard.is_some() && !spaced })
    }

    /// The name after the `[` at `open`, and where the next thing stands.
    fn tag_name(&self, open: usize) -> Option<(Span, usize)> {
        let start = self.skip(open + 1, is_blank);
        self.byte(start).filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')?;
        let (mut end, mut next) = (start, start);
        while self.byte(next).is_some_and(is_name_byte) && next - start < LONGEST_NAME {
            end = self.skip(next, is_name_byte);
            next = self.gap(end).end;
            if self.text[end..next].iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
                break;
            }
        }
        Some((Span::new(start, end), next))
    }

    /// Where the value ends and where the tag does, if its quotes are escaped as they should be.
    fn standard_value_end(&self, mut at: usize) -> Option<(usize, usize)> {
        loop {
            at = self.skip(at, |byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'));
            match self.byte(at)? {
                b'\\' => at += 1 + usize::from(matches!(self.byte(at + 1), Some(b'"' | b'\\'))),
                b'"' => {
                    let bracket = self.gap(at + 1).end;
                    return (self.byte(bracket)? == b']').then_some((at, bracket + 1));
                }
                _ => return None,
            }
        }
    }

    /// Otherwise the value ends at the quote and bracket before the line's end, the next tag or the moves.
    #[cold]
    fn loose_value_end(&self, start: usize) -> Option<(usize, usize)> {
        let (mut at, mut found) = (start, None);
        while let Some((letter, length)) = self.char(at).filter(|_| at - start < LONGEST_LOOSE_VALUE) {
            // A game that was cut off inside a tag runs straight into the next one.
            if matches!(letter, '\n' | '\r') || self.text[at..].starts_with(b"[Event \"") {
                break;
            }
            let bracket = if QUOTES.contains(&letter) { self.skip(at + length, is_blank) } else { at };
            if bracket > at && self.byte(bracket) == Some(b']') {
                found = Some((at, bracket + 1));
                let next = self.gap(bracket + 1).end;
                let ends_tag = match self.glance(next) {
                    [b'[', ..] => self.has_name_and_quote(next),
                    rest => {
                        rest.starts_with(b"{")
                            || starts_with_move_number(rest)
                            || leading_result(rest).is_some()
                    }
                };
                if ends_tag {
                    break;
                }
            }
            at += length;
        }
        found
    }

    pub fn has_name_and_quote(&self, open: usize) -> bool {
        let quote = self.tag_name(open).and_then(|(_, next)| self.char(next));
        quote.is_some_and(|(mark, _)| QUOTES.contains(&mark))
    }

    /// Whether the `[` at `open` is meant as a tag, sound or not, rather than as `[Round two]` in a banner.
    pub fn opens_tag(&self, open: usize) -> bool {
        if self.has_name_and_quote(open) {
            return true;
        }
        let line = self.glance(open);
        let is_roster_name = |name: &[u8]| ROSTER.contains(&name);
        let name = &self.text[open + 1..self.skip(open + 1, is_name_byte)];
        let touches_tag = || {
            let gap = self.gap(open + line.len());
            gap.line_ends == 1 && self.byte(gap.end) == Some(b'[')
        };
        !line.contains(&b']') || line.contains(&b'"') || is_roster_name(name) && touches_tag()
    }

    /// `[Name "value"]` within one block, with nothing to unescape.
    #[inline(always)]
    fn plain_tag(&self, open: usize, vectors: bool) -> Option<(Tag, usize)> {
        let bytes = self.text[open..].first_chunk()?;
        let block = Block::new(bytes, vectors);
        let quotes = block.equal(b'"');
        let first = quotes.trailing_zeros() as usize;
        let second = (quotes & quotes.wrapping_sub(1)).trailing_zeros() as usize;
        if first < 3 || second > 62 {
            return None;
        }
        let name = (1 << (first - 1)) - 2;
        let is_plain = (block.letters() & name == name)
            & ((block.equal(b'\\') | block.at_most(b'\r')) & ((1 << second) - 1) == 0)
            & (bytes[first - 1] == b' ')
            & (bytes[second + 1] == b']');
        let (name, value) =
            (Span::new(open + 1, open + first - 1), Span::new(open + first + 1, open + second));
        is_plain.then_some((Tag { name, value, verbatim: true }, open + second + 2))
    }
}

impl Scanner<'_> {
    /// Reads the tags that stand next. Gives `false` if the game ended among them.
    pub(super) fn tag_section(&mut self) -> bool {
        loop {
            let gap = self.source.gap(self.at);
            if self.source.byte(gap.end) != Some(b'[') {
                return true;
            }
            if gap.line_ends > 1 && !self.source.opens_tag(gap.end) {
                return true;
            }
            if gap.line_ends > 1 && self.starts_another_section(gap.end) {
                self.end(gap.end);
                return false;
            }
            if self.options.strict || !tuned!(self.options.cpu, |vectors| self.plain_tags(gap.end, vectors)) {
                self.tag(gap.end);
            }
            self.outline.movetext = self.at;
        }
    }

    /// Reads plain tags on consecutive lines, and tells whether there were any.
    #[inline(always)]
    fn plain_tags(&mut self, start: usize, vectors: bool) -> bool {
        let mut open = start;
        while let Some((tag, end)) = self.source.plain_tag(open, vectors) {
            self.outline.tags.push(tag);
            self.consume(end);
            open = match self.source.text[end..] {
                [b'\n', b'[', ..] => end + 1,
                [b'\r', b'\n', b'[', ..] => end + 2,
                _ => break,
            };
        }
        self.at > start
    }

    fn tag(&mut self, open: usize) {
        let Some(scanned) = self.source.tag(open) else { return self.broken_tag(open) };
        if !scanned.is_standard {
            self.nonstandard(open, scanned.end);
        }
        if self.options.strict && self.repeats_name(open) {
            self.fault(open, || Cause::NotStandard("a repeated tag".into()));
        }
        self.outline.tags.push(scanned.tag);
        self.consume(scanned.end);
    }

    fn broken_tag(&mut self, start: usize) {
        let end = self.source.line_end(start);
        let cause = match self.source.text[start..end] {
            [b'[', 0, ..] => Cause::MixedUtf16,
            _ => Cause::BrokenTag(self.source.excerpt(start, end)),
        };
        self.fault(start, || cause);
        self.consume(end);
    }

    /// Whether the tags that follow a blank line repeat a name, or follow what is left of a broken game.
    #[cold]
    pub(super) fn starts_another_section(&mut self, mut open: usize) -> bool {
        let is_broken = self.outline.is_bad();
        if is_broken && self.outline.tags.is_empty() {
            return true;
        }
        while !self.repeats_name(open) {
            let Some(gap) = self.source.tag(open).map(|scanned| self.source.gap(scanned.end)) else {
                return false;
            };
            if gap.line_ends > 1 || self.source.byte(gap.end) != Some(b'[') {
                return false;
            }
            if is_broken {
                break;
            }
            open = gap.end;
        }
        true
    }

    #[cold]
    fn repeats_name(&mut self, open: usize) -> bool {
        let text = self.source.text;
        let key =
            |name: Span| text[name.range()].iter().copied().filter(u8::is_ascii_graphic).collect::<Vec<u8>>();
        let (names, known) = self.tag_names.get_or_insert_default();
        names.extend(self.outline.tags[*known..].iter().map(|tag| key(tag.name)));
        *known = self.outline.tags.len();
        self.source.tag_name(open).is_some_and(|(name, _)| names.contains(&key(name)))
    }
}
