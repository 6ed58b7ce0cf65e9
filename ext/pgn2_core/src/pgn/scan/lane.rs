//! An accelerator for `movetext`: numbered SAN and simple comments, many blocks at a time.
//!
//! A first pass finds where the words and braces are, with no load that waits on the one before.
//! A second reads them. The lane takes only what `movetext` would read the same way, and stops
//! after the last such token.

use super::Scanner;
use super::block::{Block, Half, WIDTH, ask, following};
use super::landmarks::{CommentFinder, Comments, Numbers, digits, game_may_start, spaces};
use crate::bits::{below_lowest_bit, without_lowest_bit};
use crate::cpu::Avx2;
use crate::pgn::{CommentStyle, Span, Token, TokenKind};
use crate::rules::{MovePattern, Mover, quick_san, spelling};

/// The first run is short, because in annotated games the lane soon stops.
const FIRST_RUN: usize = 2;
const LONGEST_RUN: usize = 8;
/// Marks are written this many at once, used or not, to spare a branch for each.
const MARKS_AT_ONCE: usize = 7;

impl Scanner<'_> {
    #[inline(never)]
    pub(super) fn fast_lane(&mut self) {
        tuned!(self.options.cpu, |avx2| self.run_lane(avx2));
    }

    #[inline(always)]
    fn run_lane(&mut self, avx2: Option<Avx2>) {
        let text = self.source.text;
        let mut finder = MarkFinder::default();
        let (mut reader, known) = (MarkReader { text, end: self.at }, self.outline.tokens.len());
        let marks = &mut [0; LONGEST_RUN * WIDTH + MARKS_AT_ONCE];
        let (mut base, mut blocks) = (self.at, FIRST_RUN);
        loop {
            let (count, is_last_run) = finder.find(text, base, blocks, avx2, marks);
            if !reader.take_all(base, &marks[..count], &mut self.outline.tokens) || is_last_run {
                break;
            }
            (base, blocks) = (base + blocks * WIDTH, LONGEST_RUN);
        }
        if self.outline.tokens[known..].iter().any(|token| matches!(token.kind, TokenKind::Move(_))) {
            self.move_number = None;
        }
        if reader.end > self.at {
            self.consume(reader.end);
        }
    }
}

/// What one block's last byte means for the next block's first.
#[derive(Default)]
struct MarkFinder {
    comments: CommentFinder,
    in_word: u64,
    numbers: Numbers,
}

impl MarkFinder {
    /// Writes the offsets from `start` of closing braces, and of words that are not move numbers, up to anything unusual.
    /// Gives how many there are, and whether something stopped it.
    #[inline(always)]
    fn find(
        &mut self,
        text: &[u8],
        start: usize,
        blocks: usize,
        avx2: Option<Avx2>,
        marks: &mut [u16],
    ) -> (usize, bool) {
        let mut count = 0;
        for base in (0..blocks).map(|block| block * WIDTH) {
            let Some((before, block)) = Block::with_previous(text, start + base, avx2) else {
                return (count, true);
            };
            let (found, stops) = self.classify(before, block);
            let mut found = found & below_lowest_bit(stops);
            let total = count + found.count_ones() as usize;
            while count < total {
                for mark in &mut marks[count..count + MARKS_AT_ONCE] {
                    *mark = (base as u32 + found.trailing_zeros()) as u16;
                    found = without_lowest_bit(found);
                }
                count += MARKS_AT_ONCE;
            }
            count = total;
            if stops != 0 {
                return (count, true);
            }
        }
        (count, false)
    }

    /// The block's marks, and the bytes that the lane must stop before.
    #[inline(always)]
    fn classify(&mut self, before: Block, block: Block) -> (u64, u64) {
        let Comments { inside, closes, unusual } = self.comments.find(block);
        let (dots, digits) = (block.equal(b'.'), ask!(digits, block));
        let words = !(ask!(spaces, block) | dots | inside | closes);
        let starts = words & !following(words, &mut self.in_word);
        let undotted = self.numbers.ends(starts, digits) & !dots;
        let stops = undotted | ask!(game_may_start, before, block) | unusual | ask!(signs, block) & words;
        (starts & !digits | closes, stops)
    }
}

/// A tab ends a word without starting another here, so it must stop the lane too.
#[inline(always)]
fn signs(bytes: Half) -> u32 {
    bytes.between(b'$', b')') | bytes.at_most(0x1F)
}

struct MarkReader<'a> {
    text: &'a [u8],
    /// Where the last token ends.
    end: usize,
}

impl MarkReader<'_> {
    /// Reads what stands at each of the `marks`, which count from `base`, and tells whether the lane may go on.
    #[inline(always)]
    fn take_all(&mut self, base: usize, mut marks: &[u16], tokens: &mut Vec<Token>) -> bool {
        loop {
            tokens.reserve(marks.len());
            let mut taken = 0;
            // Unlike `push`, this keeps the length out of memory.
            for (&mark, slot) in marks.iter().zip(tokens.spare_capacity_mut()) {
                let Some(token) = self.take(base + usize::from(mark)) else { break };
                slot.write(token);
                taken += 1;
            }
            // SAFETY: that many of the spare slots have just been written.
            unsafe { tokens.set_len(tokens.len() + taken) };
            let [mark, rest @ ..] = &marks[taken..] else { return true };
            let Some(end) = take_unusual_move(self.text, base + usize::from(*mark), tokens) else {
                return false;
            };
            (self.end, marks) = (end, rest);
        }
    }

    /// An ordinary move, or the comment that ends at `at`.
    #[inline(always)]
    fn take(&mut self, at: usize) -> Option<Token> {
        let word = word_at(self.text, at)?;
        if word as u8 == b'}' {
            let open = self.end + usize::from(self.text[self.end] != b'{');
            // Anything more before the comment may be a move number that no move follows.
            if self.text[open] != b'{' {
                return None;
            }
            self.end = at + 1;
            return Some(token(TokenKind::Comment(CommentStyle::Verbatim), open + 1, at));
        }
        let length = length_to_space(word);
        let pattern = quick_san::parse_san(word, length)?;
        self.end = at + length;
        Some(token(TokenKind::Move(pattern), at, at + length))
    }
}

/// Takes castling, a promotion, or a move with `!` or `?` attached, and gives its end.
#[inline(never)]
fn take_unusual_move(text: &[u8], at: usize, tokens: &mut Vec<Token>) -> Option<usize> {
    let word = &text[at..at + length_to_space(word_at(text, at)?)];
    let (pattern, length) = annotated_move(word)?;
    tokens.push(token(TokenKind::Move(pattern), at, at + length));
    if length < word.len() {
        tokens.push(token(TokenKind::Annotation, at + length, at + word.len()));
    }
    Some(at + word.len())
}

/// The move in SAN that the word is, and its length without any `!` or `?`.
#[inline(always)]
pub(super) fn annotated_move(word: &[u8]) -> Option<(MovePattern, usize)> {
    let san = match word {
        [san @ .., b'!' | b'?', b'!' | b'?'] | [san @ .., b'!' | b'?'] => san,
        san => san,
    };
    let pattern = spelling::parse_san(san)?;
    (pattern.mover != Mover::Pass && pattern.mover != Mover::Drop && word.len() < 8)
        .then_some((pattern, san.len()))
}

#[inline(always)]
fn token(kind: TokenKind, start: usize, end: usize) -> Token {
    Token { kind, span: Span::new(start, end) }
}

/// The eight bytes from `at`, with the first in the lowest place.
#[inline(always)]
fn word_at(text: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*text.get(at..)?.first_chunk()?))
}

/// How many bytes come before the first space or control character: 8 if there is none.
#[inline(always)]
fn length_to_space(word: u64) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    (word.wrapping_sub(ONES * 0x21) & !word & (ONES * 0x80)).trailing_zeros() as usize / 8
}
