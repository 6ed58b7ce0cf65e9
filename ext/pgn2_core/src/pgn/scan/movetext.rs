//! Movetext, a token at a time, up to the end of the game.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Scanner;
use super::comments::CommentEnd;
use super::source::Gap;
use crate::pgn::{Cause, CommentStyle, Span, TokenKind, Warning};

impl Scanner<'_> {
    pub(super) fn movetext(&mut self) {
        let (mut idle_rounds, first) = (0_usize, self.source.gap(self.at));
        // The lane stops at a blank line, but the one before the first move can start no other game.
        if self.options.cpu.accelerates()
            && self.at == self.outline.movetext
            && first.odd_space.is_none()
            && self.source.text[first.end..].starts_with(b"1.")
        {
            self.at = first.end;
            self.fast_lane();
        }
        loop {
            let known = self.outline.tokens.len();
            if self.token().is_break() {
                return;
            }
            // The lane looks past any run of move numbers, so trying it after each would be quadratic.
            if idle_rounds < 3 && self.options.cpu.accelerates() {
                self.fast_lane();
            }
            idle_rounds = if self.outline.tokens.len() == known { idle_rounds + 1 } else { 0 };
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
            b'%' if gap.line_ends > 0 => self.at = self.source.hidden_line_end(start),
            b';' => {
                let stands_apart = gap.line_ends > 1 && self.has_moves();
                if stands_apart && let Some(next_game) = self.past_banners(gap) {
                    return self.end_at(next_game);
                }
                self.line_comment(start);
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
            b'*' | b'_' if !self.options.strict && self.emphasis(gap) => {}
            _ => return self.symbol(gap),
        }
        Continue(())
    }

    pub(super) fn end_at(&mut self, next_game: usize) -> ControlFlow<()> {
        self.end(next_game);
        Break(())
    }

    /// Where the next game starts, if this one has no result and only banners follow `gap`.
    pub(super) fn past_banners(&mut self, gap: Gap) -> Option<usize> {
        let may_end = gap.line_ends > 0 && self.open_variations.is_empty() && !self.outline.is_bad();
        let has_moves = may_end && self.has_moves();
        may_end.then(|| self.source.past_banners(gap.end, gap.line_ends > 1, has_moves))?
    }

    /// A result, a move number, a move or an annotation; or a label or a banner.
    fn symbol(&mut self, gap: Gap) -> ControlFlow<()> {
        let start = gap.end;
        let rest = &self.source.text[start..];
        if gap.line_ends > 0 {
            self.line_of_symbols(gap)?;
            if self.at > start {
                return Continue(());
            }
        }
        if !rest[0].is_ascii_alphabetic() {
            if let Some((result, end)) = self.result_at(start) {
                return self.result(result, start, end);
            }
            if self.number_or_dots(start) {
                return Continue(());
            }
        }
        self.word(start);
        Continue(())
    }

    /// A line may start the next game, if this one has no result. It may also start with a label to pass over.
    fn line_of_symbols(&mut self, gap: Gap) -> ControlFlow<()> {
        let start = gap.end;
        let starts_with_word = self.source.text[start].is_ascii_alphabetic();
        let labelled = (starts_with_word && !self.options.strict)
            .then(|| self.source.moves_after_colon(start))
            .flatten();
        if (labelled.is_some() || gap.line_ends > 1) && self.open_variations.is_empty() && self.has_moves() {
            if self.source.is_first_move(labelled.unwrap_or(start)) {
                self.warn(start, Warning::SplitAtFirstMove);
                return self.end_at(self.source.next_game(start).unwrap_or(self.source.len()));
            }
            let is_unnumbered =
                !self.source.text[self.outline.body.start].is_ascii_digit() && starts_with_word;
            if is_unnumbered && self.outline.tags.is_empty() && self.source.is_movetext_line(start) {
                self.warn(start, Warning::JoinedMoves);
            }
        }
        if let Some(moves) = labelled.filter(|_| !self.has_moves() && self.move_number.is_none()) {
            self.consume(moves);
            return Continue(());
        }
        let Some(next_game) = self.past_banners(gap) else { return Continue(()) };
        if self.source.byte(next_game).is_some_and(|first| first != b'[') {
            self.warn(next_game, Warning::SplitAtFirstMove);
        }
        self.end_at(next_game)
    }

    fn number_or_dots(&mut self, start: usize) -> bool {
        let digits_end = self.source.skip(start, |byte| byte.is_ascii_digit());
        // Castling and a null move may start with a zero, so such a number needs its dot.
        let is_zeros = self.source.text[start] == b'0' && self.source.byte(digits_end) != Some(b'.');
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

    pub(super) fn has_moves(&mut self) -> bool {
        let unseen = &self.outline.tokens[self.tokens_before_moves..];
        self.tokens_before_moves +=
            unseen.iter().take_while(|token| !matches!(token.kind, TokenKind::Move(_))).count();
        self.outline.skimmed || self.tokens_before_moves < self.outline.tokens.len()
    }

    pub(super) fn line_comment(&mut self, semicolon: usize) {
        let mut end = self.source.hidden_line_end(semicolon);
        if let Some(open) = self.source.joined_section(semicolon, end).filter(|_| self.has_moves()) {
            self.warn(open, Warning::TagInComment);
            // After a result the game is whole, so only a tag that breaks into a word shows a cut.
            if self.outline.result.is_none() || self.source.text[open - 1] != b' ' {
                end = open;
            }
        }
        self.push(TokenKind::Comment(CommentStyle::Verbatim), semicolon + 1, end);
        self.consume(end);
    }

    fn comment(&mut self, open: usize) -> ControlFlow<()> {
        match self.source.comment_end(open) {
            CommentEnd::Closed(close, style) => {
                self.closed_comment(open, close, style);
                Continue(())
            }
            CommentEnd::Unclosed(next_game) => {
                self.fault(open, || Cause::UnclosedComment);
                self.consume(self.source.text[..next_game].trim_ascii_end().len());
                self.end_at(next_game)
            }
        }
    }

    pub(super) fn closed_comment(&mut self, open: usize, close: usize, style: CommentStyle) {
        if let Some(warning) = self.source.comment_warning(open, close, style) {
            self.warn(open, warning);
        }
        self.push(TokenKind::Comment(style), open + 1, close);
        self.consume(close + 1);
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
        let mut lines = since_tags.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii_start);
        let has_blank_line = memchr::memchr2_iter(b'\n', b'\r', since_tags)
            .any(|index| self.source.gap(self.outline.movetext + index).line_ends > 1);
        let is_lost_bracket = since_tags.trim_ascii_end().ends_with(b"\"]") && since_tags.len() < 1024;
        let has_only_tags = self.outline.movetext > self.outline.body.start
            && self.move_number.is_none()
            && !self.has_moves();
        let interrupts_tags = if has_blank_line {
            has_only_tags
                && lines.all(|line| matches!(line, [] | [b';' | b'%', ..]))
                && !self.starts_another_section(open)
        } else {
            has_only_tags || is_lost_bracket
        };
        if !interrupts_tags {
            return self.end_at(open);
        }
        self.at = open;
        if self.tag_section() { Continue(()) } else { Break(()) }
    }
}
