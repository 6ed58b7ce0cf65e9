//! The job that takes the opening moves from each game.

use std::ops::ControlFlow;

use super::{Record, Sighting, key};
use crate::bulk::Job;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, GameResult, Ply};
use crate::rules::PASS;

pub struct Openings {
    pub max_ply: usize,
    pub cpu: Cpu,
}

impl Job for Openings {
    type Output = Vec<Sighting>;

    /// Replays the whole main line, because an illegal move late in a game may be a misprint in its opening.
    fn visit(&self, game: &Game, sightings: &mut Vec<Sighting>) -> Result<(), Fault> {
        let points = match game.result() {
            GameResult::WhiteWins => [2, 0],
            GameResult::BlackWins => [0, 2],
            GameResult::Draw | GameResult::Unknown => [1, 1],
        };
        let (earlier, mut wanted) = (sightings.len(), self.max_ply);
        let note = |Ply { before, mv, .. }: Ply| {
            // What follows a null move was never played.
            if mv == PASS {
                wanted = 0;
            } else if wanted > 0 {
                wanted -= 1;
                let points = points[before.turn.index()];
                sightings.push(Sighting { key: key(before), code: Record::code_of(mv), points });
            }
            ControlFlow::Continue(())
        };
        let replayed = self.cpu.run(
            #[inline(always)]
            || game.replay(note),
        );
        replayed.map(drop).inspect_err(|_| sightings.truncate(earlier))
    }
}
