//! Passing over plain movetext to its result, for work that needs only the tags.

use super::Scanner;
use super::block::{Block, WIDTH, spread};

impl Scanner<'_> {
    /// Moves to the result, if only words, numbers and simple comments stand before it.
    /// Otherwise it stays put, and the game is read in full.
    #[inline(always)]
    pub(super) fn skim(&mut self, vectors: bool) {
        let text = self.source.text;
        let first = self.source.gap(self.at).end;
        if self.options.strict || !text.get(first).is_some_and(u8::is_ascii_digit) {
            return;
        }
        let mut base = first;
        // All ones while a comment is open.
        let mut in_comment = 0_u64;
        let mut depth = 0_usize;
        while let Some(bytes) = text[base..].first_chunk() {
            let block = Block::new(bytes, vectors);
            let (opens, closes) = (block.equal(b'{'), block.equal(b'}'));
            let comments = spread(opens | closes) ^ in_comment;
            let words = block.letters() | block.between(b'0', b'9') | block.equal(b'.') | block.equal(b'+');
            let line_ends = block.equal(b'\n') | block.equal(b'\r');
            let plain = words | line_ends | block.between(b' ', b'!') | block.equal(b'?');
            let misplaced =
                opens & !comments | closes & comments | (block.equal(b'\\') | line_ends) & comments;
            // A line that starts with "1." may start another game.
            let restarts = block.equal(b'1') & block.equal(b'.') >> 1 & line_ends << 1;
            let mut marks = !(plain | comments | closes) | misplaced | restarts;
            while marks != 0 {
                let at = base + marks.trailing_zeros() as usize;
                let is_misplaced = misplaced & marks & marks.wrapping_neg() != 0;
                match text[at] {
                    b'\n' | b'\r'
                        if text
                            .get(at + 1)
                            .is_some_and(|&next| next > b' ' && next != b'[' && next < 0x80) => {}
                    b'\r' if text.get(at + 1) == Some(&b'\n') => {}
                    _ if is_misplaced => return,
                    b'#' | b'=' | b'$' => {}
                    b'-' if text[..at].ends_with(b"O") => {}
                    b'(' if depth < self.options.max_depth => depth += 1,
                    b')' if depth > 0 => depth -= 1,
                    mark @ (b'-' | b'/' | b'*') if depth == 0 => return self.stop_at_result(first, at, mark),
                    _ => return,
                }
                marks &= marks - 1;
            }
            in_comment = ((comments as i64) >> 63) as u64;
            base += WIDTH;
            if matches!(
                text[base - 2..],
                [b'\n' | b'\r', b'1', b'.', ..] | [_, b'\n' | b'\r', b'1', b'.', ..]
            ) {
                return;
            }
        }
        // Reading a huge game in full, only to find its end missing, would be wasted.
        if !self.is_final && base - self.at > 1 << 20 {
            self.outline.skimmed = true;
            self.consume(text.len());
        }
    }

    fn stop_at_result(&mut self, first: usize, mark_at: usize, mark: u8) {
        let start = if mark == b'*' { mark_at } else { mark_at.saturating_sub(1) };
        let (before, rest) = self.source.text.split_at(start);
        let is_result = [&b"1-0"[..], b"0-1", b"1/2-1/2", b"*"].iter().any(|result| {
            rest.strip_prefix(*result).is_some_and(|after| matches!(after, [b'\n' | b'\r', ..]))
        });
        if is_result && start > first && before.last().is_some_and(u8::is_ascii_whitespace) {
            self.outline.skimmed = true;
            self.consume(start);
        }
    }
}
