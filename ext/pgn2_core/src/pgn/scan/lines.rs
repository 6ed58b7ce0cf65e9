//! Counting the ends of lines: LF, CRLF or CR.

use super::block::{Block, WIDTH, following};
use crate::cpu::Cpu;

pub fn count(text: &[u8], cpu: Cpu) -> u64 {
    tuned!(cpu, |vectors| count_with(text, vectors))
}

#[inline(always)]
fn count_with(text: &[u8], vectors: bool) -> u64 {
    let (mut total, mut after_return) = (0, 0);
    let (blocks, rest) = text.as_chunks();
    for bytes in blocks {
        total += count_in(Block::new(bytes, vectors), 0, &mut after_return);
    }
    match text.last_chunk() {
        _ if rest.is_empty() => total,
        Some(bytes) => total + count_in(Block::new(bytes, vectors), WIDTH - rest.len(), &mut after_return),
        None => {
            let mut padded = [0; WIDTH];
            padded[..rest.len()].copy_from_slice(rest);
            count_in(Block::new(&padded, vectors), 0, &mut after_return)
        }
    }
}

/// Leaves out the first `skipped` bytes.
#[inline(always)]
fn count_in(block: Block, skipped: usize, after_return: &mut u64) -> u64 {
    let (feeds, returns) = (block.equal(b'\n') >> skipped, block.equal(b'\r') >> skipped);
    u64::from((returns | feeds & !following(returns, after_return)).count_ones())
}
