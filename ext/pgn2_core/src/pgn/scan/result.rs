//! The result token, and what may follow it.

use std::ops::ControlFlow::{self, Continue};

use super::comments::CommentEnd;
use super::{Scanner, lines};
use crate::cpu::Cpu;
use crate::pgn::{Cause, CommentStyle, Game, GameResult, Place, TokenKind, vocabulary};

impl Scanner<'_> {
    /// The result that stands at `start`, and its end.
    #[inline]
    pub(super) fn result_at(&mut self, start: usize) -> Option<(GameResult, usize)> {
        let rest = &self.source.text[start..];
        let Some((result, length)) = vocabulary::leading_result(rest) else {
            return (!rest[0].is_ascii_digit()).then(|| self.glyph_forfeit(start))?;
        };
        let is_result = match &rest[..length] {
            [b'0', ..] if result == GameResult::Unknown => self.is_forfeit(start, start + length),
            // In the midst of a game it passes for a move number, as it does in a skim.
            [b'0', b'.', b'5', rest @ ..] if rest.iter().all(u8::is_ascii_alphabetic) => {
                self.ends_game(start + length)
            }
            _ => true,
        };
        is_result.then_some((result, start + length))
    }

    /// `+/-` is an evaluation, unless it ends a game that has no moves or whose `Result` tag says the same.
    #[cold]
    fn glyph_forfeit(&mut self, start: usize) -> Option<(GameResult, usize)> {
        let line = self.source.rest_of_line(start).trim_ascii_end();
        let end = if vocabulary::glyph_forfeit(line).is_some() {
            start + line.len()
        } else {
            self.source.word_end(start)
        };
        let result = vocabulary::glyph_forfeit(&self.source.text[start..end])?;
        let is_tagged = vocabulary::glyph_forfeit(self.result_tag()) == Some(result);
        ((is_tagged || !self.has_moves()) && self.open_variations.is_empty() && self.ends_game(end))
            .then_some((result, end))
    }

    fn result_tag(&self) -> &[u8] {
        let game = Game::new(self.source.text, self.outline, Place::default());
        game.find_tag("Result").map_or(&[], |tag| &self.source.text[tag.value.range()])
    }

    /// `0-0` is castling, unless it ends a game that it cannot be a move of.
    #[cold]
    fn is_forfeit(&mut self, start: usize, end: usize) -> bool {
        if self.move_number.is_some() || !self.open_variations.is_empty() || !self.ends_game(end) {
            return false;
        }
        let has_moves = self.has_moves();
        let game = Game::new(self.source.text, self.outline, Place::default());
        let tagged = self.result_tag();
        let is_undecided =
            vocabulary::tagged_result(tagged).is_none_or(|result| result == GameResult::Unknown);
        let cannot_castle =
            || game.replay(|_| Continue(())).is_ok_and(|position| position.parse_move("O-O").is_err());
        self.source.text[start..end].contains(&b' ')
            || is_undecided && tagged.contains(&b'0')
            || !has_moves && game.find_tag("FEN").is_none()
            || is_undecided && !self.outline.is_bad() && !self.outline.skimmed && cannot_castle()
    }

    /// Whether nothing but remarks stands between `at` and the next game.
    pub(super) fn ends_game(&self, at: usize) -> bool {
        let mut gap = self.source.gap_past_comment(at);
        while matches!(self.source.byte(gap.end), Some(b';' | b'%')) {
            gap = self.source.gap(self.source.line_end(gap.end));
        }
        match self.source.rest_of_line(gap.end) {
            [] | [b'[', ..] => true,
            [b'1', b'.', ..] => gap.line_ends > 1,
            _ => gap.line_ends > 0 && self.source.past_banners(gap.end, gap.line_ends > 1, true).is_some(),
        }
    }

    #[inline(always)]
    pub(super) fn result(&mut self, result: GameResult, start: usize, end: usize) -> ControlFlow<()> {
        // Nearly every game ends so.
        if self.source.accelerates
            && !self.options.strict
            && self.open_variations.is_empty()
            && let Some(next_game) = self.source.event_after_blank_line(end)
        {
            self.consume(end);
            (self.outline.result, self.move_number) = (Some(result), None);
            return self.end_at(next_game);
        }
        self.any_result(result, start, end)
    }

    fn any_result(&mut self, result: GameResult, start: usize, end: usize) -> ControlFlow<()> {
        if self.source.text[start..end] != *result.as_str().as_bytes() {
            self.nonstandard(start, end);
        }
        self.consume(end);
        if !self.open_variations.is_empty()
            && self.source.byte(self.source.gap_past_comment(end).end) == Some(b')')
        {
            // Some programs end a variation with a result. It is only a remark there.
            self.nonstandard(start, end);
            if result != GameResult::Unknown {
                self.push(TokenKind::Comment(CommentStyle::Verbatim), start, end);
            }
            return Continue(());
        }
        self.outline.result = Some(result);
        self.move_number = None;
        self.closing_comments();
        let next_game = self.source.next_game(self.at).unwrap_or(self.source.len());
        if self.source.byte(next_game).is_some_and(|byte| byte != b'[')
            && self.continues_after_result(next_game)
        {
            let is_confirmed = vocabulary::tagged_result(self.result_tag()) == Some(result);
            if is_confirmed && is_one_line_end(&self.source.text[self.at..next_game]) {
                // They may be what is left of another game, and must not cost this one.
                return self.end_at(self.at);
            }
            self.fault(next_game, || Cause::MovesAfterResult);
            return Continue(());
        }
        self.end_at(next_game)
    }

    /// A game takes the whitespace after it. The line's end is left over only before moves that follow its result.
    #[cold]
    pub(super) fn refuse_leftover(&mut self, start: usize) {
        if is_one_line_end(&self.source.text[..start])
            && self.source.text[start].is_ascii_digit()
            && !self.source.is_first_move(start)
        {
            self.fault(start, || Cause::MovesAfterResult);
        }
    }

    /// Comments on the result's line belong to the last move.
    fn closing_comments(&mut self) {
        loop {
            let gap = self.source.gap(self.at);
            match self.source.byte(gap.end).filter(|_| gap.line_ends == 0) {
                Some(b';') => return self.line_comment(gap.end),
                Some(b'{') => {}
                _ => return,
            }
            let CommentEnd::Closed(close, style) = self.source.comment_end(gap.end) else { return };
            self.closed_comment(gap.end, close, style);
        }
    }

    /// Moves without tags start a new game only after a blank line, or with the number 1.
    fn continues_after_result(&self, moves: usize) -> bool {
        let gap = self.source.gap(self.at);
        let line = self.source.rest_of_line(moves);
        let is_numbered = line.first().is_some_and(u8::is_ascii_digit);
        let restarts = matches!(line, [b'1', b'.' | b' ', ..] | [b'{', ..] | [b'*' | b'_', ..])
            || gap.line_ends > 0 && !is_numbered;
        gap.end == moves && gap.line_ends < 2 && !restarts && self.source.is_movetext_line(moves)
    }
}

/// With or without spaces round it.
fn is_one_line_end(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_whitespace) && lines::count(text, Cpu::PLAIN) == 1
}
