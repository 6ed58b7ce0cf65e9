//! The criteria that need a game's moves.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Expression, PositionTest, ending};
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, Ply};
use crate::rules::Position;
use crate::rules::endings::Ending;

#[derive(Clone, Debug)]
pub enum LineTest {
    Plies(RangeInclusive<u64>),
    /// In any position, the first included.
    Reaches(PositionTest),
    Ends(Ending),
}

/// What one replay of a game has shown.
pub(super) struct Replay<'a> {
    /// `None` for a diagram.
    pub last: Option<Position>,
    unreached: Vec<&'a PositionTest>,
}

impl<'a> Replay<'a> {
    /// Checks every line, so that a bad game is found whether or not it matches.
    #[inline]
    pub fn of(game: &Game, expression: &'a Expression, cpu: Cpu) -> Result<Replay<'a>, Fault> {
        let mut unreached = Vec::new();
        expression.each_leaf(&mut |leaf| {
            if let Expression::MainLine(LineTest::Reaches(test)) = leaf {
                unreached.push(test);
            }
        });
        if unreached.is_empty() || game.is_diagram() {
            return Ok(Replay { last: game.validate(cpu)?, unreached });
        }
        if game.has_variations() {
            game.validate(cpu)?;
        }
        let start = game.starting_position()?;
        unreached.retain(|test| !test.accepts(&start));
        // Nearly every query has one test, which then needs no loop at each ply.
        let last = if let [test] = unreached[..] {
            let mut reached = false;
            let last = each_ply(
                game,
                cpu,
                #[inline(always)]
                |ply| reached = reached || test.accepts(ply.after),
            )?;
            unreached.retain(|_| !reached);
            last
        } else {
            each_ply(game, cpu, |ply| unreached.retain(|test| !test.accepts(ply.after)))?
        };
        Ok(Replay { last: Some(last), unreached })
    }

    pub fn passes(&self, test: &LineTest, game: &Game, cpu: Cpu) -> Result<bool, Fault> {
        Ok(match (test, &self.last) {
            (LineTest::Plies(plies), _) => plies.contains(&(game.plies() as u64)),
            (LineTest::Reaches(test), _) => !self.unreached.iter().any(|&other| std::ptr::eq(other, test)),
            (LineTest::Ends(wanted), Some(last)) => ending::holds(*wanted, game, last, cpu)?,
            (LineTest::Ends(_), None) => false,
        })
    }
}

/// Replays the whole main line in code for this CPU, and gives its last position.
#[inline(always)]
pub(super) fn each_ply(game: &Game, cpu: Cpu, mut visit: impl FnMut(Ply)) -> Result<Position, Fault> {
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
