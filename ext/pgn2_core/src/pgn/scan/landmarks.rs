//! What the accelerators find alike in a block: comments, move numbers, and the places where a game may start.

use super::block::{Block, Half, ask, spread};

#[inline(always)]
fn line_ends(bytes: Half) -> u32 {
    bytes.equal(b'\n') | bytes.equal(b'\r')
}

#[inline(always)]
pub fn spaces(bytes: Half) -> u32 {
    bytes.equal(b' ') | line_ends(bytes)
}

#[inline(always)]
pub fn digits(bytes: Half) -> u32 {
    bytes.between(b'0', b'9')
}

/// Without a tag or a label to show it, a game can start only after a blank line.
/// That is taken broadly here, as any line that starts with whitespace.
#[inline(always)]
pub fn game_may_start(before: Half, bytes: Half) -> u32 {
    line_ends(before) & (bytes.equal(b'\r') | bytes.equal(b' ')) | before.equal(b'\n') & bytes.equal(b'\n')
}

#[inline(always)]
fn doubtful_in_comment(bytes: Half) -> u32 {
    line_ends(bytes) | bytes.equal(b'\\') | bytes.equal(b'"')
}

/// Follows the move numbers from one block to the next.
#[derive(Default)]
pub struct Numbers {
    is_open: bool,
}

impl Numbers {
    /// The byte after the digits that a word starts with. Adding their first bit carries to there.
    #[inline(always)]
    pub fn ends(&mut self, starts: u64, digits: u64) -> u64 {
        let (sums, is_open) = digits.overflowing_add(starts & digits | u64::from(self.is_open));
        self.is_open = is_open;
        sums & !digits
    }
}

/// Follows the comments from one block to the next.
#[derive(Default)]
pub struct CommentFinder {
    /// All ones while a comment is open.
    pub in_comment: u64,
}

#[derive(Default)]
pub struct Comments {
    /// From each `{` up to its `}`.
    pub inside: u64,
    pub closes: u64,
    /// What only the plain code can judge: a brace out of turn, an escape, a quoted tag or a line's end.
    pub unusual: u64,
}

impl CommentFinder {
    /// Nothing if no comment is open or opens in the block, though it may hold a stray `}`.
    #[inline(always)]
    pub fn find(&mut self, block: Block) -> Comments {
        let opens = block.equal(b'{');
        if opens | self.in_comment == 0 {
            return Comments::default();
        }
        let closes = block.equal(b'}');
        let inside = spread(opens | closes) ^ self.in_comment;
        self.in_comment = ((inside as i64) >> 63) as u64;
        Comments {
            inside,
            closes,
            unusual: opens & !inside | (closes | ask!(doubtful_in_comment, block)) & inside,
        }
    }
}
