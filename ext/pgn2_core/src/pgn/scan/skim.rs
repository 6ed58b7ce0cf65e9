//! An accelerator for `movetext`: passing over plain movetext to its result, for work that needs only the tags.

use std::ops::Range;

use super::Scanner;
use super::block::{Block, ByteSet, Half, WIDTH, ask};
use super::landmarks::{CommentFinder, Comments, game_may_start};
use crate::bits::{lowest_bit, without_lowest_bit};
use crate::cpu::Avx2;
use crate::pgn::GameResult;

const PLAIN: ByteSet = ByteSet::new(&[
    *b"az", *b"AZ", *b"09", *b" !", *b"#$", *b"++", *b"..", *b"==", *b"??", *b"\n\n", *b"\r\r",
]);

impl Scanner<'_> {
    /// Finds the result, if only words, numbers and simple comments stand before it.
    /// Otherwise the game is read in full.
    #[inline(always)]
    pub(super) fn skim(&mut self, avx2: Option<Avx2>) -> Option<(GameResult, Range<usize>)> {
        let text = self.source.text;
        let first = self.source.gap(self.at).end;
        if self.options.strict || !text.get(first).is_some_and(u8::is_ascii_digit) {
            return None;
        }
        let (mut base, mut depth, mut comments) = (first + 1, 0_usize, CommentFinder::default());
        while let Some((before, block)) = Block::with_previous(text, base, avx2) {
            let marks = ask!(worth_a_look, before, block);
            if marks | comments.in_comment == 0 {
                base += WIDTH;
                continue;
            }
            let (Comments { inside, closes, unusual }, starts) =
                (comments.find(block), ask!(game_may_start, before, block));
            let mut marks = marks & !(inside | closes) | unusual | starts;
            while marks != 0 {
                let at = base + marks.trailing_zeros() as usize;
                match text[at..] {
                    _ if starts & lowest_bit(marks) != 0 => return None,
                    // A comment may go on over a line that cannot start with a tag.
                    [b'\n' | b'\r', b'!'..=b'Z' | b'\\'..=0x7F, ..] | [b'\r', b'\n', ..] => {}
                    _ if unusual & lowest_bit(marks) != 0 => return None,
                    [b'(', ..] if depth < self.options.max_depth => depth += 1,
                    [b')', ..] if depth > 0 => depth -= 1,
                    [b'-' | b'/' | b'*', ..] if depth == 0 => return result_at(text, first, at),
                    _ => return None,
                }
                marks = without_lowest_bit(marks);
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

#[inline(always)]
fn worth_a_look(before: Half, bytes: Half) -> u32 {
    let castlings = before.equal(b'O') & bytes.equal(b'-');
    (bytes.outside(&PLAIN) ^ castlings) | game_may_start(before, bytes)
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
