//! The walk of one subtree.

use crate::cancel::Cancel;
use crate::cpu::Cpu;
use crate::rules::Position;

pub fn count(position: &Position, depth: u32, cpu: Cpu, cancel: &Cancel) -> u64 {
    match depth {
        0 => 1,
        1 => cpu.run(|| position.count_moves().into()),
        _ if cancel.is_requested() => 0,
        _ => {
            position.legal_moves().iter().map(|&mv| count(&position.after(mv), depth - 1, cpu, cancel)).sum()
        }
    }
}
