//! Choosing games by how they stand in their last position.

use super::each_ply;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game};
use crate::rules::Position;
use crate::rules::endings::{Ending, Standing};

pub(super) fn holds(ending: Ending, game: &Game, last: &Position, cpu: Cpu) -> Result<bool, Fault> {
    let mut occurrences = 1;
    if last.repetition_window() > 0 {
        each_ply(game, cpu, |ply| occurrences += usize::from(ply.before.repeats(last)))?;
    }
    Ok(Standing::new(last, occurrences).holds(ending))
}
