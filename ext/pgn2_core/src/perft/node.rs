//! What perft asks of a position. Only standard chess has a kernel.

use super::{Perft, walk};
use crate::rules::{Move, Position};
use crate::variants::{AnyMove, AnyPosition};

pub trait Node: Sized + Sync {
    type Move: Copy;

    /// Each legal move, and where it leads.
    fn children(&self) -> Vec<(Self::Move, Self)>;

    /// On this thread.
    fn paths(&self, depth: u32, perft: Perft) -> u64;
}

impl Node for Position {
    type Move = Move;

    fn children(&self) -> Vec<(Move, Position)> {
        self.legal_moves().into_iter().map(|mv| (mv, self.after(mv))).collect()
    }

    fn paths(&self, depth: u32, perft: Perft) -> u64 {
        walk::count(self, depth, perft.kernel, perft.cancel)
    }
}

impl Node for AnyPosition {
    type Move = AnyMove;

    fn children(&self) -> Vec<(AnyMove, AnyPosition)> {
        self.legal_moves().into_iter().map(|mv| (mv, self.after(mv))).collect()
    }

    fn paths(&self, depth: u32, perft: Perft) -> u64 {
        match (self.standard(), depth) {
            (Some(position), _) => position.paths(depth, perft),
            (_, 0) => 1,
            (_, 1) => self.legal_moves().len() as u64,
            _ if perft.cancel.is_requested() => 0,
            _ => self.legal_moves().into_iter().map(|mv| self.after(mv).paths(depth - 1, perft)).sum(),
        }
    }
}
