//! Which games are wanted.

mod ending;
mod identity;
mod position;
mod tags;

use std::ops::{ControlFlow, RangeInclusive};

pub use ending::Ending;
pub use identity::{Fingerprint, Trait};
pub use position::{Material, PositionTest, Target};
pub use tags::{Name, TagCriterion};

use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, Ply};
use crate::rules::Position;

/// A game must meet every criterion.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub tags: Vec<TagCriterion>,
    pub plies: Option<RangeInclusive<usize>>,
    /// Each must hold somewhere on the main line.
    pub positions: Vec<PositionTest>,
    /// One of these must hold, if there are any.
    pub endings: Vec<Ending>,
    /// What makes two games the same. With none, every game is its own.
    pub unique_by: Vec<Trait>,
    pub limit: Option<u64>,
}

impl Query {
    #[inline]
    pub fn accepts_tags(&self, game: &Game) -> bool {
        self.tags.iter().all(|criterion| criterion.accepts(game))
    }

    pub fn needs_moves(&self) -> bool {
        self.plies.is_some()
            || !self.positions.is_empty()
            || !self.endings.is_empty()
            || self.unique_by.contains(&Trait::Moves)
    }

    /// Whether a game may be left out from between two others.
    pub fn is_selective(&self) -> bool {
        !self.tags.is_empty() || self.needs_moves() || !self.unique_by.is_empty()
    }

    /// Replays every line, so that a bad game is found whether or not it matches.
    pub fn accepts_moves(&self, game: &Game, cpu: Cpu) -> Result<bool, Fault> {
        if self.positions.is_empty() || game.has_variations() {
            game.validate(cpu)?;
        }
        let mut reaches_all = true;
        for test in &self.positions {
            reaches_all = reaches_all && reaches(game, test, cpu)?;
        }
        Ok(reaches_all
            && self.plies.as_ref().is_none_or(|plies| plies.contains(&game.main_line().count()))
            && (self.endings.is_empty() || ending::is_one_of(game, &self.endings, cpu)?))
    }

    /// `None` when duplicates are welcome.
    pub fn fingerprint(&self, game: &Game, cpu: Cpu) -> Result<Option<Fingerprint>, Fault> {
        (!self.unique_by.is_empty()).then(|| Fingerprint::of(game, &self.unique_by, cpu)).transpose()
    }
}

/// Goes on to the end after a match, which checks the main line.
fn reaches(game: &Game, test: &PositionTest, cpu: Cpu) -> Result<bool, Fault> {
    let mut reached = test.accepts(&game.starting_position()?);
    each_ply(
        game,
        cpu,
        #[inline(always)]
        |ply| reached = reached || test.accepts(ply.after),
    )?;
    Ok(reached)
}

/// Replays the whole main line in code for this CPU, and gives its last position.
#[inline(always)]
fn each_ply(game: &Game, cpu: Cpu, mut visit: impl FnMut(Ply)) -> Result<Position, Fault> {
    cpu.run(
        #[inline(always)]
        || {
            game.replay(
                #[inline(always)]
                |ply| {
                    visit(ply);
                    ControlFlow::Continue(())
                },
            )
        },
    )
}
