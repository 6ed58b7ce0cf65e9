//! What outlives a search, and the threads that carry one out.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::thread;
use std::time::{Duration, Instant};

use super::endgames::{rank_moves, rank_pawn_ending_moves, rank_queen_moves};
use super::eval::Weights;
use super::retrograde::{kpk, kqkr};
use super::root::Candidate;
use super::score::{DRAW, MATE, Score};
use super::table::{HashMove, Table};
use super::worker::{Job, Memory, Worker};
use super::{Budget, Control, Game, Heuristic, Heuristics, Limits, Tuning};
use crate::cancel::Cancel;
use crate::rules::Move;
use crate::syzygy::Tablebase;

/// Many times what the deepest line needs.
pub(super) const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    /// Empty only when there is no legal move.
    pub moves: Vec<Move>,
}

/// The state of a search after an iteration.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Best first, and never empty.
    pub lines: Vec<Line>,
    pub depth: u32,
    pub deepest_ply: usize,
    pub nodes: u64,
    pub tablebase_hits: u64,
    pub time: Duration,
}

impl Report {
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }
}

pub struct Engine {
    pub threads: usize,
    /// How many of the best moves get a line of their own.
    pub lines: usize,
    /// What a move loses on its way to the clock.
    pub move_overhead: Duration,
    pub tables: Option<Tablebase>,
    /// For `bench/selfplay`, which tests what each heuristic is worth.
    pub without: Heuristics,
    /// Likewise.
    pub tuning: Tuning,
    weights: Arc<Weights>,
    table: Table,
    /// One for each thread.
    memories: Vec<Memory>,
    /// Begun when the ending first arises.
    queen_against_rook: Option<kqkr::Solver>,
}

impl Engine {
    pub fn new(table_megabytes: usize) -> io::Result<Engine> {
        Engine::with_weights(Weights::built_in().map_err(io::Error::other)?, table_megabytes)
    }

    pub fn with_weights(weights: Arc<Weights>, table_megabytes: usize) -> io::Result<Engine> {
        Ok(Engine {
            threads: 1,
            lines: 1,
            move_overhead: Duration::ZERO,
            tables: None,
            without: Heuristics::default(),
            tuning: Tuning::default(),
            weights,
            table: Table::new(table_megabytes)?,
            memories: Vec::new(),
            queen_against_rook: None,
        })
    }

    /// Keeps the old table if there is no memory for the new one.
    pub fn resize_table(&mut self, megabytes: usize) -> io::Result<()> {
        self.table = Table::new(megabytes)?;
        Ok(())
    }

    /// Makes the next search the same as a new engine's.
    pub fn forget(&mut self) {
        self.table.clear();
        self.memories.clear();
    }

    /// Gives `on_report` each iteration's result, and returns the last.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let started = Instant::now();
        let position = game.position();
        let mut moves = position.legal_moves();
        if moves.iter().any(|mv| limits.moves.contains(mv)) {
            moves.retain(|mv| limits.moves.contains(mv));
        }
        if moves.is_empty() {
            let line = Line { score: if position.in_check() { -MATE } else { DRAW }, moves: Vec::new() };
            let report = Report { lines: vec![line], ..Report::default() };
            on_report(&report);
            return report;
        }
        // The search for the last move has usually been here.
        let expected = self.table.get(position.zobrist(), 0).map(|entry| entry.hash_move);
        moves.sort_by_key(|&mv| Some(HashMove::of(mv)) != expected);
        let mut candidates: Vec<_> = moves.into_iter().map(Candidate::new).collect();
        // Once the root's moves are sure to make progress, probing would only hide the mates.
        let tables = self.tables.as_ref().filter(|tables| !rank_moves(tables, game, &mut candidates));
        let root_hits = candidates.iter().filter(|candidate| candidate.tablebase_score.is_some()).count();
        let mut budget = Budget::new(limits, self.move_overhead);
        match () {
            () if root_hits > 0 => {}
            () if kqkr::is_to_be_won(position) => {
                rank_queen_moves(&mut self.queen_against_rook, game, &mut candidates, control, budget);
                budget.soft = budget.soft.saturating_add(started.elapsed()).min(budget.hard);
            }
            () if self.without.contains(Heuristic::ExactPawnEnding) => {}
            () if kpk::is_won(position) == Some(true) => rank_pawn_ending_moves(game, &mut candidates),
            () => {}
        }
        let job = &Job {
            game,
            limits,
            control,
            weights: &self.weights,
            table: &self.table,
            tables,
            without: if limits.depth.is_some() { self.without.and_hasty_ones() } else { self.without },
            tuning: self.tuning,
            budget,
            lines: self.lines,
            started,
            done: Cancel::default(),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(root_hits as u64),
        };
        self.memories.resize_with(self.threads.max(1), Memory::default);
        let (main, others) = self.memories.split_at_mut(1);
        thread::scope(|scope| {
            let _stop_helpers = StopHelpers(&job.done);
            for (number, memory) in (1..).zip(others) {
                let candidates = candidates.clone();
                let assist = move || Worker::new(job, memory).assist(candidates, number);
                if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, assist).is_err() {
                    break;
                }
            }
            Worker::new(job, &mut main[0]).deepen(candidates, on_report)
        })
    }
}

/// Stops the other threads however the main one ends, since the scope waits for them.
struct StopHelpers<'a>(&'a Cancel);

impl Drop for StopHelpers<'_> {
    fn drop(&mut self) {
        self.0.request();
    }
}
