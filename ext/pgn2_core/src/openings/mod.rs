//! Opening names: Lichess's table of named positions, as the crate `esca` carries it.

use std::ops::ControlFlow;

use crate::cpu::Cpu;
use crate::pgn::{Fault, Game};
use crate::rules::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub eco: &'static str,
    /// Such as `Sicilian Defense: Najdorf Variation`.
    pub name: &'static str,
}

impl Opening {
    pub fn family(&self) -> &'static str {
        self.name.split_once(':').map_or(self.name, |(family, _)| family)
    }
}

/// The name of this very position. Chess960 has none.
#[inline(always)]
pub fn of(position: &Position) -> Option<Opening> {
    if position.chess960 { None } else { look_up(position) }
}

/// The name of the last named position of the main line, by any move order.
pub fn of_game(game: &Game, cpu: Cpu) -> Result<Option<Opening>, Fault> {
    let mut last = game.starting_position().ok().and_then(|start| of(&start));
    cpu.run(|| {
        game.each_ply(|ply| {
            last = of(ply.after).or(last);
            ControlFlow::Continue(())
        })
    })?;
    Ok(last)
}

fn look_up(position: &Position) -> Option<Opening> {
    let found = esca::openings::lookup(&esca::Position::from_fen(&position.fen()).ok()?)?;
    Some(Opening { eco: found.eco, name: found.name })
}
