//! Where a brace comment ends, or that it never does.

use memchr::{memchr2, memchr3_iter};

use super::Source;
use super::cut::Section;
use super::source::Gap;
use crate::pgn::CommentStyle;

pub enum CommentEnd {
    /// The place of the closing brace.
    Closed(usize, CommentStyle),
    /// Where the next game starts, or the text ends.
    Unclosed(usize),
}

/// A search for a partner gives up once this many more braces are open, which keeps a file of them linear.
const MOST_LATER_OPENS: usize = 16;

impl Source<'_> {
    /// The end of the comment whose `{` is at `open`.
    pub fn comment_end(&self, open: usize) -> CommentEnd {
        let close = match self.first_close(open) {
            Ok(close) => close,
            Err(next_game) => return CommentEnd::Unclosed(next_game),
        };
        let inside = &self.text[open + 1..close];
        if self.strict || memchr2(b'{', b'\\', inside).is_none() {
            return CommentEnd::Closed(close, CommentStyle::Verbatim);
        }
        if let Some(close) = self.escaped_close(open, close) {
            return CommentEnd::Closed(close, CommentStyle::Escaped);
        }
        let balanced = inside.contains(&b'{').then(|| self.balanced_close(open, close)).flatten();
        CommentEnd::Closed(balanced.unwrap_or(close), CommentStyle::Verbatim)
    }

    /// The first `}`, unless another game starts before it.
    ///
    /// A whole tag section always starts one. A few tags do unless the very next brace closes the comment.
    fn first_close(&self, open: usize) -> Result<usize, usize> {
        let (mut suspect, mut examined, mut tags_end) = (None, open, open);
        for at in memchr3_iter(b'}', b'{', b'[', &self.text[open + 1..]).map(|index| open + 1 + index) {
            match self.text[at] {
                b'}' if at >= tags_end => return Ok(at),
                b'{' if at >= tags_end => suspect.map_or(Ok(()), Err)?,
                b'[' if at >= examined => {
                    let (section, end) = self.section_in_comment(at);
                    examined = end;
                    match section {
                        Section::Whole => return Err(suspect.unwrap_or(at)),
                        Section::Partial => (suspect, tags_end) = (suspect.or(Some(at)), end),
                        Section::None => {}
                    }
                }
                _ => {}
            }
        }
        self.starve();
        Err(suspect.unwrap_or(self.len()))
    }

    /// Every `{` and `}` from `start` up to the next thing that could be a game.
    fn braces(&self, start: usize, surely_inside: usize) -> impl Iterator<Item = usize> {
        let mut marks = memchr3_iter(b'}', b'{', b'[', &self.text[start..]).map(move |index| start + index);
        let mut examined = surely_inside;
        std::iter::from_fn(move || {
            for at in marks.by_ref() {
                if self.text[at] != b'[' {
                    return Some(at);
                }
                if at >= examined {
                    let (section, end) = self.section_in_comment(at);
                    (section == Section::None).then_some(())?;
                    examined = end;
                }
            }
            self.starve();
            None
        })
    }

    /// The end of a comment that pgn2 2.0 wrote: it holds `\{`, and escapes every brace.
    fn escaped_close(&self, open: usize, first_close: usize) -> Option<usize> {
        let mut holds_escaped_open = false;
        for at in self.braces(open + 1, first_close) {
            let is_escaped = self.text[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
            match (self.text[at], is_escaped) {
                (b'{', true) => holds_escaped_open = true,
                (b'{', false) => return None,
                (_, false) => return holds_escaped_open.then_some(at),
                (_, true) => {}
            }
        }
        None
    }

    fn balanced_close(&self, open: usize, first_close: usize) -> Option<usize> {
        let (mut depth, mut deepest) = (0, usize::MAX);
        for at in self.braces(open, first_close) {
            if at == first_close {
                deepest = depth + MOST_LATER_OPENS;
            }
            depth = if self.text[at] == b'{' { depth + 1 } else { depth - 1 };
            if depth == 0 || depth > deepest {
                return (depth == 0).then_some(at);
            }
        }
        None
    }

    /// The gap at `at`, or the one after the brace comment that stands there.
    pub fn gap_past_comment(&self, at: usize) -> Gap {
        let gap = self.gap(at);
        match self.byte(gap.end).filter(|&byte| byte == b'{').map(|_| self.comment_end(gap.end)) {
            Some(CommentEnd::Closed(close, _)) => self.gap(close + 1),
            _ => gap,
        }
    }
}
