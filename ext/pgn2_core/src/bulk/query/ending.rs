//! Choosing games by how they stand in their last position.

use super::each_ply;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game};
pub use crate::rules::endings::Ending;
use crate::rules::endings::Standing;

pub(super) fn is_one_of(game: &Game, endings: &[Ending], cpu: Cpu) -> Result<bool, Fault> {
    let last = each_ply(game, cpu, |_| {})?;
    let mut occurrences = 1;
    if last.repetition_window() > 0 {
        each_ply(game, cpu, |ply| occurrences += usize::from(ply.before.repeats(&last)))?;
    }
    let standing = Standing::new(&last, occurrences);
    Ok(endings.iter().any(|&ending| standing.holds(ending)))
}
