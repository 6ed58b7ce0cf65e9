//! The job of `pgn2 check`.

use super::Job;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game};

/// Replays every line of every game.
pub struct Check(pub Cpu);

impl Job for Check {
    type Output = ();

    fn visit(&self, game: &Game, _: &mut ()) -> Result<(), Fault> {
        game.validate(self.0)
    }
}
