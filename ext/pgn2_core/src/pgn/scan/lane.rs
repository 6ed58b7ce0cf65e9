//! The fast lane: numbered SAN and simple comments, a block at a time.
//!
//! It takes only what `movetext` would read the same way, and stops after the last such token.

use super::Scanner;
use super::block::{Block, WIDTH};
use crate::pgn::{CommentStyle, Span, Token, TokenKind};
use crate::rules::{Mover, quick, spelling};

/// A block, and room to load eight bytes from its last word.
const WINDOW: usize = WIDTH + 8;

impl Scanner<'_> {
    #[inline(always)]
    pub(super) fn fast_lane(&mut self, vectors: bool) {
        let (text, tokens) = (self.source.text, &mut self.outline.tokens);
        let (mut at, known) = (self.at, tokens.len());
        while let Some(window) = text[at..].first_chunk() {
            let (taken, may_go_on) = take_block(window, at, vectors, tokens);
            at += taken;
            if !may_go_on {
                break;
            }
        }
        if tokens.len() > known {
            if tokens[known..].iter().any(|token| matches!(token.kind, TokenKind::Move(_))) {
                self.move_number = None;
            }
            self.consume(at);
        }
    }
}

/// Appends the plain tokens of the block at `base`. Gives where the last one ends, and whether to go on.
#[inline(always)]
fn take_block(window: &[u8; WINDOW], base: usize, vectors: bool, tokens: &mut Vec<Token>) -> (usize, bool) {
    let Some(bytes) = window.first_chunk() else { return (0, false) };
    let block = Block::new(bytes, vectors);
    let (dots, digits, opens) = (block.equal(b'.'), block.between(b'0', b'9'), block.equal(b'{'));
    let line_ends = block.equal(b'\n') | block.equal(b'\r');
    let spaces = block.equal(b' ') | line_ends;
    let separators = spaces | dots;
    let starts = !separators & (separators << 1 | 1);
    // Adding a number's first bit carries to the byte after it, which must be a dot.
    let undotted = digits.wrapping_add(starts & digits) & !digits & !dots;
    // A line that starts with "1." may start another game.
    let stops = undotted | opens | block.equal(b'1') & line_ends << 1 & dots >> 1;
    // A word is whole only if a separator follows it within the block.
    let whole = u64::MAX.checked_shr(separators.leading_zeros()).unwrap_or(0);
    let mut words = starts & !digits & whole & (stops.wrapping_sub(1) & !stops);

    let mut taken = 0;
    while words != 0 {
        let start = words.trailing_zeros() as usize;
        let end = start + (separators >> start).trailing_zeros() as usize;
        let Some(word) = window[start..].first_chunk() else { return (taken, false) };
        let pattern = quick::parse_san(*word, end - start).or_else(|| {
            spelling::parse_san(&window[start..end.min(WIDTH)]).filter(|pattern| pattern.mover != Mover::Pass)
        });
        let Some(pattern) = pattern.filter(|_| spaces >> (end & 63) & 1 == 1) else { return (taken, false) };
        tokens.push(Token { kind: TokenKind::Move(pattern), span: Span::new(base + start, base + end) });
        taken = end;
        words &= words - 1;
    }
    if stops == 0 {
        return (taken, taken > 0);
    }

    let stop = stops & stops.wrapping_neg();
    let after_stop = !(stop | (stop - 1));
    let closes = block.equal(b'}') & after_stop;
    let inside = after_stop & closes.wrapping_sub(1) & !closes;
    let follows_move = window[taken..(taken + 2).min(WINDOW)] == *b" {" || window[taken] == b'{';
    if stop & opens == 0
        || closes == 0
        || !follows_move
        || inside & (opens | line_ends | block.equal(b'\\')) != 0
    {
        return (taken, taken > 0 && stop & opens != 0);
    }
    let (open, close) = (stop.trailing_zeros() as usize, closes.trailing_zeros() as usize);
    let span = Span::new(base + open + 1, base + close);
    tokens.push(Token { kind: TokenKind::Comment(CommentStyle::Verbatim), span });
    (close + 1, true)
}
