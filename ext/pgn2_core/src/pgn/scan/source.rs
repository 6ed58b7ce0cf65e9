//! The text under the tokenizer, which remembers if a question ran into its end.

use std::cell::Cell;

use memchr::memchr2;

use super::markup;
use crate::cpu::Cpu;
use crate::pgn::text::{excerpt, first_char};
use crate::pgn::vocabulary::is_wide_space;

/// How far a guess about a line may look. It keeps a file that is all one line linear.
const LINE_LOOKAHEAD: usize = 1024;

pub struct Source<'a> {
    pub text: &'a [u8],
    pub strict: bool,
    pub accelerates: bool,
    /// A game may end in the middle of a line, so only the text of a whole input is known to start one.
    pub starts_line: bool,
    starved: Cell<bool>,
    /// The line where a search for banners last failed. Any search that starts before it fails there too.
    pub no_banner_at: Cell<usize>,
}

/// A run of whitespace.
#[derive(Clone, Copy)]
pub struct Gap {
    pub end: usize,
    /// Two or more make a blank line.
    pub line_ends: usize,
    /// The first space that the standard lacks, such as a no-break one.
    pub odd_space: Option<usize>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a [u8], strict: bool) -> Source<'a> {
        Source {
            text,
            strict,
            accelerates: false,
            starts_line: true,
            starved: Cell::new(false),
            no_banner_at: Cell::new(0),
        }
    }

    #[inline(always)]
    pub fn on(self, cpu: Cpu) -> Source<'a> {
        Source { accelerates: cpu.accelerates(), ..self }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn starve(&self) {
        self.starved.set(true);
    }

    pub fn is_starved(&self) -> bool {
        self.starved.get()
    }

    #[inline(always)]
    pub fn byte(&self, at: usize) -> Option<u8> {
        let byte = self.text.get(at).copied();
        if byte.is_none() {
            self.starve();
        }
        byte
    }

    /// The character at `at`, with its length.
    #[inline]
    pub fn char(&self, at: usize) -> Option<(char, usize)> {
        let byte = self.byte(at)?;
        if !byte.is_ascii() {
            self.byte(at + 3);
        }
        first_char(&self.text[at..])
    }

    /// The end of the run of bytes from `at` that pass `test`.
    #[inline(always)]
    pub fn skip(&self, mut at: usize, test: impl Fn(u8) -> bool) -> usize {
        while self.byte(at).is_some_and(&test) {
            at += 1;
        }
        at
    }

    /// Whitespace includes a byte-order mark, the NUL and Ctrl-Z that pad old files, and markup.
    #[inline(always)]
    pub fn gap(&self, start: usize) -> Gap {
        let rest = self.text.get(start..).unwrap_or_default();
        let (length, line_ends) = match (blank_line(rest), rest) {
            (Some(length), _) => (length, 2),
            (None, [b' ', b' ', ..]) => (2, 0),
            (None, [b' ', ..]) => (1, 0),
            (None, [b'\n', ..]) => (1, 1),
            (None, [b'\r', b'\n', ..]) => (2, 1),
            _ => (0, 0),
        };
        let is_solid = match rest[length..] {
            [b'0'..=b'9', _, ..] | [b'[', b'E', ..] => true,
            [first @ b'!'..=b'~', second, ..] => !markup::may_start(first, second),
            _ => false,
        };
        if is_solid && self.accelerates {
            Gap { end: start + length, line_ends, odd_space: None }
        } else {
            self.any_gap(start)
        }
    }

    fn any_gap(&self, start: usize) -> Gap {
        let mut gap = self.spaces(Gap { end: start, line_ends: 0, odd_space: None });
        // A page's source may have a line's end beside each `<br>`, or none.
        let mut breaks = 0;
        while let Some(first @ (b'<' | b'>' | b'[' | b'&' | b'`')) = self.byte(gap.end)
            && markup::may_start(first, self.byte(gap.end + 1).unwrap_or_default())
            && let Some(markup) = self.markup(gap.end)
        {
            breaks += usize::from(markup.breaks_line);
            gap = self.spaces(Gap { end: markup.end, odd_space: gap.odd_space.or(Some(gap.end)), ..gap });
        }
        Gap { line_ends: gap.line_ends.max(breaks), ..gap }
    }

    #[inline(always)]
    fn spaces(&self, mut gap: Gap) -> Gap {
        loop {
            match self.byte(gap.end) {
                Some(b'\n') => gap.line_ends += 1,
                Some(b'\r') => gap.line_ends += usize::from(self.byte(gap.end + 1) != Some(b'\n')),
                Some(b' ' | b'\t' | 0x0B | 0x0C | 0 | 0x1A) => {}
                Some(0x80..) => match self.char(gap.end) {
                    Some((letter, length)) if is_wide_space(letter) => {
                        gap.odd_space = gap.odd_space.or((letter != '\u{FEFF}').then_some(gap.end));
                        gap.end += length - 1;
                    }
                    _ => return gap,
                },
                _ => return gap,
            }
            gap.end += 1;
        }
    }

    pub fn line_end(&self, at: usize) -> usize {
        memchr2(b'\n', b'\r', &self.text[at..]).map(|length| at + length).unwrap_or_else(|| {
            self.starve();
            self.len()
        })
    }

    /// The rest of the line, or as much of it as a guess needs.
    pub fn rest_of_line(&self, at: usize) -> &'a [u8] {
        let window = &self.text[at..self.len().min(at + LINE_LOOKAHEAD)];
        let line = &window[..memchr2(b'\n', b'\r', window).unwrap_or(window.len())];
        self.byte(at + line.len());
        line
    }

    pub fn excerpt(&self, start: usize, end: usize) -> String {
        excerpt(&self.text[start..end])
    }
}

/// The length of the two line ends that start `text`, if both are LF or both are CRLF.
#[inline(always)]
pub fn blank_line(text: &[u8]) -> Option<usize> {
    if text.starts_with(b"\n\n") { Some(2) } else { text.starts_with(b"\r\n\r\n").then_some(4) }
}
