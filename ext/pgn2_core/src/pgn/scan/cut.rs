//! Game boundaries that can be known without reading what came before.
//!
//! A whole tag section starts a game even inside a comment, unless a `}` shows that it is quoted. So one
//! that follows a blank line and some movetext, and has no such `}` after it, starts a game whatever state
//! the tokenizer is in, and a file can be cut there.

use memchr::{memchr_iter, memchr2, memchr3, memrchr2};

use super::Source;
use super::labels::may_introduce_games;
use super::looks::starts_with_move_number;
use crate::pgn::text::BOM;
use crate::pgn::vocabulary::leading_result;

/// This many tags, with movetext after them, are a whole section. Fewer may be a quotation.
const WHOLE_WITH_MOVETEXT: usize = 4;
/// The seven-tag roster is one whatever follows.
const WHOLE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    None,
    /// A few tags and then movetext.
    Partial,
    Whole,
}

impl Source<'_> {
    /// What the run of tags at `open` amounts to, and how far it was examined.
    pub fn section(&self, open: usize) -> (Section, usize) {
        self.section_within(open, usize::MAX)
    }

    fn section_within(&self, open: usize, most_tags: usize) -> (Section, usize) {
        let (mut count, mut at, mut end) = (0, open, open);
        while count < most_tags && self.byte(at) == Some(b'[') && self.has_name_and_quote(at) {
            // Stopping at a brace keeps a file of comments with broken tags linear.
            let Some(scanned) = self.tag_before(at, &['{', '}']) else {
                // Skipping the line keeps one that is full of broken tags linear.
                let section = if count < WHOLE { Section::None } else { Section::Whole };
                return (section, if count < WHOLE { at + self.rest_of_line(at).len() } else { end });
            };
            // A second `Event` is another game's, even if this one has no moves.
            if count >= WHOLE && self.text[at..].starts_with(b"[Event \"") {
                break;
            }
            (count, end) = (count + 1, scanned.end);
            at = self.gap(end).end;
        }
        let section = match count {
            0 => Section::None,
            WHOLE.. => Section::Whole,
            _ if !self.starts_movetext(at) => Section::None,
            WHOLE_WITH_MOVETEXT.. => Section::Whole,
            _ => Section::Partial,
        };
        (section, end)
    }

    /// Inside a comment, tags count in full only at the start of a line.
    pub fn section_in_comment(&self, open: usize) -> (Section, usize) {
        if self.byte(open + 1) == Some(b'%') {
            return (Section::None, open);
        }
        let before = &self.text[..open];
        let before = before.strip_suffix(BOM).unwrap_or(before);
        let indent = before.iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t' | 0 | 0x1A)).count();
        let before = &before[..before.len() - indent];
        if matches!(before, [.., b'\n' | b'\r']) {
            return self.section(open);
        }
        // A game may run straight into the next. Written comments never start a line with a bracket.
        let follows_result =
            ["1-0", "0-1", "1/2", "½", "*"].iter().any(|end| before.ends_with(end.as_bytes()));
        if !follows_result && !self.is_joined_tag(open) {
            return (Section::None, open);
        }
        let (section, end) = self.section(open);
        let is_stacked = self.text[open..end].windows(2).any(|pair| matches!(pair, [b'\n' | b'\r', b'[']));
        match section {
            _ if !is_stacked && self.text[open..end].contains(&b'}') => (Section::None, end),
            Section::Whole if !is_stacked => (Section::Partial, end),
            Section::Partial if !follows_result => (Section::None, end),
            _ => (section, end),
        }
    }

    fn starts_movetext(&self, at: usize) -> bool {
        let line = self.rest_of_line(at);
        // Looking no further than the next brace or tag keeps a line of many sections linear.
        match memchr3(b'{', b'}', b'[', line) {
            _ if matches!(line, [] | [b'{' | b';', ..]) || leading_result(line).is_some() => true,
            None => self.is_movetext_line(at),
            Some(end) => {
                line[end] == b'{' && starts_with_move_number(line)
                    || Source::new(&line[..end], self.strict).is_movetext_line(0)
            }
        }
    }

    /// Whether a whole section starts at `open`, after movetext and a blank line.
    fn follows_game(&self, open: usize) -> bool {
        let before = &self.text[..open];
        let follows_blank_line =
            [&b"\n\n"[..], b"\n\r\n", b"\r\r"].iter().any(|blank| before.ends_with(blank));
        if !follows_blank_line {
            return false;
        }
        let before = before.trim_ascii_end();
        let Some(line_end) = memrchr2(b'\n', b'\r', before) else { return false };
        // The line before must be no tag, or this could be the middle of a double-spaced section.
        let line = before[line_end + 1..].trim_ascii_start();
        let is_movetext = matches!(line.first(), Some(b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'*' | b'{'))
            && matches!(line.last(), Some(b'0' | b'1' | b'2' | b'*'))
            && !line.contains(&b'"');
        is_movetext && !may_introduce_games(line) && self.section_within(open, WHOLE).0 == Section::Whole
    }

    /// Whether no `}` shows that the section at `open` is quoted in a comment.
    fn is_unquoted(&self, open: usize, is_final: bool) -> bool {
        self.first_close(open - 1).is_err() && (is_final || !self.is_starved())
    }
}

/// The first place at or after `from` where `text`, any part of a file, may be cut between games.
///
/// A place is found only if the whole line before it and its game lie within `text`, which ends the file if `is_final`.
pub fn first_cut(text: &[u8], from: usize, is_final: bool) -> Option<usize> {
    let mut opens = memchr_iter(b'[', text.get(from..)?).map(|index| from + index);
    opens.find(|&open| {
        let source = Source::new(text, false);
        source.follows_game(open) && source.is_unquoted(open, is_final)
    })
}

pub(in crate::pgn) fn last_cut(text: &[u8]) -> Option<usize> {
    let mut next_section = None;
    memchr_iter(b'[', text).rev().find(|&open| {
        let source = Source::new(text, false);
        if !source.follows_game(open) || source.is_starved() {
            return false;
        }
        // Without braces, the next section alone decides.
        let next = next_section.replace(open);
        match memchr2(b'{', b'}', &text[open..next.unwrap_or(text.len())]) {
            None => next.is_some(),
            Some(_) => source.is_unquoted(open, false),
        }
    })
}

/// The first tag section at or after `from`, for finding the end of a game that is too long to read.
pub(in crate::pgn) fn next_section(text: &[u8], from: usize, is_final: bool) -> Option<usize> {
    let source = Source::new(text, false);
    let mut examined = from;
    memchr_iter(b'[', &text[from..]).map(|index| from + index).find(|&open| {
        if open < examined || text[..open].trim_ascii_end().ends_with(b"]") {
            return false;
        }
        let (section, end) = source.section_in_comment(open);
        examined = end;
        section != Section::None && (is_final || !source.is_starved())
    })
}
