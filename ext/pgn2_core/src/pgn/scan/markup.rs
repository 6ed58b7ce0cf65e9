//! What a web page or a forum leaves in pasted games. It counts as whitespace.

use super::Source;

/// The elements that break a line, and those that only style it.
const BREAKS: &[&str] = &["br", "p", "div", "pre", "li", "tr", "blockquote"];
const STYLES: &[&str] = &["code", "span", "b", "i", "u", "strong", "em", "font", "tt", "td", "pgn"];
const FORUM_TAGS: &[&str] = &["pgn", "code"];
const SPACES: &[&str] = &["&nbsp;", "&#160;"];
const LONGEST: usize = 256;

pub struct Markup {
    pub end: usize,
    pub breaks_line: bool,
}

/// Whether markup could start with these two bytes.
#[inline(always)]
pub fn may_start(first: u8, second: u8) -> bool {
    match first {
        b'[' => matches!(second, b'p' | b'P' | b'c' | b'C' | b'/'),
        _ => matches!(first, b'<' | b'&' | b'`'),
    }
}

impl Source<'_> {
    /// `<br />`, `[pgn]`, `&nbsp;`, a Markdown fence or their kin.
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
                (is_among(name, FORUM_TAGS) && matches!(is_tag(), None | Some(b'='))).then(|| inline(end))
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
