//! The text under the tokenizer, which remembers if a question ran into its end.

use std::cell::Cell;

use memchr::memchr2;

use crate::pgn::spellings::is_wide_space;
use crate::pgn::text::{excerpt, first_char};

/// How far a guess about a line may look. It keeps a file that is all one line linear.
const GLANCE: usize = 1024;

pub struct Source<'a> {
    pub text: &'a [u8],
    pub strict: bool,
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
        Source { text, strict, starved: Cell::new(false), no_banner_at: Cell::new(0) }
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

    /// Whitespace includes a byte-order mark, and the NUL and Ctrl-Z that pad old files.
    #[inline(always)]
    pub fn gap(&self, start: usize) -> Gap {
        let (length, line_ends) = match self.text.get(start..).unwrap_or_default() {
            [b'!'..=b'~', ..] => (0, 0),
            [b' ', b'!'..=b'~', ..] => (1, 0),
            [b'\n', b'\n', b'!'..=b'~', ..] => (2, 2),
            _ => return self.any_gap(start),
        };
        Gap { end: start + length, line_ends, odd_space: None }
    }

    fn any_gap(&self, start: usize) -> Gap {
        let mut gap = Gap { end: start, line_ends: 0, odd_space: None };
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
    pub fn glance(&self, at: usize) -> &'a [u8] {
        let window = &self.text[at..self.len().min(at + GLANCE)];
        let line = &window[..memchr2(b'\n', b'\r', window).unwrap_or(window.len())];
        self.byte(at + line.len());
        line
    }

    pub fn excerpt(&self, start: usize, end: usize) -> String {
        excerpt(&self.text[start..end])
    }
}
