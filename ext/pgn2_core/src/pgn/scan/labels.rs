//! Moves that stand after a label on their line, as in `Game 2: 1. d4`.

use super::Source;
use super::looks::{Look, is_banner, is_rule, looks};
use crate::pgn::text::decode;
use crate::pgn::vocabulary::{self, leading_result};

/// No label is longer, and a bound keeps a line of prose linear.
const LONGEST_LABEL: usize = 200;

impl Source<'_> {
    /// Where the moves start on the line from `at`, if it has a label first and then nothing but movetext.
    pub fn moves_after_label(&self, at: usize) -> Option<usize> {
        let line = self.rest_of_line(at);
        let starts = (1..line.len().min(LONGEST_LABEL)).filter(|&index| follows_label(line, index));
        let start = starts
            .take(4)
            .find(|&index| is_all_movetext(&line[index..]) && self.is_movetext_line(at + index))?;
        let emphasis = line[..start].iter().rev().take_while(|byte| matches!(byte, b'*' | b'_')).count();
        Some(at + start - emphasis.min(3))
    }

    /// The same where the label is a number or a date, as in `2) 1. d4`.
    pub fn moves_after_list_number(&self, at: usize) -> Option<usize> {
        let line = self.rest_of_line(at);
        let label =
            line.iter().take(16).take_while(|byte| byte.is_ascii_digit() || b".):/-".contains(byte)).count();
        (label > 0
            && line[label..].starts_with(b" 1.")
            && self.is_first_move(at + label + 1)
            && self.is_movetext_line(at + label + 1))
        .then_some(at + label + 1)
    }

    /// Whether White's first move is numbered at `at`.
    pub fn is_first_move(&self, at: usize) -> bool {
        match self.rest_of_line(at) {
            [b'1', b'.', ..] => !matches!(self.char(self.gap(at + 2).end), Some(('.' | '…', _))),
            [b'1', b' ', rest @ ..] => looks(&decode(rest)).next() == Some(Look::Move),
            _ => false,
        }
    }

    /// [`Source::moves_after_label`] inside a game, where only a few words and a colon make a label.
    pub fn moves_after_colon(&self, at: usize) -> Option<usize> {
        let line = self.rest_of_line(at);
        let label = &line[..memchr::memchr(b':', &line[..line.len().min(LONGEST_LABEL)])?];
        let is_label = label.first().is_some_and(u8::is_ascii_alphabetic)
            && !label.iter().any(|byte| b"{;[".contains(byte))
            && looks(&decode(label)).next() == Some(Look::Prose)
            && looks(&decode(label)).all(|look| look != Look::Move);
        if is_label && line[label.len() + 1..].trim_ascii().is_empty() {
            return Some(self.gap(at + line.len()).end).filter(|&moves| self.is_first_move(moves));
        }
        is_label.then(|| self.moves_after_label(at))?.filter(|&moves| moves > at + label.len())
    }

    /// Whether the moves from `at` only name the opening of the games that follow, as in `Sicilian: 1. e4 c5`.
    pub fn is_heading(&self, at: usize) -> bool {
        let line = self.rest_of_line(at);
        let next = self.gap(at + line.len()).end;
        let is_tag = |at| self.byte(at) == Some(b'[') && self.has_name_and_quote(at);
        !line.split(u8::is_ascii_whitespace).any(is_result)
            && (is_tag(next) || self.past_banners(next, true, false).is_some_and(is_tag))
    }
}

/// Whether the line may be a heading or a banner under one, which [`Source::is_heading`] tells by the tag after it.
pub fn may_introduce_games(line: &[u8]) -> bool {
    let ends_game = line.rsplit(u8::is_ascii_whitespace).next().is_some_and(is_result);
    is_rule(line) || is_banner(line) || !ends_game && (1..line.len()).any(|index| follows_label(line, index))
}

fn follows_label(line: &[u8], index: usize) -> bool {
    match line[index..] {
        [b'1', b'.', ..] => !line[index - 1].is_ascii_alphanumeric() && line[index - 1] != b'.',
        [first, ..] => first != b' ' && line[..index].ends_with(b": "),
        [] => false,
    }
}

fn is_result(word: &[u8]) -> bool {
    vocabulary::result(word).is_some()
}

/// Comments, and remarks after the result, may say anything.
fn is_all_movetext(line: &[u8]) -> bool {
    let starts_word = |index: usize| index > 0 && line[index - 1] == b' ';
    let ends_moves = |&index: &usize| {
        matches!(line[index], b'{' | b';' | b'"' | b'<' | b'[')
            || starts_word(index) && leading_result(&line[index..]).is_some()
    };
    let text = decode(&line[..(0..line.len()).find(ends_moves).unwrap_or(line.len())]);
    // The last word of a long line may have been cut.
    let words: Vec<_> = looks(&text).take(40).collect();
    words.contains(&Look::Move) && !words.contains(&Look::Prose)
}
