//! An accelerator for `movetext`: seeing that every word is SAN or a move number, without making tokens.
//!
//! Each step of an ordinary move's grammar is taken for a whole block at once, with a bit for each byte that gets so far.

use std::ops::Range;

use super::block::{Block, ByteSet, Half, WIDTH, ask, following};
use super::landmarks::{CommentFinder, Comments, Numbers, digits, spaces};
use super::lane::annotated_move;
use crate::bits::without_lowest_bit;
use crate::cpu::{Avx2, Cpu};
use crate::pgn::translation::shows_english;

const PIECES: ByteSet = ByteSet::new(&[*b"BB", *b"KK", *b"NN", *b"QR"]);

/// Whether the movetext that a skim passed over is sure to read as English, and without a fault.
pub fn is_sound(text: &[u8], movetext: Range<usize>, cpu: Cpu) -> bool {
    tuned!(cpu, |avx2| proofread(text, movetext, avx2))
}

#[inline(always)]
fn proofread(text: &[u8], movetext: Range<usize>, avx2: Option<Avx2>) -> bool {
    let (mut grammar, mut base) = (Grammar::default(), movetext.start);
    while base < movetext.end {
        let Some(bytes) = text[base..].first_chunk() else { return false };
        let within = u64::MAX >> (base + WIDTH).saturating_sub(movetext.end);
        let (mut odd_ends, doubts) = grammar.read(Block::new(bytes, avx2), within);
        if doubts != 0 {
            return false;
        }
        while odd_ends != 0 {
            if !ends_with_move(&text[movetext.start..base + odd_ends.trailing_zeros() as usize]) {
                return false;
            }
            odd_ends = without_lowest_bit(odd_ends);
        }
        base += WIDTH;
    }
    grammar.shows_english()
}

#[inline(never)]
fn ends_with_move(text: &[u8]) -> bool {
    let start = text.iter().rposition(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'.'));
    annotated_move(&text[start.map_or(0, |separator| separator + 1)..]).is_some()
}

/// What one block's last byte means for the next block's first.
#[derive(Default)]
struct Grammar {
    comments: CommentFinder,
    numbers: Numbers,
    carries: Carries,
    /// Whether a move has started with `N`, with `B` and with `Q`.
    letters: [bool; 3],
}

/// Each is 1 if that byte was such a part of a word.
#[derive(Default)]
struct Carries {
    word: u64,
    piece: u64,
    origin: u64,
    first_file: u64,
    capture: u64,
    later_file: u64,
    target: u64,
    check: u64,
}

impl Grammar {
    /// Of the bytes `within`: those that follow a word other than an ordinary move, and those that only the plain
    /// code can judge.
    #[inline(always)]
    fn read(&mut self, block: Block, within: u64) -> (u64, u64) {
        let Comments { inside, closes, unusual } = self.comments.find(block);
        let (spaces, digits) = (ask!(spaces, block), ask!(digits, block));
        let (dots, files, ranks) = (block.equal(b'.'), ask!(files, block), ask!(ranks, block));
        let words = !(spaces | dots | inside | closes);
        let after_words = following(words, &mut self.carries.word);
        let starts = words & !after_words;

        let pieces = starts & !ask!(not_pieces, block);
        if !self.shows_english() {
            for (is_seen, letter) in self.letters.iter_mut().zip(*b"NBQ") {
                *is_seen |= pieces & within & block.equal(letter) != 0;
            }
        }
        let Carries { piece, origin, first_file, capture, later_file, target, check, .. } = &mut self.carries;
        let hints = following(pieces, piece) & (files | ranks);
        let after_origins = following(pieces | hints, origin);
        let first_files = starts & files;
        let after_first_files = following(first_files, first_file);
        let after_captures = following((after_origins | after_first_files) & block.equal(b'x'), capture);
        let later_files = (after_origins | after_captures) & files;
        let targets = (after_first_files | following(later_files, later_file)) & ranks;
        let after_targets = following(targets, target);
        let after_checks = following(after_targets & ask!(checks, block), check);

        let after_numbers = self.numbers.ends(starts, digits);
        let ends = after_words & !words & !after_numbers;
        let doubts = unusual | after_numbers & !dots | ends & !spaces;
        (ends & !(after_targets | after_checks) & within, doubts & within)
    }

    #[inline(always)]
    fn shows_english(&self) -> bool {
        let [knight, bishop, queen] = self.letters;
        shows_english(knight, bishop, queen)
    }
}

#[inline(always)]
fn files(bytes: Half) -> u32 {
    bytes.between(b'a', b'h')
}

#[inline(always)]
fn ranks(bytes: Half) -> u32 {
    bytes.between(b'1', b'8')
}

#[inline(always)]
fn not_pieces(bytes: Half) -> u32 {
    bytes.outside(&PIECES)
}

#[inline(always)]
fn checks(bytes: Half) -> u32 {
    bytes.equal(b'+') | bytes.equal(b'#')
}
