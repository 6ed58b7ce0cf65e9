//! An accelerator for `tags`: tags as nearly every program writes them, each on its own line.

use super::Scanner;
use super::block::{Block, Half, WIDTH, ask};
use super::sections::ROSTER_BITS;
use crate::bits::without_lowest_bit;
use crate::cpu::Avx2;
use crate::pgn::outline::name_bit;
use crate::pgn::{Span, Tag};

/// A block, and room to see what follows a quote at its end.
const WINDOW: usize = WIDTH + 8;

impl Scanner<'_> {
    /// Reads plain tags on consecutive lines, from the `[` at `start`, and tells whether there were any.
    #[inline(always)]
    pub(super) fn plain_tags(&mut self, start: usize, avx2: Option<Avx2>) -> bool {
        let (text, tags) = (self.source.text, &mut self.outline.tags);
        let (known, mut open, mut names) = (tags.len(), start, self.outline.name_bits);
        while let Some(bytes) = text.get(open..).and_then(<[u8]>::first_chunk)
            && let Some((name_end, value_end)) = plain_part(bytes, avx2)
        {
            let (bit, ending) = (name_bit(text[open + 1], name_end - 1), &bytes[value_end..]);
            if names & bit & ROSTER_BITS != 0 || !ending.starts_with(b"\"]") || ending[2] == b']' {
                break;
            }
            let name = Span::new(open + 1, open + name_end);
            tags.push(Tag { name, value: Span::new(open + name_end + 2, open + value_end), verbatim: true });
            names |= bit;
            if ending[1..].starts_with(b"]\r\n[") {
                open += value_end + 4;
            } else if ending.starts_with(b"\"]\n[") {
                open += value_end + 3;
            } else {
                break;
            }
        }
        let Some(last) = tags[known..].last() else { return false };
        let end = last.value.range().end + 2;
        self.outline.name_bits = names;
        self.consume(end);
        true
    }
}

/// For bytes that start as `[Name "value` does: where the name ends, and where the value's plain text does.
#[inline(always)]
fn plain_part(bytes: &[u8; WINDOW], avx2: Option<Avx2>) -> Option<(usize, usize)> {
    let block = Block::new(bytes.first_chunk()?, avx2);
    let name_end = (!block.low.letters() & !1).trailing_zeros() as usize;
    // After such a name, the first of these is the opening quote.
    let value_end = without_lowest_bit(ask!(ends_plain_text, block)).trailing_zeros() as usize;
    (name_end > 1 && bytes[name_end..].starts_with(b" \"") && value_end < WIDTH)
        .then_some((name_end, value_end))
}

#[inline(always)]
fn ends_plain_text(bytes: Half) -> u32 {
    bytes.equal(b'"') | bytes.equal(b'\\') | bytes.at_most(b'\r')
}
