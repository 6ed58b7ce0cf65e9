//! What a position seems to be worth before its moves are searched.

use super::Heuristic;
use super::eval::{evaluate, fade};
use super::ordering::is_forcing;
use super::score::{DRAW, Score, is_decisive};
use super::table::Entry;
use super::tree::Node;
use super::worker::Worker;
use crate::rules::{Move, Position};

impl Worker<'_> {
    pub fn evaluate(&mut self, position: &Position) -> Score {
        evaluate(position, self.job.weights, &mut self.memory.accumulators, self.cpu)
    }

    #[inline(always)]
    pub fn recall_evaluation(&mut self, position: &Position, in_check: bool, known: Option<Entry>) -> Score {
        match known {
            Some(entry) => entry.evaluation,
            None if in_check => DRAW,
            None => self.evaluate(position),
        }
    }

    /// The `evaluation`, with what the table's key leaves out: the fifty-move count and the past errors.
    #[inline(always)]
    pub fn estimate(&self, position: &Position, evaluation: Score) -> Score {
        self.memory.corrections.apply(position, fade(evaluation, position))
    }

    /// Even a shallow search is a better guess than the `estimate`, if it bounds the score on that side.
    #[inline(always)]
    pub fn refine(&self, estimate: Score, known: Option<Entry>) -> Score {
        let is_better = |entry: &Entry| {
            entry.settles(estimate, estimate)
                && !is_decisive(entry.score)
                && self.uses(Heuristic::TableEstimates)
        };
        known.filter(is_better).map_or(estimate, |entry| entry.score)
    }

    /// Returns whether it is higher than at this side's last turn.
    #[inline(always)]
    pub fn note_estimate(&mut self, estimate: Option<Score>, ply: usize) -> bool {
        self.frames[ply].estimate = estimate;
        let before = ply.checked_sub(2).and_then(|ply| self.frames[ply].estimate);
        estimate > before && self.uses(Heuristic::Improving)
    }

    /// What the move that led to `ply` did to the estimate, for the side that made it.
    #[inline(always)]
    pub fn gain_of_last_move(&self, ply: usize) -> Option<Score> {
        Some(-self.frames[ply].estimate? - self.frames[ply - 1].estimate?)
    }

    /// Only a quiet position shows how wrong the evaluation is, and only on the side that the search bounds.
    #[inline(always)]
    pub fn learn_error(&mut self, node: &Node, result: Entry, best: Option<Move>) {
        let is_quiet = !node.in_check && !best.is_some_and(is_forcing) && !is_decisive(result.score);
        if is_quiet && result.settles(node.estimate, node.estimate) && self.uses(Heuristic::Correction) {
            self.memory.corrections.learn(node.position, result.score - node.estimate, node.depth);
        }
    }
}
