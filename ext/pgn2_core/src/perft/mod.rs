//! Counting the move paths of a given length, with no hash table.
//!
//! `plain` is the reference. The other files are its accelerator: a kernel that counts the last ply of several
//! positions at once, without making a list of moves.

mod batch;
pub(crate) mod directions;
mod kernel;
pub(crate) mod lanes;
mod leaf;
mod node;
mod plain;
mod walk;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::thread;

use crate::cancel::Cancel;

pub use kernel::Kernel;
pub use node::Node;

/// Far beyond what could ever finish, and shallow enough for [`STACK_BYTES`].
pub const MAX_DEPTH: u32 = 1000;

const STACK_BYTES: usize = 16 << 20;

/// How to count. The answer is meaningless once `cancel` has been requested.
#[derive(Clone, Copy)]
pub struct Perft<'a> {
    pub threads: usize,
    pub kernel: Kernel,
    pub cancel: &'a Cancel,
}

impl Perft<'_> {
    /// The number of paths of `depth` plies, which is at most [`MAX_DEPTH`].
    pub fn count(self, position: &impl Node, depth: u32) -> u64 {
        if self.threads > 1 && depth > 2 {
            return self.divide(position, depth).iter().map(|&(_, paths)| paths).sum();
        }
        position.paths(depth, self)
    }

    /// Each legal move, with the number of paths of `depth` plies that begin with it.
    pub fn divide<N: Node>(self, position: &N, depth: u32) -> Vec<(N::Move, u64)> {
        let (moves, children): (Vec<_>, Vec<_>) = position.children().into_iter().unzip();
        if depth < 2 {
            return moves.into_iter().filter(|_| depth == 1).map(|mv| (mv, 1)).collect();
        }
        // Tasks start two plies down, so that there are enough to keep every thread busy to the end.
        let mut tasks = Vec::new();
        for (index, child) in children.iter().enumerate() {
            tasks.extend(child.children().into_iter().map(|(_, grandchild)| (index, grandchild)));
        }
        let totals: Vec<AtomicU64> = moves.iter().map(|_| AtomicU64::new(0)).collect();
        let next = AtomicUsize::new(0);
        self.on_threads(tasks.len(), || {
            while let Some((index, task)) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
                totals[*index].fetch_add(task.paths(depth - 2, self), Ordering::Relaxed);
            }
        });
        moves.into_iter().zip(totals.into_iter().map(AtomicU64::into_inner)).collect()
    }

    fn on_threads(self, tasks: usize, work: impl Fn() + Sync) {
        thread::scope(|scope| {
            for _ in 1..self.threads.min(tasks) {
                // When the system has no more threads to give, those that started do the work.
                if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work).is_err() {
                    break;
                }
            }
            work();
        });
    }
}
