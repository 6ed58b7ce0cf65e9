//! Opening names: Lichess's table of named positions, as the crate `esca` carries it.

mod index;

use std::ops::ControlFlow;

use crate::cpu::Cpu;
use crate::pgn::{Fault, Game};
use crate::rules::Position;
use crate::variants::PositionRef;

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

/// Each name once. `esca` cannot list them, so `tests/core/openings.rs` writes and checks this file.
pub fn names() -> impl Iterator<Item = &'static str> {
    include_str!("names.txt").lines()
}

/// The name of this very position. Chess960 has none.
#[inline(always)]
pub fn of<'a>(position: impl Into<PositionRef<'a>>) -> Option<Opening> {
    of_with(position, Cpu::detect())
}

#[inline(always)]
pub fn of_with<'a>(position: impl Into<PositionRef<'a>>, cpu: Cpu) -> Option<Opening> {
    let position = position.into().standard()?;
    if cpu.accelerates() { index::find(position) } else { look_up(position) }
}

/// Quick to ask, and false for nearly every position that has no name.
#[inline(always)]
pub fn may_be_named<'a>(position: impl Into<PositionRef<'a>>, cpu: Cpu) -> bool {
    position.into().standard().is_some_and(|position| !cpu.accelerates() || index::may_be_named(position))
}

/// The name of the last named position of the main line, by any move order.
/// It may stop early, and so miss an illegal move that lies past every name.
pub fn of_game(game: &Game, cpu: Cpu) -> Result<Option<Opening>, Fault> {
    let (opening, replayed) = search(game, cpu);
    replayed.map(|()| opening)
}

/// [`of_game`] for a game that need not be legal: the name as far as it can be played.
pub fn of_legal_part(game: &Game, cpu: Cpu) -> Option<Opening> {
    search(game, cpu).0
}

fn search(game: &Game, cpu: Cpu) -> (Option<Opening>, Result<(), Fault>) {
    let mut last = game.starting_position().ok().and_then(|start| of_with(&start, cpu));
    let replayed = cpu.run(
        #[inline(always)]
        || {
            game.each_ply(
                #[inline(always)]
                |ply| {
                    if cpu.accelerates() && ply.after.standard().is_none_or(index::is_past_every_name) {
                        return ControlFlow::Break(());
                    }
                    last = of_with(ply.after, cpu).or(last);
                    ControlFlow::Continue(())
                },
            )
        },
    );
    (last, replayed)
}

fn look_up(position: &Position) -> Option<Opening> {
    if position.chess960 {
        return None;
    }
    let found = esca::openings::lookup(&esca::Position::from_fen(&position.fen()).ok()?)?;
    Some(Opening { eco: found.eco, name: found.name })
}
