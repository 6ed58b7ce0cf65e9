//! Plays out captures at the leaves, so that no position is judged in the middle of a trade.

use super::Heuristic;
use super::ordering::{Picker, is_forcing};
use super::score::{DRAW, MAX_PLY, Score, is_loss, mate_at};
use super::table::{Bound, Entry, HashMove};
use super::tree::Window;
use super::worker::Worker;
use crate::rules::{Bitboard, MoveList, Position};

impl Worker<'_> {
    pub fn quiesce(&mut self, position: &Position, in_check: bool, window: Window, ply: usize) -> Score {
        self.cpu.run(
            #[inline(always)]
            || self.quiesce_node(position, in_check, window, ply),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, position: &Position, in_check: bool, window: Window, ply: usize) -> Score {
        if ply >= MAX_PLY {
            return self.evaluate(position);
        }
        let known = self.job.table.get(self.key(ply), ply);
        if let Some(entry) =
            known.filter(|entry| !window.is_open() && entry.settles(window.alpha, window.beta))
        {
            return entry.score;
        }
        let evaluation = self.recall_evaluation(position, in_check, known);
        // A side that is not in check may decline every capture.
        let mut score =
            if in_check { -mate_at(ply) } else { self.refine(self.estimate(position, evaluation), known) };
        let mut hash_move = HashMove::NONE;
        if score < window.beta {
            let (standing, mut tried) = (score, 0);
            let mut picker = Picker::new(known.map_or(HashMove::NONE, |entry| entry.hash_move));
            list_forcing_moves(position, in_check, &mut picker.moves);
            while let Some(pick) = picker.next(position, &self.memory.history, None) {
                let is_optional = !is_forcing(pick.mv)
                    || pick.is_losing_capture() && self.uses(Heuristic::QuiescencePruning);
                if is_optional && !is_loss(score) {
                    break;
                }
                let alpha = window.alpha.max(score);
                if !in_check && self.is_futile_capture(position, pick.mv, alpha - standing, tried, ply) {
                    continue;
                }
                tried += 1;
                let next = position.after(pick.mv);
                self.enter(position, pick.mv, &next, ply);
                let reply = match self.is_draw(&next, ply + 1) {
                    true => DRAW,
                    false => {
                        -self.quiesce(&next, next.in_check(), Window { alpha, ..window }.flipped(), ply + 1)
                    }
                };
                if self.stopped {
                    return DRAW;
                }
                score = score.max(reply);
                if reply > alpha {
                    hash_move = HashMove::of(pick.mv);
                    if window.is_open() {
                        self.adopt_line(pick.mv, ply);
                    }
                }
                // On a board full of queens the captures would never end, so far out only one is tried.
                if score >= window.beta || ply > 2 * self.root_depth + 5 && !is_loss(score) {
                    break;
                }
            }
        }
        let bound = Bound::of(score, window.alpha, window.beta);
        if known.is_none_or(|entry| entry.depth == 0) {
            self.job.table.put(self.key(ply), ply, Entry { hash_move, score, evaluation, depth: 0, bound });
        }
        score
    }
}

/// In check, every move.
#[inline(always)]
fn list_forcing_moves(position: &Position, in_check: bool, moves: &mut MoveList) {
    let (board, us) = (&position.board, position.turn);
    let promotions = (board.pawns(us) & Bitboard::seventh_rank(us)).forward_by(us, 1);
    let targets = if in_check { Bitboard::FULL_BOARD } else { board.color(us.opponent()) | promotions };
    position.list_moves(targets, moves);
    if !in_check && promotions.is_nonempty() {
        moves.retain(|mv| is_forcing(*mv));
    }
}
