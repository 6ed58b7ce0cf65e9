//! Telling where one game's tags end and the next one's begin, with no moves between them.

use std::collections::HashSet;

use super::{Scanner, Source};
use crate::pgn::outline::name_bit;
use crate::pgn::{Span, Warning};

pub const ROSTER: [&[u8]; 8] = [b"Event", b"Site", b"Date", b"Round", b"White", b"Black", b"Result", b"FEN"];

/// The [`name_bit`] of each of them.
pub const ROSTER_BITS: u64 = {
    let (mut bits, mut index) = (0, 0);
    while index < ROSTER.len() {
        bits |= name_bit(ROSTER[index][0], ROSTER[index].len());
        index += 1;
    }
    bits
};

/// How many tags are looked at to judge a section. A bound keeps a file of nothing but tags linear.
const MOST_TAGS_AHEAD: usize = 24;

/// The names of a game's tags so far, gathered only once a repeat would matter.
#[derive(Default)]
pub struct TagNames {
    names: HashSet<Vec<u8>>,
    gathered: usize,
}

impl<'a> Source<'a> {
    /// The names of the tags from `open` on, up to a blank line or to a name that comes again.
    fn names_ahead(&self, mut open: usize) -> Vec<&'a [u8]> {
        let mut names = Vec::new();
        while let Some(scanned) = self.tag(open).filter(|_| names.len() < MOST_TAGS_AHEAD) {
            let (name, gap) = (&self.text[scanned.tag.name.range()], self.gap(scanned.end));
            if names.contains(&name) {
                break;
            }
            names.push(name);
            if gap.line_ends > 1 || self.byte(gap.end) != Some(b'[') {
                break;
            }
            open = gap.end;
        }
        names
    }

    /// Where a file was cut off on the line from `start` to `end` and another joined on: the first of that one's tags.
    pub fn joined_tag(&self, start: usize, end: usize) -> Option<usize> {
        let opens = memchr::memchr_iter(b'[', &self.text[start + 1..end]).map(|index| start + 1 + index);
        opens.take(MOST_TAGS_AHEAD).find(|&open| self.is_joined_tag(open))
    }

    /// The same in a comment after `;`, where it takes an `Event` tag that the next lines carry on from.
    pub fn joined_section(&self, start: usize, end: usize) -> Option<usize> {
        let line = self.text[start..end].strip_suffix(b"\"]")?;
        let open = start + memchr::memmem::rfind(line, b"[Event \"")?;
        (self.tag(open)?.end == end && self.names_ahead(open).len() > 2).then_some(open)
    }
}

impl<'a> Scanner<'a> {
    /// Where the next game starts, if the tag at `open` and those after it repeat so much of this one's that two
    /// games have run together. One stray repeat is only worth a warning.
    #[cold]
    pub(super) fn second_section(&mut self, open: usize) -> Option<usize> {
        let text = self.source.text;
        let name = &text[self.source.tag_name(open)?.0.range()];
        if !ROSTER.contains(&name) || !self.has_tag(name) {
            return None;
        }
        let ahead = self.source.names_ahead(open);
        let is_ahead = |name: &[u8]| ahead.contains(&name);
        let repeats = ahead.iter().filter(|name| ROSTER.contains(name) && self.has_tag(name)).count();
        let earlier = self.last_unrepeated_tags(&ahead);
        let earlier_start = earlier
            .iter()
            .rfind(|(_, name)| matches!(*name, b"Event" | b"White" | b"Black"))
            .map(|found| found.0);
        let starts_alike = text[self.outline.tags[0].name.range()] == *name;
        let follows_event = earlier.iter().any(|(_, name)| *name == b"Event");
        let names_a_game =
            is_ahead(b"Event") || is_ahead(b"White") && is_ahead(b"Black") || earlier_start.is_some();
        let is_second = starts_alike && (ahead.len() > 2 || follows_event)
            || follows_event && ahead.len() > 1
            || repeats > 1 && names_a_game;
        let name = name.escape_ascii().to_string();
        if !is_second {
            self.warn(open, Warning::RepeatedTag(name));
            return None;
        }
        let start = earlier_start.and_then(|index| self.give_back_tags(index)).unwrap_or(open);
        self.warn(start, Warning::SplitAtTag(name));
        Some(start)
    }

    /// The tags since the last one whose name is `ahead` too, latest first and each with its index. Programs order
    /// their tags in many ways, so an event or a player among these is the next game's.
    fn last_unrepeated_tags(&self, ahead: &[&[u8]]) -> Vec<(usize, &'a [u8])> {
        let text = self.source.text;
        let names = self.outline.tags.iter().map(|tag| &text[tag.name.range()]).enumerate().rev();
        names.take(MOST_TAGS_AHEAD).take_while(|(_, name)| !ahead.contains(name)).collect()
    }

    /// Ends this game before its tag at `index`, and gives that tag's place.
    fn give_back_tags(&mut self, index: usize) -> Option<usize> {
        let (text, open) = (self.source.text, self.outline.tags[index].name.range().start - 1);
        let is_fault_later = self.outline.fault.as_ref().is_some_and(|fault| fault.offset >= open);
        if index == 0
            || is_fault_later
            || text[open] != b'['
            || self.outline.misspelling.is_some()
            || !self.outline.tokens.is_empty()
        {
            return None;
        }
        self.outline.tags.truncate(index);
        self.outline.warnings.retain(|warning| warning.offset < open);
        self.consume(text[..open].trim_ascii_end().len());
        self.outline.movetext = self.at;
        Some(open)
    }

    /// Whether the tags at `open` start a game afresh after the broken tag `broken`, which may be cut off anywhere.
    #[cold]
    pub(super) fn follows_cut_tag(&mut self, broken: usize, open: usize) -> bool {
        let name = self.source.tag_name(broken).map_or(&[][..], |(name, _)| &self.source.text[name.range()]);
        let is_first = self.outline.tags.is_empty();
        let ahead = self.source.names_ahead(open);
        ahead.iter().any(|other| {
            is_first && other.starts_with(name) && *other == ahead[0] || *other == name || self.has_tag(other)
        })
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

    /// Tags after a blank line are joined to those before it. That is a guess, unless all are so spaced.
    #[cold]
    pub(super) fn note_joined_tags(&mut self, open: usize) {
        let is_stacked = |end: usize| self.source.gap(end).line_ends < 2;
        let follows_stacked =
            matches!(self.outline.tags[..], [.., before, _] if is_stacked(before.value.range().end + 2));
        if follows_stacked || self.source.names_ahead(open).len() > 1 {
            self.warn(open, Warning::JoinedTags);
        }
    }

    #[cold]
    pub(super) fn repeats_name(&mut self, open: usize) -> bool {
        self.source.tag_name(open).is_some_and(|(name, _)| self.has_tag(&key(self.source.text, name)))
    }

    fn has_tag(&mut self, name: &[u8]) -> bool {
        let TagNames { names, gathered } = self.tag_names.get_or_insert_default();
        names.extend(self.outline.tags[*gathered..].iter().map(|tag| key(self.source.text, tag.name)));
        *gathered = self.outline.tags.len();
        names.contains(name)
    }
}

fn key(text: &[u8], name: Span) -> Vec<u8> {
    text[name.range()].iter().copied().filter(u8::is_ascii_graphic).collect()
}
