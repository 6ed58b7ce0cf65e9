//! The moves that are searched more deeply than the rest.

use super::Heuristic;
use super::score::{MAX_PLY, Score, is_decisive};
use super::table::{Bound, Entry, HashMove};
use super::tree::{Node, Window};
use super::worker::Worker;

/// What a shallow search of the other moves says of the table's move.
pub enum Singularity {
    /// The plies that it gains, or loses if others are as good.
    Extension(i32),
    /// Another move beats beta too, with this score, so the node needs no deeper search.
    Cutoff(Score),
}

impl Worker<'_> {
    /// The extra ply gains little in play, but lets a shallow analysis see through a run of checks.
    #[inline(always)]
    pub fn depth_in_check(&self, depth: i32) -> i32 {
        if self.uses(Heuristic::CheckExtension) { depth.max(0) + 1 } else { depth.max(1) }
    }

    /// A move that is much better than all the others is singular: the node's score rests on it alone.
    #[inline(always)]
    pub fn test_singularity(&mut self, node: &Node, known: Option<Entry>, beta: Score) -> Singularity {
        let is_promising = |entry: &Entry| {
            entry.hash_move != HashMove::NONE
                && entry.bound != Bound::Upper
                && entry.depth >= node.depth - 3
                && !is_decisive(entry.score)
        };
        let has_room = node.ply < (2 * self.root_depth).min(MAX_PLY / 2);
        let Some(entry) = known.filter(|entry| node.depth >= 6 && has_room && is_promising(entry)) else {
            return Singularity::Extension(0);
        };
        if !self.uses(Heuristic::SingularExtension) {
            return Singularity::Extension(0);
        }
        let bar = entry.score - node.depth;
        let others =
            Node { depth: (node.depth - 1) / 2, is_principal: false, excluded: entry.hash_move, ..*node };
        // Unbounded, a line of forced moves would get deeper with every ply.
        let may_grow = !node.is_principal && node.depth < self.root_depth as i32;
        match self.search_others(&others, Window::above(bar - 1)) {
            score if score < bar - 14 && may_grow => Singularity::Extension(2),
            score if score < bar => Singularity::Extension(1),
            _ if bar >= beta && !node.is_principal => Singularity::Cutoff(bar),
            _ => Singularity::Extension(
                -2 * i32::from(entry.score >= beta || self.frames[node.ply].expects_cutoff),
            ),
        }
    }
}
