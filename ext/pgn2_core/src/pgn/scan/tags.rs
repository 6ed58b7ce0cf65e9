//! Tag pairs, and the section that they make.

use super::looks::starts_with_move_number;
use super::sections::{ROSTER, ROSTER_BITS};
use super::{Scanner, Source};
use crate::pgn::outline::name_bit;
use crate::pgn::vocabulary::{QUOTES, is_name_byte, leading_result};
use crate::pgn::{Cause, Span, Tag};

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
        self.tag_before(open, &[])
    }

    /// The same, but the end of a value with stray quotes is not looked for past any of `bounds`.
    pub fn tag_before(&self, open: usize, bounds: &[char]) -> Option<ScannedTag> {
        let (name, quote) = self.tag_name(open)?;
        let (mark, mark_length) = self.char(quote).filter(|(mark, _)| QUOTES.contains(mark))?;
        let start = quote + mark_length;
        let standard = (mark == '"').then(|| self.standard_value_end(start)).flatten();
        let (value_end, end) = standard.or_else(|| self.loose_value_end(start, bounds))?;
        let spaced = self.text[name.range()].iter().any(|&byte| !is_name_byte(byte));
        let verbatim = !spaced && !self.text[start..value_end].contains(&b'\\');
        let tag = Tag { name, value: Span::new(start, value_end), verbatim };
        let last_bracket = self.skip(end, |byte| byte == b']');
        Some(ScannedTag {
            tag,
            end: last_bracket,
            is_standard: standard.is_some() && !spaced && last_bracket == end,
        })
    }

    /// Whether the `[` at `open`, in the middle of a line, starts the tags of a file that was joined on there.
    pub fn is_joined_tag(&self, open: usize) -> bool {
        let stands_before_tag = || {
            let (_, quote) = self.tag_name(open).filter(|&(_, quote)| self.byte(quote) == Some(b'"'))?;
            let gap = self.gap(self.standard_value_end(quote + 1)?.1);
            Some(gap.line_ends > 0 && self.byte(gap.end) == Some(b'[') && self.has_name_and_quote(gap.end))
        };
        self.text[open..].starts_with(b"[Event \"") || stands_before_tag() == Some(true)
    }

    /// The name after the `[` at `open`, and where the next thing stands.
    pub fn tag_name(&self, open: usize) -> Option<(Span, usize)> {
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
    fn loose_value_end(&self, start: usize, bounds: &[char]) -> Option<(usize, usize)> {
        let (mut at, mut found) = (start, None);
        while let Some((letter, length)) = self.char(at).filter(|_| at - start < LONGEST_LOOSE_VALUE) {
            // A game that was cut off inside a tag runs straight into the next one.
            if matches!(letter, '\n' | '\r')
                || bounds.contains(&letter)
                || letter == '[' && self.is_joined_tag(at)
            {
                break;
            }
            let bracket = if QUOTES.contains(&letter) { self.skip(at + length, is_blank) } else { at };
            if bracket > at && self.byte(bracket) == Some(b']') {
                found = Some((at, bracket + 1));
                let next = self.gap(bracket + 1).end;
                let ends_tag = match self.rest_of_line(next) {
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
        let line = self.rest_of_line(open);
        let is_roster_name = |name: &[u8]| ROSTER.contains(&name);
        let name = &self.text[open + 1..self.skip(open + 1, is_name_byte)];
        let touches_tag = || {
            let gap = self.gap(open + line.len());
            gap.line_ends == 1 && self.byte(gap.end) == Some(b'[')
        };
        !line.contains(&b']') || line.contains(&b'"') || is_roster_name(name) && touches_tag()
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
            if gap.line_ends > 1 {
                if !self.source.opens_tag(gap.end) {
                    return true;
                }
                if self.starts_another_section(gap.end) {
                    self.end(gap.end);
                    return false;
                }
                self.note_joined_tags(gap.end);
            }
            if let Some(space) = gap.odd_space {
                self.nonstandard(space, gap.end);
            }
            let (cpu, mut next_game) = (self.options.cpu, None);
            if self.options.strict
                || !cpu.accelerates()
                || !tuned!(cpu, |avx2| self.plain_tags(gap.end, avx2))
            {
                next_game = self.tag(gap.end);
            }
            self.outline.movetext = self.at;
            if let Some(next_game) = next_game {
                self.end(next_game);
                return false;
            }
        }
    }

    /// Reads one tag. Gives the start of the next game, if that turns out to be here.
    fn tag(&mut self, open: usize) -> Option<usize> {
        let Some(scanned) = self.source.tag(open) else { return self.broken_tag(open) };
        let name = scanned.tag.name.range();
        let bit = name_bit(self.source.text[name.start], name.len());
        if self.outline.name_bits & bit & ROSTER_BITS != 0
            && let Some(next_game) = self.second_section(open)
        {
            return Some(next_game);
        }
        if !scanned.is_standard {
            self.nonstandard(open, scanned.end);
        }
        if self.options.strict && self.repeats_name(open) {
            self.fault(open, || Cause::NotStandard("a repeated tag".into()));
        }
        self.outline.tags.push(scanned.tag);
        self.outline.name_bits |= bit;
        self.consume(scanned.end);
        None
    }

    /// A file may be cut off inside a tag, with another joined on, either there or on the next line.
    fn broken_tag(&mut self, start: usize) -> Option<usize> {
        let joined = self.source.joined_tag(start, start + self.source.rest_of_line(start).len());
        let end = joined.unwrap_or_else(|| self.source.line_end(start));
        let cause = match self.source.text[start..end] {
            [b'[', 0, ..] => Cause::MixedUtf16,
            _ => Cause::BrokenTag(self.source.excerpt(start, end)),
        };
        self.fault(start, || cause);
        self.consume(end);
        let next = self.source.gap(end).end;
        let is_next_game = self.source.byte(next) == Some(b'[') && self.follows_cut_tag(start, next);
        (is_next_game || joined.is_some()).then_some(next)
    }
}
