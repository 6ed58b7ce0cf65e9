//! The moves and nodes that are searched less deeply than the rest, until they prove themselves.

use super::ordering::{Pick, is_forcing};
use super::score::Score;
use super::table::HashMove;
use super::tree::Node;
use super::worker::Worker;
use super::{Heuristic, Knob};
use crate::rules::Move;

/// Reductions are reckoned in these parts of a ply.
const PLY: i32 = 320;

impl Worker<'_> {
    /// The later a move comes, and the worse its history, the less deeply it is searched at first.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: &Node, pick: Pick, tried: i32) -> i32 {
        if node.depth < 3 - i32::from(self.uses(Heuristic::ShallowReductions))
            || tried <= i32::from(node.is_principal)
            || !self.uses(Heuristic::LateMoveReductions)
        {
            return 0;
        }
        let is_cut_node = self.frames[node.ply].expects_cutoff && self.uses(Heuristic::CutNodeReductions);
        let (tuning, by_lateness) = (&self.job.tuning, self.by_lateness(node.depth, tried));
        let by_move = match is_forcing(pick.mv) {
            true => by_lateness / 2 - PLY * i32::from(!pick.is_losing_capture()),
            false => by_lateness - self.by_history(pick) + PLY * i32::from(node.hash_move_captures),
        };
        let by_node = tuning[Knob::CutNodeReduction] * i32::from(is_cut_node)
            - tuning[Knob::PrincipalRelief] * i32::from(node.is_principal)
            - tuning[Knob::ImprovingRelief] * i32::from(node.is_improving)
            + tuning[Knob::RecentCutoffsReduction] * i32::from(self.frames[node.ply + 1].cutoffs > 2);
        ((by_move + by_node) / PLY).clamp(0, (node.depth - 2).max(1))
    }

    /// The plies that a node gets back because the reduced move to it did well, or loses because it did badly.
    #[inline(always)]
    pub fn hindsight(&self, node: &Node, gain: Score) -> i32 {
        match self.frames[node.ply].reduction {
            _ if !self.uses(Heuristic::Hindsight) => 0,
            3.. if gain > 0 => 1,
            1.. if gain < -70 && node.depth >= 2 => -1,
            _ => 0,
        }
    }

    /// A node that no earlier search found a move for is unlikely to matter.
    #[inline(always)]
    pub fn internal_iterative_reduction(&self, node: &Node, hash_move: HashMove) -> i32 {
        i32::from(
            node.depth >= 4
                && hash_move == HashMove::NONE
                && self.uses(Heuristic::InternalIterativeReductions),
        )
    }

    /// The root's moves are in the order in which they were last best, so the late quiet ones never were.
    pub fn root_reduction(&self, mv: Move, depth: i32, tried: usize) -> i32 {
        let is_late = depth >= 3 && tried >= 3 && !is_forcing(mv);
        if is_late && self.uses(Heuristic::RootReductions) { (depth / 3).min(3) } else { 0 }
    }

    /// About how deeply a quiet move would be searched, which is what the margins of pruning go by.
    #[inline(always)]
    pub fn expected_depth(&self, node: &Node, pick: Pick, tried: i32) -> i32 {
        (node.depth - (self.by_lateness(node.depth, tried) - self.by_history(pick)) / PLY).max(0)
    }

    #[inline(always)]
    fn by_lateness(&self, depth: i32, tried: i32) -> i32 {
        let (tuning, lateness) = (&self.job.tuning, log2_in_eighths(depth) * log2_in_eighths(tried + 1));
        tuning[Knob::BaseReduction] + tuning.scale(Knob::LatenessScale, lateness)
    }

    #[inline(always)]
    fn by_history(&self, pick: Pick) -> i32 {
        (self.job.tuning.scale(Knob::HistoryReductionScale, pick.merit) / 28).clamp(-800, 800)
    }
}

/// Linear between powers of two. Whole numbers keep the search the same on every machine.
#[inline(always)]
fn log2_in_eighths(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    8 * whole + (number << 3 >> whole) - 8
}
