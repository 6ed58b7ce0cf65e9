//! Passing over plain movetext to its result, for work that needs only the tags.

use std::ops::Range;

use super::Scanner;
use super::block::{Block, ByteSet, WIDTH, following, spread};
use crate::pgn::GameResult;

const PLAIN: ByteSet = ByteSet::new(&[
    *b"az", *b"AZ", *b"09", *b" !", *b"#$", *b"++", *b"..", *b"==", *b"??", *b"\n\n", *b"\r\r",
]);

impl Scanner<'_> {
    /// Finds the result, if only words, numbers and simple comments stand before it.
    /// Otherwise the game is read in full.
    #[inline(always)]
    pub(super) fn skim(&mut self, vectors: bool) -> Option<(GameResult, Range<usize>)> {
        let text = self.source.text;
        let first = self.source.gap(self.at).end;
        if self.options.strict || !text.get(first).is_some_and(u8::is_ascii_digit) {
            return None;
        }
        let (mut base, mut depth) = (first, 0_usize);
        // All ones while a comment is open.
        let mut in_comment = 0_u64;
        let (mut after_o, mut after_control, mut after_one) = (0, 0, 0);
        while let Some(bytes) = text[base..].first_chunk() {
            let block = Block::new(bytes, vectors);
            let (controls, opens) = (block.at_most(b'\r'), block.equal(b'{'));
            let castlings = block.equal(b'-') & following(block.equal(b'O'), &mut after_o);
            // A line that starts with "1." may start another game, and so may one that is indented.
            let line_starts = following(controls, &mut after_control);
            let (leading_ones, indents) = (block.equal(b'1') & line_starts, block.equal(b' ') & line_starts);
            let restarts = block.equal(b'.') & following(leading_ones, &mut after_one);
            let (mut marks, mut misplaced) = (!(block.among(&PLAIN) | castlings) | restarts | indents, 0);
            if opens | in_comment != 0 {
                let closes = block.equal(b'}');
                let comments = spread(opens | closes) ^ in_comment;
                misplaced = opens & !comments | (closes | controls | block.equal(b'\\')) & comments;
                marks = marks & !(comments | closes) | misplaced | restarts;
                in_comment = ((comments as i64) >> 63) as u64;
            }
            while marks != 0 {
                let at = base + marks.trailing_zeros() as usize;
                match text[at..] {
                    [b'\n' | b'\r', b'!'..=b'Z' | b'\\'..=0x7F, ..] | [b'\r', b'\n', ..] => {}
                    [b'\t', ..] if misplaced & marks & marks.wrapping_neg() != 0 => {}
                    _ if misplaced & marks & marks.wrapping_neg() != 0 => return None,
                    [b'(', ..] if depth < self.options.max_depth => depth += 1,
                    [b')', ..] if depth > 0 => depth -= 1,
                    [b'-' | b'/' | b'*', ..] if depth == 0 => return result_at(text, first, at),
                    _ => return None,
                }
                marks &= marks - 1;
            }
            base += WIDTH;
        }
        // Reading a huge game in full, only to find its end missing, would be wasted.
        if !self.is_final && base - self.at > 1 << 20 {
            self.outline.skimmed = true;
            self.consume(text.len());
        }
        None
    }
}

/// The standard result whose first sign is at `mark`, if it ends its line and follows some movetext.
#[inline(always)]
fn result_at(text: &[u8], first: usize, mark: usize) -> Option<(GameResult, Range<usize>)> {
    let start = mark - usize::from(text[mark] != b'*');
    let (result, length) = match text[start..] {
        [b'1', b'-', b'0', ..] => (GameResult::WhiteWins, 3),
        [b'0', b'-', b'1', ..] => (GameResult::BlackWins, 3),
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', ..] => (GameResult::Draw, 7),
        [b'*', ..] => (GameResult::Unknown, 1),
        _ => return None,
    };
    let stands_alone = start > first
        && text[start - 1].is_ascii_whitespace()
        && matches!(text.get(start + length), Some(b'\n' | b'\r'));
    stands_alone.then_some((result, start..start + length))
}
