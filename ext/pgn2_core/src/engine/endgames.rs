//! Solved endings: ranking the root's moves, and ending lines that reach a Syzygy table.
//!
//! A table that is missing or damaged is no error here: the search does without it.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::retrograde::kpk;
use super::retrograde::kqkr::{STEP_TIME, Solver};
use super::root::Candidate;
use super::score::{DRAW, INFINITE, Score, TABLEBASE_WIN};
use super::worker::Worker;
use super::{Budget, Control, Game};
use crate::rules::{Move, Position};
use crate::syzygy::{Tablebase, Wdl};

/// No won king and pawn against king is reported as less.
const LEAST_PAWN_WIN: Score = 600;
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

/// With a queen against a rook, puts the moves that win soonest first. It solves on until it knows them, while there
/// is time.
pub fn rank_queen_moves(
    solver: &mut Option<Solver>,
    game: &Game,
    candidates: &mut [Candidate],
    control: &Control,
    budget: Budget,
) {
    // The search needs the other half, in case the answer is not found yet.
    let has_time = || {
        let after_step = control.elapsed().map(|elapsed| elapsed + STEP_TIME);
        !control.stop.is_requested() && after_step.is_none_or(|time| time < budget.hard / 2)
    };
    if solver.is_none() && !has_time() {
        return;
    }
    let solver = solver.get_or_insert_default();
    let distance = |solver: &Solver, candidate: &Candidate| {
        solver.distance(&game.position().after(candidate.mv())).filter(|_| !draws(game, candidate.mv()))
    };
    let shortest =
        |solver: &Solver| candidates.iter().filter_map(|candidate| distance(solver, candidate)).min();
    while shortest(solver).is_none() && !solver.is_done() && has_time() {
        solver.step();
    }
    let shortest = shortest(solver);
    for candidate in candidates.iter_mut() {
        candidate.rank = i32::from(distance(solver, candidate) == shortest);
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.rank));
}

/// In a won king and pawn against king, puts last the moves that let the win go, and vouches for the others. The
/// search alone can take a repetition in one line for a draw in another, since they share the table.
pub fn rank_pawn_ending_moves(game: &Game, candidates: &mut [Candidate]) {
    let position = game.position();
    let has_pawn = position.board.pawns(position.turn).is_nonempty();
    // Otherwise only the search can tell whether a draw can be claimed on the way.
    let is_certain = position.halfmove < 50 && !game.has_repeated();
    for candidate in candidates.iter_mut() {
        match kpk::is_won(&position.after(candidate.mv())) {
            Some(false) => candidate.rank = -1,
            Some(true) if is_certain && has_pawn => candidate.known_scores = LEAST_PAWN_WIN..=INFINITE,
            Some(true) if is_certain => candidate.known_scores = -INFINITE..=-LEAST_PAWN_WIN,
            _ => {}
        }
        if has_pawn && draws(game, candidate.mv()) {
            (candidate.rank, candidate.known_scores) = (-1, DRAW..=DRAW);
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.rank));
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
