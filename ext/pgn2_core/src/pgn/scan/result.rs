//! The result token, and what may follow it.

use std::ops::ControlFlow::{self, Continue};

use super::Scanner;
use super::comments::CommentEnd;
use crate::pgn::{Cause, CommentStyle, Game, GameResult, Place, TokenKind, spellings};

impl Scanner<'_> {
    /// `0-0` is castling, unless it ends a game that it cannot be a move of.
    #[cold]
    pub(super) fn is_forfeit(&mut self, start: usize, end: usize) -> bool {
        if self.move_number.is_some() || !self.open_variations.is_empty() || !self.ends_game(end) {
            return false;
        }
        let has_moves = self.has_moves();
        let game = Game::new(self.source.text, self.outline, Place::default());
        let tagged = game.find_tag("Result").map_or(&b""[..], |tag| game.raw(tag.value));
        let is_undecided = spellings::result(tagged).is_none_or(|result| result == GameResult::Unknown);
        let cannot_castle =
            || game.replay(|_| Continue(())).is_ok_and(|position| position.parse_move("O-O").is_err());
        self.source.text[start..end].contains(&b' ')
            || is_undecided && tagged.contains(&b'0')
            || !has_moves && game.find_tag("FEN").is_none()
            || is_undecided && !self.outline.is_bad() && !self.outline.skimmed && cannot_castle()
    }

    /// Whether nothing but remarks stands between `at` and the next game.
    fn ends_game(&self, at: usize) -> bool {
        let mut gap = self.source.gap_past_comment(at);
        while matches!(self.source.byte(gap.end), Some(b';' | b'%')) {
            gap = self.source.gap(self.source.line_end(gap.end));
        }
        match self.source.glance(gap.end) {
            [] | [b'[', ..] => true,
            [b'1', b'.', ..] => gap.line_ends > 1,
            _ => gap.line_ends > 0 && self.source.past_banners(gap.end, gap.line_ends > 1).is_some(),
        }
    }

    pub(super) fn result(&mut self, result: GameResult, start: usize, end: usize) -> ControlFlow<()> {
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
            self.fault(next_game, || Cause::MovesAfterResult);
            return Continue(());
        }
        self.end_at(next_game)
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
            self.push(TokenKind::Comment(style), gap.end + 1, close);
            self.consume(close + 1);
        }
    }

    /// Moves without tags start a new game only after a blank line, or with the number 1.
    fn continues_after_result(&self, moves: usize) -> bool {
        let gap = self.source.gap(self.at);
        let line = self.source.glance(moves);
        let is_numbered = line.first().is_some_and(u8::is_ascii_digit);
        let restarts =
            matches!(line, [b'1', b'.' | b' ', ..] | [b'{', ..]) || !is_numbered && gap.line_ends > 0;
        gap.end == moves && gap.line_ends < 2 && !restarts && self.source.is_movetext_line(moves)
    }
}
