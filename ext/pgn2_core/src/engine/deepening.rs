//! Iterative deepening: one ply more each time, until a limit is met.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::root::Candidate;
use super::score::{MAX_PLY, is_decisive, moves_to_mate};
use super::worker::Worker;
use super::{Line, Report};

const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;
/// Analysis proves mates up to this length exactly, as pruning would hide their quiet moves.
const SHORT_MATE: u32 = 3;

impl Worker<'_> {
    /// The main thread's work. `candidates` must not be empty.
    pub fn deepen(&mut self, mut candidates: Vec<Candidate>, on_report: &mut dyn FnMut(&Report)) -> Report {
        let limits = self.job.limits;
        let wanted = self.job.lines.clamp(1, candidates.len());
        let last_depth = [limits.depth, limits.mate.map(|moves| moves.saturating_mul(2))];
        let last_depth = last_depth.into_iter().flatten().fold(MAX_DEPTH, u32::min).max(1);
        candidates[0].score = self.evaluate(self.job.game.position());
        self.frames[0].estimate = Some(self.estimate(self.job.game.position(), candidates[0].score));
        let mut report = self.report(&candidates[..1], 1);

        for depth in 1..=last_depth {
            self.iterate(&mut candidates, wanted, depth);
            if depth % 2 == 1 && depth.div_ceil(2) <= self.longest_proof() {
                self.prove_mates(&mut candidates, wanted, depth.div_ceil(2));
            }
            report = match self.stopped {
                false => self.report(&candidates[..wanted], depth),
                true if report.lines.len() == 1 => self.report(&candidates[..1], report.depth),
                // Lines of different depths cannot be ranked against each other.
                true => Report { lines: report.lines, ..self.report(&[], report.depth) },
            };
            on_report(&report);
            self.node_limit = limits.nodes.unwrap_or(u64::MAX);
            if self.stopped || self.has_searched_enough(&candidates, wanted, depth) {
                break;
            }
        }
        report
    }

    /// The other threads only fill the table. Half of them run a ply ahead, so that their work differs.
    pub fn assist(&mut self, mut candidates: Vec<Candidate>, number: usize) {
        for depth in 1 + number as u32 % 2..=MAX_DEPTH {
            self.iterate(&mut candidates, 1, depth);
        }
    }

    /// Finds the `wanted` best moves in turn, each among those that are left.
    fn iterate(&mut self, candidates: &mut [Candidate], wanted: usize, depth: u32) {
        for index in 0..wanted {
            let Candidate { rank, is_proven, .. } = candidates[index];
            if is_proven || self.stopped {
                continue;
            }
            let peers = candidates[index..].iter().take_while(|candidate| candidate.rank == rank).count();
            self.find_best(&mut candidates[index..index + peers], depth as i32);
        }
        if !self.stopped {
            candidates[..wanted].sort_by_key(|it| {
                Reverse((it.is_proven, it.is_proven.then_some(it.score), it.rank, it.score))
            });
        }
    }

    /// A game on a clock or a count of nodes has nothing to spare for proofs.
    fn longest_proof(&self) -> u32 {
        let limits = self.job.limits;
        limits.mate.unwrap_or(if limits.clock.is_some() || limits.nodes.is_some() { 0 } else { SHORT_MATE })
    }

    fn has_searched_enough(&mut self, candidates: &[Candidate], wanted: usize, depth: u32) -> bool {
        let (job, best) = (self.job, &candidates[0]);
        self.poll();
        let is_proven = candidates[..wanted].iter().all(|candidate| candidate.is_proven);
        let is_forced = candidates.get(1).is_none_or(|second| second.rank < best.rank);
        let is_settled = moves_to_mate(best.score).is_some_and(|moves| depth > 4 * moves.unsigned_abs() + 4);
        self.stopped
            || is_proven && (job.limits.depth.is_none() || job.limits.mate.is_some())
            || job.limits.clock.is_some() && job.control.elapsed().is_some() && (is_forced || is_settled)
            || job.control.elapsed().is_some_and(|elapsed| elapsed >= job.budget.soft)
    }

    fn report(&self, candidates: &[Candidate], depth: u32) -> Report {
        let line = |candidate: &Candidate| {
            // The tablebases know better than the search, unless it has found how far the mate is.
            let is_mate = moves_to_mate(candidate.score).is_some();
            let tablebase_score = candidate
                .tablebase_score
                .filter(|&tablebase_score| !(is_mate && is_decisive(tablebase_score)));
            let score = candidate.score.clamp(*candidate.known_scores.start(), *candidate.known_scores.end());
            Line { score: tablebase_score.unwrap_or(score), moves: candidate.line.clone() }
        };
        let mut lines: Vec<Line> = candidates.iter().map(line).collect();
        // A move that a solved ending ranks lower is no better, whatever its estimate.
        for index in (1..lines.len()).filter(|&index| candidates[index].rank < candidates[0].rank) {
            if !is_decisive(lines[index].score) {
                lines[index].score = lines[index].score.min(lines[index - 1].score);
            }
        }
        Report {
            lines,
            depth,
            deepest_ply: self.deepest_ply,
            nodes: self.nodes(),
            tablebase_hits: self.job.tablebase_hits.load(Relaxed),
            time: self.job.started.elapsed(),
        }
    }
}
