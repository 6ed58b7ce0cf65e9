//! Syzygy tablebases: ranking the root's moves, and ending lines that reach a table.
//!
//! A table that is missing or damaged is no error here: the search does without it.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::Game;
use super::root::Candidate;
use super::score::{DRAW, Score, TABLEBASE_WIN};
use super::worker::Worker;
use crate::rules::{Move, Position};
use crate::syzygy::{Tablebase, Wdl};

/// More than any distance to zeroing.
const RANKS_PER_RESULT: i32 = 10_000;

/// Puts the moves with the best result first. Returns whether it also knew their distances to a capture or
/// pawn move, in which case any move of the first rank makes progress.
pub fn rank_moves(tables: &Tablebase, game: &Game, candidates: &mut [Candidate]) -> bool {
    let position = game.position();
    let Some(Ok(result)) = tables.covers(position).then(|| tables.wdl(position)) else { return false };
    let ranked = tables.ranked_moves(position).unwrap_or_default();
    for candidate in candidates.iter_mut() {
        let (wdl, dtz) = match ranked.iter().find(|ranked| ranked.mv == candidate.mv()) {
            _ if draws(game, candidate.mv()) => (Some(Wdl::Draw), 0),
            Some(ranked) => (Some(ranked.wdl), ranked.dtz),
            None => (tables.wdl(&position.after(candidate.mv())).ok().map(|wdl| -wdl), 0),
        };
        candidate.rank = wdl.unwrap_or(result) as i32 * RANKS_PER_RESULT - dtz;
        candidate.tablebase_score = wdl.map(|wdl| score(wdl, 1));
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.rank));
    !ranked.is_empty()
}

/// The tables know nothing of repetitions.
fn draws(game: &Game, mv: Move) -> bool {
    let mut game = game.clone();
    game.play(mv);
    game.is_drawn()
}

fn score(wdl: Wdl, ply: usize) -> Score {
    match wdl {
        Wdl::Win => TABLEBASE_WIN - ply as Score,
        Wdl::Loss => ply as Score - TABLEBASE_WIN,
        Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => DRAW,
    }
}

impl Worker<'_> {
    /// The tables' results hold only just after a capture or pawn move.
    #[inline(always)]
    pub fn probe(&self, position: &Position, ply: usize) -> Option<Score> {
        let tables = self.job.tables.filter(|tables| position.halfmove == 0 && tables.covers(position))?;
        let wdl = tables.wdl(position).ok().filter(|_| !position.is_checkmate())?;
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        Some(score(wdl, ply))
    }
}
