//! What stands between games: banners, comments and escape lines.

use memchr::memchr_iter;

use super::Source;
use super::comments::CommentEnd;
use super::looks::{Look, is_banner, is_rule, looks, starts_with_move_number};
use super::skipped::{control_bytes, starts_compressed};
use super::source::blank_line;
use crate::pgn::text::decode;

/// What a text without a game holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Preamble {
    #[default]
    Nothing,
    Prose,
    Binary,
}

impl Source<'_> {
    /// Binary data has the odd line that looks like a move, so only a tag can start a game in it.
    fn opens_with_noise(&self) -> bool {
        const SAMPLE: usize = 512;
        let start = self.gap(0).end;
        if self.byte(start) == Some(b'[') || starts_with_move_number(self.rest_of_line(start)) {
            return false;
        }
        self.byte(SAMPLE);
        control_bytes(&self.text[..self.len().min(SAMPLE)]) > SAMPLE / 32
    }

    /// Where the first game of an input starts.
    pub fn first_game(&self) -> Result<usize, Preamble> {
        self.game_after(0, if self.opens_with_noise() { Preamble::Binary } else { Preamble::Nothing })
    }

    /// Where the next game starts, at or after `at`.
    #[inline(always)]
    pub fn next_game(&self, at: usize) -> Result<usize, Preamble> {
        if self.starts_event(at) {
            return Ok(at);
        }
        let next = self.gap(at).end;
        if self.starts_event(next) { Ok(next) } else { self.game_after(next, Preamble::Nothing) }
    }

    /// An accelerator: nearly every game starts so.
    #[inline(always)]
    fn starts_event(&self, at: usize) -> bool {
        self.accelerates && self.text.get(at..).is_some_and(|rest| rest.starts_with(b"[Event \""))
    }

    /// Where the next game starts, if it follows the blank line at `at` with its `Event` tag.
    #[inline(always)]
    pub fn event_after_blank_line(&self, at: usize) -> Option<usize> {
        let next = at + blank_line(&self.text[at..])?;
        self.starts_event(next).then_some(next)
    }

    fn game_after(&self, mut at: usize, mut preamble: Preamble) -> Result<usize, Preamble> {
        // A comment straight before moves without tags is that game's own.
        let mut comments = None;
        loop {
            at = self.gap(at).end;
            let Some(byte) = self.byte(at) else { return Err(preamble) };
            match byte {
                b'[' if self.has_name_and_quote(at) => return Ok(at),
                _ if starts_compressed(self.rest_of_line(at)) && !self.strict => {
                    (preamble, comments, at) = (Preamble::Binary, None, self.line_end(at));
                }
                b';' | b'%' => at = self.hidden_line_end(at),
                _ if preamble == Preamble::Binary => at = self.line_end(at),
                b'[' if self.opens_tag(at) => return Ok(at),
                b'{' => match self.comment_end(at) {
                    CommentEnd::Closed(close, _) => {
                        comments = comments.or(Some(at));
                        preamble = Preamble::Prose;
                        at = close + 1;
                    }
                    CommentEnd::Unclosed(_) => return Ok(comments.unwrap_or(at)),
                },
                _ if self.strict => return Ok(comments.unwrap_or(at)),
                _ if self.is_movetext_line(at) => {
                    return Ok(self.moves_after_list_number(at).or(comments).unwrap_or(at));
                }
                _ => {
                    if let Some(start) = self.tag_after_junk(at) {
                        return Ok(start);
                    }
                    if let Some(start) = self.moves_after_label(at).filter(|&moves| !self.is_heading(moves)) {
                        return Ok(start);
                    }
                    let is_binary = control_bytes(self.rest_of_line(at)) > 1;
                    preamble = if is_binary { Preamble::Binary } else { Preamble::Prose };
                    comments = None;
                    at = self.line_end(at);
                }
            }
        }
    }

    /// A game's first tag, sound or not, on a line that starts with something else.
    fn tag_after_junk(&self, at: usize) -> Option<usize> {
        let line = self.rest_of_line(at);
        if let Some(open) = line.windows(4).position(|bytes| matches!(bytes, [b'[', 0, b'A'..=b'Z', 0])) {
            return Some(at + open);
        }
        let touches_tag = |end| {
            let gap = self.gap(end);
            gap.line_ends < 2 && self.byte(gap.end) == Some(b'[') && self.has_name_and_quote(gap.end)
        };
        match memchr_iter(b'[', line).map(|index| at + index).find(|&open| self.has_name_and_quote(open)) {
            Some(open) => {
                let end = self.tag(open)?.end;
                (touches_tag(end) || self.is_movetext_line(self.gap(end).end)).then_some(open)
            }
            None => (line.trim_ascii_end().ends_with(b"\"]") && touches_tag(at + line.len())).then_some(at),
        }
    }

    /// Whether the line from `at` reads as moves, and not as a banner such as `1. Round one`.
    pub fn is_movetext_line(&self, at: usize) -> bool {
        let line = self.rest_of_line(at);
        // Markdown emphasis may open the first move.
        let line = &line[line.iter().take(3).take_while(|byte| matches!(byte, b'*' | b'_')).count()..];
        let text = decode(line);
        if starts_with_move_number(line) {
            let alone_on_line =
                || looks(&text).all(|look| look != Look::Prose) && text.contains(['-', '{', 'Z']);
            return looks(&text).any(|look| look == Look::Move)
                || alone_on_line()
                || self.move_follows_number(at);
        }
        let before_comment = text.split(['{', ';']).next().unwrap_or_default();
        let mut words = looks(before_comment).skip_while(|&look| look == Look::Number);
        let starts_plainly = text.starts_with(|letter: char| letter.is_alphanumeric() || !letter.is_ascii());
        starts_plainly && words.next() == Some(Look::Move) && words.next() != Some(Look::Prose)
    }

    /// A line may be wrapped between a move and its number.
    fn move_follows_number(&self, at: usize) -> bool {
        let next = self.gap(self.skip(at, |byte| byte.is_ascii_digit() || byte == b'.')).end;
        looks(&decode(self.rest_of_line(next))).next() == Some(Look::Move)
    }

    /// Where the next game starts, if only banners stand from `at` to there.
    /// That is how a game without a result token can end. Only one that `has_moves` can end before a move 1.
    pub fn past_banners(&self, mut at: usize, follows_blank_line: bool, has_moves: bool) -> Option<usize> {
        let first = self.rest_of_line(at).trim_ascii_end();
        // No move, whole or cut off, starts with this many letters.
        let starts_with_word =
            first.first_chunk::<5>().is_some_and(|word| word.iter().all(u8::is_ascii_alphabetic));
        let is_set_apart = follows_blank_line || first.ends_with(b":");
        let opens_banners = is_rule(first)
            || follows_blank_line && first.starts_with(b";")
            || (is_set_apart || starts_with_word) && is_banner(first);
        if self.strict || !opens_banners || at < self.no_banner_at.get() {
            return None;
        }
        loop {
            at = self.gap(self.line_end(at)).end;
            match self.rest_of_line(at).trim_ascii_end() {
                [] => return Some(at),
                [b'[', ..] if self.opens_tag(at) => return Some(at),
                [b';' | b'%', ..] => {}
                line if is_rule(line) || is_banner(line) => {}
                _ => {
                    let moves = if self.is_movetext_line(at) { Some(at) } else { self.moves_after_label(at) };
                    let first_move = moves.filter(|&moves| self.is_first_move(moves));
                    let next_game = first_move.filter(|_| has_moves && is_set_apart);
                    if next_game.is_none() {
                        self.no_banner_at.set(at);
                    }
                    return next_game;
                }
            }
        }
    }
}
