//! Counting the ends of lines: LF, CRLF or CR.

use super::block::{Block, Half, WIDTH, ask};
use crate::cpu::{Avx2, Cpu};

#[inline]
pub fn count(text: &[u8], cpu: Cpu) -> u64 {
    if !cpu.accelerates() || text.len() <= WIDTH {
        let ends_line = |&at: &usize| text[at] == b'\r' || text[at] == b'\n' && !text[..at].ends_with(b"\r");
        return (0..text.len()).filter(ends_line).count() as u64;
    }
    tuned!(cpu, |avx2| count_in_blocks(text, avx2))
}

/// The text must be longer than a block.
#[inline(always)]
fn count_in_blocks(text: &[u8], avx2: Option<Avx2>) -> u64 {
    let (blocks, rest) = text[1..].as_chunks();
    let mut total = u64::from(matches!(text[0], b'\n' | b'\r'));
    for (before, bytes) in text.as_chunks().0.iter().zip(blocks) {
        total += u64::from(ask!(ends, Block::new(before, avx2), Block::new(bytes, avx2)).count_ones());
    }
    // The last block overlaps the one before it.
    let (before, last) =
        Block::with_previous(text, text.len() - WIDTH, avx2).expect("a byte precedes the block");
    total + u64::from((ask!(ends, before, last) & !(u64::MAX >> rest.len())).count_ones())
}

#[inline(always)]
fn ends(before: Half, bytes: Half) -> u32 {
    bytes.equal(b'\r') | bytes.equal(b'\n') & !before.equal(b'\r')
}
