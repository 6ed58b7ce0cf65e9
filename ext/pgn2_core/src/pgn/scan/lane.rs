//! An accelerator for `movetext`: numbered SAN and simple comments, many blocks at a time.
//!
//! A first pass finds where the words and braces are, with no load that waits on the one before.
//! A second reads them. The lane takes only what `movetext` would read the same way, and stops
//! after the last such token.

use super::Scanner;
use super::block::{Block, WIDTH, following};
use super::landmarks::{Comments, Landmarks};
use crate::bits::{below_lowest_bit, without_lowest_bit};
use crate::cpu::Avx2;
use crate::pgn::{CommentStyle, Span, Token, TokenKind};
use crate::rules::{Mover, quick, spelling};

/// A block, and room to load eight bytes from its last word.
const WINDOW: usize = WIDTH + 8;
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
        let mut reader =
            MarkReader { text, tokens: &mut self.outline.tokens, end: self.at, took_move: false };
        let marks = &mut [0; LONGEST_RUN * WIDTH + MARKS_AT_ONCE];
        let (mut base, mut blocks) = (self.at, FIRST_RUN);
        'runs: loop {
            let (count, is_last_run) = finder.find(&text[base..], blocks, avx2, marks);
            for &mark in &marks[..count] {
                if !reader.take(base + usize::from(mark)) {
                    break 'runs;
                }
            }
            if is_last_run {
                break;
            }
            (base, blocks) = (base + blocks * WIDTH, LONGEST_RUN);
        }
        let MarkReader { end, took_move, .. } = reader;
        if took_move {
            self.move_number = None;
        }
        if end > self.at {
            self.consume(end);
        }
    }
}

/// What one block's last byte means for the next block's first.
#[derive(Default)]
struct MarkFinder {
    landmarks: Landmarks,
    in_word: u64,
    in_number: bool,
}

impl MarkFinder {
    /// Writes the offsets of closing braces, and of words that are not move numbers, up to anything unusual.
    /// Gives how many there are, and whether something stopped it.
    #[inline(always)]
    fn find(&mut self, text: &[u8], blocks: usize, avx2: Option<Avx2>, marks: &mut [u16]) -> (usize, bool) {
        let mut count = 0;
        for base in (0..blocks).map(|block| block * WIDTH) {
            let Some(bytes) = text.get(base..base + WINDOW).and_then(<[u8]>::first_chunk) else {
                return (count, true);
            };
            let (found, stops) = self.classify(Block::new(bytes, avx2));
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
    fn classify(&mut self, block: Block) -> (u64, u64) {
        let lines = self.landmarks.lines(block);
        let Comments { inside, closes, unusual } =
            self.landmarks.comments(block, &lines).unwrap_or(Comments { inside: 0, closes: 0, unusual: 0 });
        let (dots, digits) = (block.equal(b'.'), block.between(b'0', b'9'));
        let words = !(block.equal(b' ') | lines.ends | dots | inside | closes);
        let starts = words & !following(words, &mut self.in_word);
        // Adding a number's first bit carries to the byte after it, which must be a dot.
        let (sums, in_number) = digits.overflowing_add(starts & digits | u64::from(self.in_number));
        self.in_number = in_number;
        let undotted = sums & !digits & !dots;
        // A tab ends a word without starting another here, so it must stop the lane.
        let signs = (block.between(b'$', b')') | block.at_most(0x1F)) & words;
        (starts & !digits | closes, undotted | lines.game_may_start | unusual | signs)
    }
}

struct MarkReader<'a> {
    text: &'a [u8],
    tokens: &'a mut Vec<Token>,
    /// Where the last token ends.
    end: usize,
    took_move: bool,
}

impl MarkReader<'_> {
    /// Reads what stands at a mark, and tells whether the lane may go on.
    #[inline(always)]
    fn take(&mut self, at: usize) -> bool {
        let Some(&word) = self.text[at..].first_chunk::<8>() else { return false };
        match word[0] {
            b'}' => {
                let open = self.end + usize::from(self.text[self.end] != b'{');
                // Anything more before the comment may be a move number that no move follows.
                if self.text[open] != b'{' {
                    return false;
                }
                self.push(TokenKind::Comment(CommentStyle::Verbatim), open + 1, at);
                self.end = at + 1;
                true
            }
            _ => {
                let (word, length) = (u64::from_le_bytes(word), length_to_space(word));
                match quick::parse_san(word, length) {
                    Some(pattern) => self.push(TokenKind::Move(pattern), at, at + length),
                    None if self.take_unusual_move(at, length) => {}
                    None => return false,
                }
                (self.end, self.took_move) = (at + length, true);
                true
            }
        }
    }

    /// Castling, promotion, or a move with `!` or `?` attached.
    #[inline(always)]
    fn take_unusual_move(&mut self, at: usize, length: usize) -> bool {
        let word = &self.text[at..at + length];
        let san = match word {
            [san @ .., b'!' | b'?', b'!' | b'?'] | [san @ .., b'!' | b'?'] => san,
            san => san,
        };
        let pattern = spelling::parse_san(san)
            .filter(|pattern| pattern.mover != Mover::Pass && pattern.mover != Mover::Drop && length < 8);
        let Some(pattern) = pattern else { return false };
        self.push(TokenKind::Move(pattern), at, at + san.len());
        if san.len() < length {
            self.push(TokenKind::Annotation, at + san.len(), at + length);
        }
        true
    }

    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) {
        self.tokens.push(Token { kind, span: Span::new(start, end) });
    }
}

/// How many bytes come before the first space or control character: 8 if there is none.
#[inline(always)]
fn length_to_space(word: [u8; 8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(word);
    (word.wrapping_sub(ONES * 0x21) & !word & (ONES * 0x80)).trailing_zeros() as usize / 8
}
