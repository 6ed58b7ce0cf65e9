//! Counting the ends of lines: LF, CRLF or CR.

use super::block::{Block, WIDTH, following};
use crate::cpu::{Avx2, Cpu};

pub fn count(text: &[u8], cpu: Cpu) -> u64 {
    if !cpu.accelerates() {
        let ends_line = |&at: &usize| text[at] == b'\r' || text[at] == b'\n' && !text[..at].ends_with(b"\r");
        return (0..text.len()).filter(ends_line).count() as u64;
    }
    tuned!(cpu, |avx2| count_with(text, avx2))
}

#[inline(always)]
fn count_with(text: &[u8], avx2: Option<Avx2>) -> u64 {
    let (mut total, mut after_return) = (0, 0);
    let (blocks, rest) = text.as_chunks();
    for bytes in blocks {
        total += count_in(Block::new(bytes, avx2), 0, &mut after_return);
    }
    match text.last_chunk() {
        _ if rest.is_empty() => total,
        Some(bytes) => total + count_in(Block::new(bytes, avx2), WIDTH - rest.len(), &mut after_return),
        None => {
            let mut padded = [0; WIDTH];
            padded[..rest.len()].copy_from_slice(rest);
            count_in(Block::new(&padded, avx2), 0, &mut after_return)
        }
    }
}

/// Leaves out the first `skipped` bytes.
#[inline(always)]
fn count_in(block: Block, skipped: usize, after_return: &mut u64) -> u64 {
    let (feeds, returns) = (block.equal(b'\n') >> skipped, block.equal(b'\r') >> skipped);
    u64::from((returns | feeds & !following(returns, after_return)).count_ones())
}
