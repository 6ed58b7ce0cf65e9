//! One thread's state: the line that it is on, and whether it must stop.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use arrayvec::ArrayVec;

use super::correction::Corrections;
use super::eval::{Accumulators, Weights};
use super::history::{History, NO_PIECE_TO, Places, piece_to};
use super::retrograde::kpk;
use super::score::{MAX_PLY, Score};
use super::table::Table;
use super::{Budget, Control, Game, Heuristic, Heuristics, Limits, Tuning};
use crate::cancel::Cancel;
use crate::cpu::Cpu;
use crate::rules::{CastlingSide, Move, PASS, Position, Square, zobrist};
use crate::syzygy::Tablebase;

/// The clock and the other threads are consulted once in this many nodes.
const POLL_NODES: u64 = 512;

/// What the threads of one search share.
pub struct Job<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub weights: &'a Weights,
    pub table: &'a Table,
    pub tables: Option<&'a Tablebase>,
    pub without: Heuristics,
    pub tuning: Tuning,
    pub budget: Budget,
    pub lines: usize,
    pub started: Instant,
    /// Requested when the main thread has its answer.
    pub done: Cancel,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

/// What a thread learns, and keeps for its next search.
#[derive(Default)]
pub struct Memory {
    pub history: History,
    pub corrections: Corrections,
    pub accumulators: Accumulators,
}

/// What is known at one ply of the current line.
#[derive(Clone, Default)]
pub struct Frame {
    /// Of the move that led here.
    pub piece_to: usize,
    /// Its places in the history, if it was a quiet move of the main search.
    pub quiet_move: Option<Places>,
    /// The plies by which it is being searched less deeply than usual.
    pub reduction: i32,
    pub estimate: Option<Score>,
    /// How many nodes at this ply have ended in a cutoff, since the node two plies up began.
    pub cutoffs: u32,
    /// One of the moves here will probably beat beta.
    pub expects_cutoff: bool,
    /// How many of the positions before this one it could repeat.
    reversible_plies: usize,
    /// In the search for mates, the last defence that held at this ply.
    pub refuter: Option<Move>,
    pub best_line: ArrayVec<Move, MAX_PLY>,
}

pub struct Worker<'a> {
    pub job: &'a Job<'a>,
    pub memory: &'a mut Memory,
    pub frames: Vec<Frame>,
    /// Once set, scores mean nothing and the search unwinds.
    pub stopped: bool,
    /// Until there is a move to give, the limit on nodes waits for the next poll.
    pub node_limit: u64,
    pub deepest_ply: usize,
    /// Of the current iteration.
    pub root_depth: usize,
    pub cpu: Cpu,
    /// The keys of the game's past, then from `root` on those of the current line.
    keys: Vec<u64>,
    root: usize,
    nodes: u64,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job<'a>, memory: &'a mut Memory) -> Worker<'a> {
        let mut keys = job.game.past().to_vec();
        let root = keys.len();
        keys.resize(root + MAX_PLY + 1, job.game.position().zobrist());
        let mut frames = vec![Frame::default(); MAX_PLY + 2];
        (frames[0].reversible_plies, frames[0].piece_to) = (root, NO_PIECE_TO);
        let cpu = Cpu::detect();
        Worker {
            job,
            memory,
            frames,
            stopped: false,
            node_limit: u64::MAX,
            deepest_ply: 0,
            root_depth: 0,
            keys,
            root,
            nodes: 0,
            cpu,
        }
    }

    #[inline(always)]
    pub fn uses(&self, heuristic: Heuristic) -> bool {
        !self.job.without.contains(heuristic)
    }

    #[inline(always)]
    pub fn key(&self, ply: usize) -> u64 {
        self.keys[self.root + ply]
    }

    /// The nodes of all threads.
    pub fn nodes(&self) -> u64 {
        self.job.nodes.load(Relaxed) + self.nodes % POLL_NODES
    }

    /// Extends the current line from `ply` by `mv`, which leads to `next`.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, mv: Move, next: &Position, ply: usize) {
        self.keys[self.root + ply + 1] = self.key(ply) ^ key_change(position, mv, next);
        self.job.table.prefetch(self.key(ply + 1));
        debug_assert_eq!(self.key(ply + 1), next.zobrist());
        let reversible = mv != PASS && next.halfmove > 0;
        let reversible_plies = if reversible { self.frames[ply].reversible_plies + 1 } else { 0 };
        let frame = &mut self.frames[ply + 1];
        frame.piece_to = if mv == PASS { NO_PIECE_TO } else { piece_to(position, mv) };
        (frame.reversible_plies, frame.quiet_move, frame.reduction) = (reversible_plies, None, 0);
        frame.best_line.clear();
        self.deepest_ply = self.deepest_ply.max(ply + 1);
        self.count_node();
    }

    /// One repetition within the search is a draw, since it could be forced again.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position, ply: usize) -> bool {
        let mut distances = self.repetitions(ply);
        position.is_drawn_in_itself()
            || kpk::is_won(position) == Some(false)
            || distances.next().is_some_and(|distance| distance < ply || distances.next().is_some())
    }

    /// How many plies ago the position at `ply` stood before, latest first.
    #[inline(always)]
    pub fn repetitions(&self, ply: usize) -> impl Iterator<Item = usize> {
        let here = self.root + ply;
        let distances = (4..self.frames[ply].reversible_plies + 1).step_by(2);
        distances.filter(move |distance| self.keys[here - distance] == self.keys[here])
    }

    /// Records that the best line from `ply` is `mv`, then the best line of the next ply.
    pub fn adopt_line(&mut self, mv: Move, ply: usize) {
        let (above, below) = self.frames.split_at_mut(ply + 1);
        let line = &mut above[ply].best_line;
        line.clear();
        line.push(mv);
        line.extend(below[0].best_line.iter().copied());
    }

    #[inline(always)]
    fn count_node(&mut self) {
        if self.stopped {
            return;
        }
        self.nodes += 1;
        self.stopped |= self.nodes >= self.node_limit;
        if self.nodes.is_multiple_of(POLL_NODES) {
            self.job.nodes.fetch_add(POLL_NODES, Relaxed);
            self.poll();
        }
    }

    #[cold]
    pub fn poll(&mut self) {
        let job = self.job;
        self.stopped |= job.control.stop.is_requested()
            || job.done.is_requested()
            || job.limits.nodes.is_some_and(|limit| self.nodes() >= limit)
            || job.control.elapsed().is_some_and(|elapsed| elapsed >= job.budget.hard);
    }
}

/// What turns the Zobrist key of `position` into that of `next`.
#[inline(always)]
fn key_change(position: &Position, mv: Move, next: &Position) -> u64 {
    if CastlingSide::of(mv).is_some() {
        return position.zobrist() ^ next.zobrist();
    }
    let mut change = zobrist::BLACK_TO_MOVE ^ zobrist::castling(position.castling ^ next.castling);
    if position.en_passant.is_some() || next.en_passant.is_some() {
        change ^=
            zobrist::en_passant(position.legal_en_passant()) ^ zobrist::en_passant(next.legal_en_passant());
    }
    if mv != PASS {
        change ^= piece_key(position, mv.from()) ^ piece_key(next, mv.to());
        if let Some(victim) = position.victim_square(mv) {
            change ^= piece_key(position, victim);
        }
    }
    change
}

#[inline(always)]
fn piece_key(position: &Position, square: Square) -> u64 {
    let Some(piece) = position.board.piece_at(square) else { return 0 };
    zobrist::piece(piece, square)
}
