//! Where a brace comment ends, or that it never does.

use memchr::{memchr, memchr_iter, memchr2, memchr3, memchr3_iter, memmem, memrchr};

use super::Source;
use super::cut::Section;
use super::looks::{Look, looks};
use super::source::Gap;
use crate::pgn::text::decode;
use crate::pgn::{CommentStyle, Warning, vocabulary};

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
        let nested = balanced.filter(|&last| !self.is_valid_movetext(close + 1, last));
        nested.map_or(CommentEnd::Closed(close, CommentStyle::Verbatim), |last| {
            CommentEnd::Closed(last, CommentStyle::Nested)
        })
    }

    /// Whether the standard, in which braces do not nest, can read from `at` on past the `}` at `last`.
    /// It can if that one is hidden in a line comment or stands after the game.
    fn is_valid_movetext(&self, mut at: usize, last: usize) -> bool {
        let mut has_moves = false;
        loop {
            let gap = self.gap(at);
            at = match self.byte(gap.end) {
                _ if gap.end > last => {
                    let hidden = &self.text[last + 1..at];
                    return has_moves || looks(&decode(hidden)).all(|look| look == Look::Prose);
                }
                None | Some(b'}') => return false,
                Some(b'{') => self.skip(gap.end, |byte| byte != b'}') + 1,
                Some(b';') => self.line_end(gap.end),
                Some(b'%') if gap.line_ends > 0 => self.line_end(gap.end),
                Some(_) => {
                    let end = self.skip(gap.end + 1, |byte| byte > b' ' && !b"{};".contains(&byte));
                    let word = &self.text[gap.end..end];
                    if vocabulary::result(word).is_some() && self.gap(end).line_ends > 1 {
                        return true;
                    }
                    match looks(&decode(word)).last() {
                        Some(Look::Prose) => return false,
                        look => has_moves |= look == Some(Look::Move),
                    }
                    end
                }
            };
        }
    }

    /// The first `}`, unless another game starts before it.
    ///
    /// Tags with movetext after them start one, unless the very next brace closes the comment. A whole
    /// section does so too if there is another before that brace.
    pub fn first_close(&self, open: usize) -> Result<usize, usize> {
        let (mut suspect, mut examined, mut tags_end, mut has_whole) = (None, open, open, false);
        for at in memchr3_iter(b'}', b'{', b'[', &self.text[open + 1..]).map(|index| open + 1 + index) {
            match self.text[at] {
                b'}' if at >= tags_end => return Ok(at),
                b'{' if at >= tags_end => suspect.map_or(Ok(()), Err)?,
                b'[' if at >= examined => {
                    let (section, end) = self.section_in_comment(at);
                    examined = end;
                    if section != Section::None {
                        has_whole |= section == Section::Whole;
                        suspect.filter(|_| has_whole).map_or(Ok(()), Err)?;
                        (suspect, tags_end) = (suspect.or(Some(at)), end);
                    }
                }
                _ => {}
            }
        }
        self.starve();
        Err(suspect.unwrap_or(self.len()))
    }

    /// What is doubtful about a comment that the text from `open` to `close` was taken for.
    pub fn comment_warning(&self, open: usize, close: usize, style: CommentStyle) -> Option<Warning> {
        let inside = &self.text[open + 1..close];
        memchr3(b'{', b'"', b'\n', inside).or_else(|| memchr(b'\r', inside))?;
        let (mut examined, quoted) = (0, Source::new(inside, false));
        let holds_tags = memchr_iter(b'[', inside).any(|at| {
            let (section, end) = if at >= examined { quoted.section(at) } else { (Section::None, examined) };
            examined = end;
            section != Section::None
        });
        let holds_first_move = memmem::find_iter(inside, b"1.").any(|at| {
            let before = inside[..at].trim_ascii_end();
            matches!(inside[..at], [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] | [.., b'\r', b'\r'])
                && [&b"1-0"[..], b"0-1", b"1/2", b"*"].iter().any(|result| before.ends_with(result))
        });
        let before_brace = &inside[..memrchr(b'{', inside).unwrap_or(0)];
        match style {
            _ if holds_tags && inside.contains(&b'"') || holds_first_move => Some(Warning::GameInComment),
            CommentStyle::Nested => Some(Warning::NestedComment),
            CommentStyle::Escaped => None,
            CommentStyle::Verbatim => {
                looks(&decode(before_brace)).any(|look| look == Look::Move).then_some(Warning::MovesInComment)
            }
        }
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
