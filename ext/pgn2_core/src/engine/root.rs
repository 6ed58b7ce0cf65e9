//! The search of the root's moves to one depth.

use std::ops::RangeInclusive;

use super::Heuristic;
use super::score::{DRAW, INFINITE, Score, is_decisive};
use super::tree::Window;
use super::worker::Worker;
use crate::rules::Move;

/// A move at the root, with the latest that is known about it.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The move, then the expected replies.
    pub line: Vec<Move>,
    pub score: Score,
    /// The line is a shortest mate, which no deeper search can improve.
    pub is_proven: bool,
    /// In a solved ending. The search chooses only among moves of one rank, and a higher one comes first.
    pub rank: i32,
    /// What the tablebases say that the move is worth.
    pub tablebase_score: Option<Score>,
    /// What a solved ending says that it may be worth.
    pub known_scores: RangeInclusive<Score>,
}

impl Candidate {
    pub fn new(mv: Move) -> Candidate {
        Candidate {
            line: vec![mv],
            score: DRAW,
            is_proven: false,
            rank: 0,
            tablebase_score: None,
            known_scores: -INFINITE..=INFINITE,
        }
    }

    pub fn mv(&self) -> Move {
        self.line[0]
    }
}

impl Worker<'_> {
    /// Brings the best of `candidates` to the front. A narrow window round the last score is tried first.
    pub fn find_best(&mut self, candidates: &mut [Candidate], depth: i32) {
        let (guess, mut margin) = (candidates[0].score, 14);
        let mut window = Window::FULL;
        self.root_depth = depth as usize;
        if depth >= 4 && !is_decisive(guess) && self.uses(Heuristic::AspirationWindows) {
            window = Window { alpha: guess - margin, beta: guess + margin };
        }
        // A move that has already beaten the window is confirmed at less depth.
        let mut shortfall = 0;
        loop {
            let score = self.search_root(candidates, depth - shortfall, window);
            shortfall =
                if score >= window.beta && !is_decisive(score) { (shortfall + 1).min(depth / 4) } else { 0 };
            margin = (2 * margin).min(2 * INFINITE);
            match score {
                _ if self.stopped => return,
                _ if score <= window.alpha => window.alpha = (score - margin).max(-INFINITE),
                _ if score >= window.beta => window.beta = (score + margin).min(INFINITE),
                _ => return,
            }
        }
    }

    /// A move goes to the front as soon as it proves better, so an unfinished search is still of use.
    fn search_root(&mut self, candidates: &mut [Candidate], depth: i32, mut window: Window) -> Score {
        let position = self.job.game.position();
        let mut best = -INFINITE;
        for index in 0..candidates.len() {
            let mv = candidates[index].mv();
            let next = position.after(mv);
            self.enter(position, mv, &next, 0);
            let reduction = (index > 0).then(|| self.root_reduction(mv, depth, index));
            let score = self.search_reply(&next, depth - 1, reduction, window, 1);
            if self.stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.adopt_line(mv, 0);
                candidates[index].line = self.frames[0].best_line.to_vec();
                candidates[index].score = score;
                candidates[..=index].rotate_right(1);
            }
            if score >= window.beta {
                break;
            }
        }
        best
    }
}
