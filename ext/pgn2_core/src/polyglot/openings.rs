//! The output that takes the opening moves from each game.

use std::ops::ControlFlow;

use super::key::{change, key};
use super::{PlayedMove, Record};
use crate::bulk::Output;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, GameResult, Ply};
use crate::rules::PASS;

pub struct Openings {
    /// At least 1.
    pub max_ply: usize,
    pub cpu: Cpu,
}

impl Output for Openings {
    type Item = Vec<PlayedMove>;

    fn take(&self, game: &Game, _: &mut Vec<u8>) -> Result<Vec<PlayedMove>, Fault> {
        let points = match game.result() {
            GameResult::WhiteWins => [2, 0],
            GameResult::BlackWins => [0, 2],
            GameResult::Draw | GameResult::Unknown => [1, 1],
        };
        let mut played_moves = Vec::with_capacity(self.max_ply.min(game.tokens().len()));
        let mut next_key = None;
        let note = |Ply { before, after, mv, .. }: Ply| {
            // What follows a null move was never played.
            let mv = mv.on_board();
            let Some((before, after)) = before.standard().zip(after.standard()).filter(|_| mv != PASS) else {
                return ControlFlow::Break(());
            };
            let key = next_key.unwrap_or_else(|| key(before));
            next_key = Some(key ^ change(before, after));
            played_moves.push(PlayedMove {
                key,
                code: Record::code_of(mv),
                points: points[before.turn.index()],
            });
            if played_moves.len() < self.max_ply { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let replayed = self.cpu.run(
            #[inline(always)]
            || game.each_ply(note),
        );
        replayed.map(|()| played_moves)
    }
}
