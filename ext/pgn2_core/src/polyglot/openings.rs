//! The job that takes the opening moves from each game.

use std::ops::ControlFlow;

use super::key::{change, key};
use super::{PlayedMove, Record};
use crate::bulk::Job;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, GameResult, Ply};
use crate::rules::PASS;

pub struct Openings {
    /// At least 1.
    pub max_ply: usize,
    /// Replay every line to its end, rather than only the moves that are taken.
    pub validate: bool,
    pub cpu: Cpu,
}

impl Job for Openings {
    type Output = Vec<PlayedMove>;

    fn visit(&self, game: &Game, played_moves: &mut Vec<PlayedMove>) -> Result<(), Fault> {
        if self.validate {
            game.validate(self.cpu)?;
        }
        let points = match game.result() {
            GameResult::WhiteWins => [2, 0],
            GameResult::BlackWins => [0, 2],
            GameResult::Draw | GameResult::Unknown => [1, 1],
        };
        let earlier = played_moves.len();
        let mut next_key = None;
        let note = |Ply { before, after, mv, .. }: Ply| {
            // What follows a null move was never played.
            if mv == PASS {
                return ControlFlow::Break(());
            }
            let key = next_key.unwrap_or_else(|| key(before));
            next_key = Some(key ^ change(before, after));
            played_moves.push(PlayedMove {
                key,
                code: Record::code_of(mv),
                points: points[before.turn.index()],
            });
            if played_moves.len() - earlier < self.max_ply {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let replayed = self.cpu.run(
            #[inline(always)]
            || game.replay(note),
        );
        replayed.map(drop).inspect_err(|_| played_moves.truncate(earlier))
    }
}
