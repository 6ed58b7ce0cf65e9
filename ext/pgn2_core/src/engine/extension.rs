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
        let bar = entry.score - 3 * node.depth / 2;
        let others =
            Node { depth: (node.depth - 1) / 2, is_principal: false, excluded: entry.hash_move, ..*node };
        // Unbounded, a line of forced moves would get deeper with every ply.
        let may_grow = !node.is_principal && node.depth < self.root_depth as i32;
        match self.search_others(&others, Window::above(bar - 1)) {
            score if score < bar - 25 && may_grow => Singularity::Extension(2),
            score if score < bar => Singularity::Extension(1),
            _ if bar >= beta && !node.is_principal => Singularity::Cutoff(bar),
            _ => Singularity::Extension(-i32::from(entry.score >= beta)),
        }
    }
}
