//! What a web page or a forum leaves in pasted games. It counts as whitespace.

use super::Source;
use crate::pgn::vocabulary;

/// The elements that break a line, and those that only style it.
const BREAKS: &[&str] = &["br", "p", "div", "pre", "li", "tr", "blockquote", "ul", "ol", "table", "pgn"];
const STYLES: &[&str] =
    &["code", "span", "b", "i", "u", "strong", "em", "font", "tt", "td", "a", "sup", "small"];
const FORUM_BREAKS: &[&str] = &["pgn", "code", "quote"];
const FORUM_STYLES: &[&str] = &["b", "i"];
const SPACES: &[&str] = &["&nbsp;", "&#160;", "&#xA0;", "&#xa0;"];
const LONGEST: usize = 256;

pub struct Markup {
    pub end: usize,
    pub breaks_line: bool,
}

/// Whether markup could start with these two bytes.
#[inline(always)]
pub fn may_start(first: u8, second: u8) -> bool {
    match first {
        b'[' => matches!(second, b'p' | b'P' | b'c' | b'C' | b'/' | b'q' | b'b' | b'i'),
        _ => matches!(first, b'<' | b'>' | b'&' | b'`'),
    }
}

impl Source<'_> {
    /// `<br />`, `[pgn]`, `&nbsp;`, a Markdown fence or quotation mark, or their kin.
    pub fn markup(&self, at: usize) -> Option<Markup> {
        let inline = |end| Markup { end, breaks_line: false };
        match self.text[at] {
            b'<' => {
                let (name, end) = self.element(at, b'>')?;
                let breaks_line = is_among(name, BREAKS);
                (breaks_line || is_among(name, STYLES)).then_some(Markup { end, breaks_line })
            }
            b'[' => {
                let (name, end) = self.element(at, b']')?;
                // `[Code "x"]` is a tag, and `[pgn layout="x"]` is not.
                let is_tag =
                    || self.text[at..end].iter().find(|byte| !byte.is_ascii() || b"=\"".contains(byte));
                let breaks_line = is_among(name, FORUM_BREAKS);
                ((breaks_line || is_among(name, FORUM_STYLES)) && matches!(is_tag(), None | Some(b'=')))
                    .then_some(Markup { end, breaks_line })
            }
            b'>' => {
                let before = self.text[..at].iter().rev().take(8).find(|byte| !matches!(byte, b'>' | b' '));
                let starts_line =
                    before.map_or(self.starts_line || at >= 8, |byte| matches!(byte, b'\n' | b'\r'));
                starts_line.then(|| inline(at + 1))
            }
            b'&' => {
                self.byte(at + 5);
                let space = SPACES.iter().find(|space| self.text[at..].starts_with(space.as_bytes()))?;
                Some(inline(at + space.len()))
            }
            _ => {
                let end = self.skip(at, |byte| byte == b'`');
                let named = self.skip(end, |byte| byte.is_ascii_alphabetic());
                let is_fence = end - at >= 3 && matches!(self.byte(named), None | Some(b'\n' | b'\r'));
                Some(inline(if is_fence { named } else { end }))
            }
        }
    }

    /// The end of the line that the `;` or `%` at `at` hides. In a page's source, a `<br>` ends a line too.
    pub fn hidden_line_end(&self, at: usize) -> usize {
        let breaks = |from: usize, to: usize| {
            let opens = memchr::memchr_iter(b'<', &self.text[from..to]).map(move |index| from + index);
            opens.filter(|&open| self.markup(open).is_some_and(|markup| markup.breaks_line))
        };
        let Some(first) = breaks(at, at + self.rest_of_line(at).len()).next() else {
            return self.line_end(at);
        };
        let next = self.gap(first).end;
        let is_tag = self.byte(next) == Some(b'[') && self.has_name_and_quote(next);
        let hides_result = || {
            self.rest_of_line(next)
                .split(|byte| b" <".contains(byte))
                .any(|word| vocabulary::result(word).is_some())
        };
        if is_tag || hides_result() { first } else { self.line_end(at) }
    }

    /// The name of the opening or closing element at `open`, and where the element ends.
    fn element(&self, open: usize, closer: u8) -> Option<(&[u8], usize)> {
        let start = open + 1 + usize::from(self.byte(open + 1)? == b'/');
        let end =
            (start..start + 12).find(|&at| !self.byte(at).is_some_and(|byte| byte.is_ascii_alphabetic()))?;
        let name = self
            .text
            .get(start..end)
            .filter(|_| self.byte(end).is_some_and(|next| next == closer || b" /=".contains(&next)))?;
        let stops =
            |at: &usize| self.byte(*at).is_none_or(|byte| byte == closer || b"\n\r<[{".contains(&byte));
        let close = (end..end + LONGEST).find(stops).filter(|&at| self.byte(at) == Some(closer))?;
        Some((name, close + 1))
    }
}

fn is_among(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}
