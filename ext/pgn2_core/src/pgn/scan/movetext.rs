//! Movetext, a token at a time, up to the end of the game.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Scanner;
use super::comments::CommentEnd;
use super::source::Gap;
use crate::pgn::spellings::{self, leading_result};
use crate::pgn::{Cause, CommentStyle, GameResult, Span, TokenKind};

impl Scanner<'_> {
    pub(super) fn movetext(&mut self) {
        loop {
            tuned!(self.options.cpu, |vectors| self.fast_lane(vectors));
            if self.token().is_break() {
                return;
            }
        }
    }

    /// Reads whatever stands next, and breaks once the game has ended.
    fn token(&mut self) -> ControlFlow<()> {
        let gap = self.source.gap(self.at);
        let start = gap.end;
        if let Some(space) = gap.odd_space {
            self.nonstandard(space, start);
        }
        let Some(byte) = self.source.byte(start) else { return self.end_at(start) };
        match byte {
            b'{' => return self.comment(start),
            b'[' if self.source.has_name_and_quote(start)
                || gap.line_ends > 0 && self.source.opens_tag(start) =>
            {
                return self.tag_in_movetext(start);
            }
            b'%' if gap.line_ends > 0 => self.at = self.source.line_end(start),
            b';' => {
                let end = self.source.line_end(start);
                self.push(TokenKind::Comment(CommentStyle::Verbatim), start + 1, end);
                self.consume(end);
            }
            b'(' => self.open_variation(start),
            b')' => self.close_variation(start),
            b'}' => {
                self.fault(start, || Cause::StrayBrace);
                self.consume(start + 1);
            }
            b'$' if self.source.byte(start + 1).is_some_and(|next| next.is_ascii_digit()) => {
                self.consume(self.source.skip(start + 1, |byte| byte.is_ascii_digit()));
                self.push(TokenKind::Annotation, start, self.at);
            }
            b',' if !self.options.strict => self.consume(start + 1),
            _ => return self.symbol(gap),
        }
        Continue(())
    }

    fn end_at(&mut self, next_game: usize) -> ControlFlow<()> {
        self.end(next_game);
        Break(())
    }

    /// A result, a move number, a move or an annotation; or a banner after a game without a result.
    fn symbol(&mut self, gap: Gap) -> ControlFlow<()> {
        let start = gap.end;
        let rest = &self.source.text[start..];
        let starts_main_line = gap.line_ends > 0 && self.open_variations.is_empty();
        if starts_main_line && gap.line_ends > 1 && rest.starts_with(b"1.") && self.has_moves() {
            let next = self.source.char(self.source.gap(start + 2).end);
            if !matches!(next, Some(('.' | '…', _))) {
                return self.end_at(start);
            }
        }
        let may_be_banner = starts_main_line && self.outline.fault.is_none();
        if may_be_banner && let Some(next_game) = self.source.past_banners(start, gap.line_ends > 1) {
            return self.end_at(next_game);
        }
        if !rest[0].is_ascii_alphabetic() {
            if let Some((result, length)) = leading_result(rest) {
                let is_zeros = result == GameResult::Unknown && length > 1;
                if !is_zeros || self.is_forfeit(start, start + length) {
                    return self.result(result, start, start + length);
                }
            }
            if self.number_or_dots(start) {
                return Continue(());
            }
        }
        self.word(start);
        Continue(())
    }

    fn number_or_dots(&mut self, start: usize) -> bool {
        // No move number starts with a zero, but castling and a null move may.
        let is_zeros = self.source.text[start] == b'0' && self.source.byte(start + 1) != Some(b'.');
        let digits_end = self.source.skip(start, |byte| byte.is_ascii_digit());
        let mut end = digits_end;
        while let Some((dot @ ('.' | '…'), length)) = self.source.char(end) {
            if dot != '.' {
                self.nonstandard(end, end + length);
            }
            end += length;
        }
        let is_broken_result = end == digits_end && matches!(self.source.byte(end), Some(b'-' | b'/'));
        if is_zeros || is_broken_result || end == start {
            return false;
        }
        if digits_end > start {
            self.move_number = Some(Span::new(start, end));
        }
        self.consume(end);
        true
    }

    /// `0-0` is castling, unless it ends a game that it cannot be a move of.
    fn is_forfeit(&self, start: usize, end: usize) -> bool {
        let tag = |name: &[u8]| {
            let found = self.outline.tags.iter().find(|tag| self.source.text[tag.name.range()] == *name);
            found.map(|tag| &self.source.text[tag.value.range()])
        };
        let mut next = self.source.gap(end);
        if self.source.byte(next.end) == Some(b'{')
            && let CommentEnd::Closed(close, _) = self.source.comment_end(next.end)
        {
            next = self.source.gap(close + 1);
        }
        let ends_game = matches!(self.source.byte(next.end), None | Some(b'['))
            || next.line_ends > 1 && self.source.past_banners(next.end, true).is_some();
        if !ends_game || self.move_number.is_some() || !self.open_variations.is_empty() {
            return false;
        }
        let tagged = tag(b"Result").filter(|value| spellings::result(value) == Some(GameResult::Unknown));
        let is_spaced = self.source.text[start..end].contains(&b' ');
        is_spaced
            || tagged.is_some_and(|value| value.contains(&b'0'))
            || !self.has_moves() && tag(b"FEN").is_none()
    }

    fn has_moves(&self) -> bool {
        self.outline.skimmed
            || self.outline.tokens.iter().rev().any(|token| matches!(token.kind, TokenKind::Move(_)))
    }

    fn result(&mut self, result: GameResult, start: usize, end: usize) -> ControlFlow<()> {
        if self.source.text[start..end] != *result.as_str().as_bytes() {
            self.nonstandard(start, end);
        }
        self.consume(end);
        if !self.open_variations.is_empty() && self.source.byte(self.source.gap(end).end) == Some(b')') {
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
            if gap.line_ends > 0 || self.source.byte(gap.end) != Some(b'{') {
                return;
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

    fn comment(&mut self, open: usize) -> ControlFlow<()> {
        match self.source.comment_end(open) {
            CommentEnd::Closed(close, style) => {
                self.push(TokenKind::Comment(style), open + 1, close);
                self.consume(close + 1);
                Continue(())
            }
            CommentEnd::Unclosed(next_game) => {
                self.fault(open, || Cause::UnclosedComment);
                self.consume(self.source.text[..next_game].trim_ascii_end().len());
                self.end_at(next_game)
            }
        }
    }

    fn open_variation(&mut self, at: usize) {
        let max_depth = self.options.max_depth;
        if self.open_variations.len() >= max_depth {
            self.fault(at, || Cause::TooDeep(max_depth));
            // The game is lost, so a flood of parentheses need not be counted.
            return self.consume(self.source.skip(at, |byte| byte == b'('));
        }
        self.outline.has_variations = true;
        self.open_variations.push(at);
        self.push(TokenKind::OpenVariation, at, at + 1);
        self.consume(at + 1);
    }

    fn close_variation(&mut self, at: usize) {
        match self.open_variations.pop() {
            Some(_) => self.push(TokenKind::CloseVariation, at, at + 1),
            None => self.fault(at, || Cause::StrayParenthesis),
        }
        self.consume(at + 1);
    }

    /// A tag starts the next game, unless only a remark or a damaged line has interrupted this one's tags.
    fn tag_in_movetext(&mut self, open: usize) -> ControlFlow<()> {
        let since_tags = &self.source.text[self.outline.movetext..open];
        let has_blank_line = || {
            let mut line_ends = memchr::memchr2_iter(b'\n', b'\r', since_tags);
            line_ends.any(|index| self.source.gap(self.outline.movetext + index).line_ends > 1)
        };
        let is_lost_bracket = since_tags.trim_ascii_end().ends_with(b"\"]");
        let has_tags = self.outline.movetext > self.outline.body.start;
        let interrupts_tags = is_lost_bracket && since_tags.len() < 1024 && !has_blank_line()
            || has_tags && !self.has_moves() && self.move_number.is_none() && !has_blank_line();
        if !interrupts_tags {
            return self.end_at(open);
        }
        self.at = open;
        if self.tag_section() { Continue(()) } else { Break(()) }
    }
}
