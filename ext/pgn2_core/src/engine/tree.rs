//! Alpha-beta below the root. Every move after the first is searched with a null window, and again in
//! full only if it turns out better.

use arrayvec::ArrayVec;

use super::Heuristic;
use super::extension::Singularity;
use super::ordering::{Picker, is_forcing};
use super::pruning::Pruning;
use super::score::{DRAW, INFINITE, MAX_PLY, Score, is_loss, mate_at};
use super::table::{Bound, Entry, HashMove};
use super::worker::Worker;
use crate::rules::{Bitboard, Move, Position};

#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Window = Window { alpha: -INFINITE, beta: INFINITE };

    /// The null window that asks whether a score is above `alpha`.
    pub fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Whether an exact score is wanted, as it is along the principal variation.
    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same window as the opponent sees it.
    pub fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What the pruning rules know about a position.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub position: &'a Position,
    pub depth: i32,
    pub ply: usize,
    pub in_check: bool,
    pub is_principal: bool,
    /// The corrected evaluation, which means nothing in check.
    pub estimate: Score,
    /// The estimate is higher than at this side's last turn.
    pub is_improving: bool,
    pub hash_move_captures: bool,
    /// A move to leave out.
    pub excluded: HashMove,
}

impl Worker<'_> {
    pub fn search(&mut self, position: &Position, depth: i32, window: Window, ply: usize) -> Score {
        self.cpu.run(
            #[inline(always)]
            || self.search_node(position, depth, window, ply),
        )
    }

    /// The best score of the moves that `node` does not exclude.
    pub fn search_others(&mut self, node: &Node, window: Window) -> Score {
        self.search_moves(node, window, HashMove::NONE, 0).0
    }

    #[inline(always)]
    fn search_node(&mut self, position: &Position, depth: i32, mut window: Window, ply: usize) -> Score {
        if self.stopped || self.is_draw(position, ply) {
            return DRAW;
        }
        if let Some(score) = self.probe(position, ply) {
            return score;
        }
        let in_check = position.in_check();
        let depth = if in_check { self.depth_in_check(depth) } else { depth.max(0) };
        if depth == 0 || ply >= MAX_PLY {
            return self.quiesce(position, in_check, window, ply);
        }
        let is_principal = window.is_open();
        // No line from here can beat a mate that is nearer to the root.
        window =
            Window { alpha: window.alpha.max(-mate_at(ply)), beta: window.beta.min(mate_at(ply + 1) + 1) };
        if window.alpha >= window.beta {
            return window.alpha;
        }

        let known = self.job.table.get(self.key(ply), ply);
        // The key ignores the fifty-move count, so near its end a stored score may not hold.
        let may_trust_table = !is_principal && position.halfmove < 90;
        if let Some(entry) = known
            && may_trust_table
            && entry.depth >= depth
            && entry.settles(window.alpha, window.beta)
        {
            return entry.score;
        }

        let evaluation = self.recall_evaluation(position, in_check, known);
        let estimate = self.estimate(position, evaluation);
        let is_improving = self.note_estimate((!in_check).then_some(estimate), ply);
        let mut node = Node {
            position,
            depth,
            ply,
            in_check,
            is_principal,
            estimate,
            is_improving,
            hash_move_captures: false,
            excluded: HashMove::NONE,
        };
        self.frames[ply + 2].cutoffs = 0;
        if let Some(gain) = self.gain_of_last_move(ply) {
            self.credit_gain(ply, gain);
            node.depth += self.hindsight(&node, gain);
        }
        if let Some(score) = self.prune_node(&node, known, window.beta) {
            return score;
        }
        let hash_move = known.map_or(HashMove::NONE, |entry| entry.hash_move);
        node.hash_move_captures = hash_move.is_capture();
        node.depth -= self.internal_iterative_reduction(&node, hash_move);
        let (score, best) = match self.test_singularity(&node, known, window.beta) {
            Singularity::Extension(plies) => self.search_moves(&node, window, hash_move, plies),
            Singularity::Cutoff(score) => return score,
        };
        if !self.stopped {
            let (hash_move, bound) =
                (best.map_or(HashMove::NONE, HashMove::of), Bound::of(score, window.alpha, window.beta));
            let entry = Entry { hash_move, score, evaluation, depth: node.depth, bound };
            self.job.table.put(self.key(ply), ply, entry);
            self.learn_error(&node, entry, best);
            if best.is_none() {
                self.credit_surprise(ply, node.depth);
            }
        }
        score
    }

    /// The best score, and its move if it beat alpha. The hash move goes `extension` plies deeper.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &Node,
        mut window: Window,
        hash_move: HashMove,
        extension: i32,
    ) -> (Score, Option<Move>) {
        let &Node { position, depth, ply, .. } = node;
        let mut picker = Picker::new(hash_move);
        position.list_moves(Bitboard::FULL_BOARD, &mut picker.moves);
        if picker.moves.is_empty() {
            return (if node.in_check { -mate_at(ply) } else { DRAW }, None);
        }
        let (mut best_score, mut best_move, mut tried) = (-INFINITE, None, 0);
        let mut failures = ArrayVec::<Move, 32>::new();
        let (context, checks) = (self.history_context(position, ply), self.spared_checks(position));

        while let Some(pick) = picker.next(position, &self.memory.history, Some(&context)) {
            let mv = pick.mv;
            if HashMove::of(mv) == node.excluded {
                continue;
            }
            // Until some move avoids a loss none is skipped, so that a mate which is reported is real.
            if !is_loss(best_score) {
                match self.prune_move(node, pick, checks.include(position, mv), tried, window.alpha) {
                    Pruning::Search => {}
                    Pruning::Skip => continue,
                    Pruning::SkipQuietMoves => {
                        picker.drop_quiet_moves(|mv| checks.include(position, mv));
                        continue;
                    }
                }
            }
            let next = position.after(mv);
            self.enter(position, mv, &next, ply);
            self.frames[ply + 1].quiet_move = (!is_forcing(mv)).then(|| context.places(mv));
            let reduction = (tried > 0).then(|| self.late_move_reduction(node, pick, tried));
            let extension = if HashMove::of(mv) == hash_move { extension } else { 0 };
            let score = self.search_reply(&next, depth - 1 + extension, reduction, window, ply + 1);
            if self.stopped {
                break;
            }
            tried += 1;
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                if node.is_principal {
                    self.adopt_line(mv, ply);
                }
            }
            if score >= window.beta {
                self.frames[ply].cutoffs += 1;
                if self.uses(Heuristic::History) {
                    self.memory.history.learn(&context, mv, &failures, depth);
                }
                break;
            }
            if !failures.is_full() {
                failures.push(mv);
            }
        }
        (best_score, best_move)
    }

    /// The score of the move that led to `next`, for the side that made it. A move with a `reduction` is
    /// expected to fail, and is first given the cheapest search that could show otherwise.
    #[inline(always)]
    pub fn search_reply(
        &mut self,
        next: &Position,
        depth: i32,
        reduction: Option<i32>,
        window: Window,
        ply: usize,
    ) -> Score {
        let alternates = !self.frames[ply - 1].expects_cutoff;
        if let Some(reduction) = reduction {
            self.frames[ply].expects_cutoff = alternates || reduction > 0;
            let scout = Window::above(window.alpha).flipped();
            self.frames[ply].reduction = reduction;
            let mut score = -self.search(next, depth - reduction, scout, ply);
            self.frames[ply].reduction = 0;
            if score > window.alpha && reduction > 0 {
                self.frames[ply].expects_cutoff = alternates;
                score = -self.search(next, depth, scout, ply);
            }
            if score <= window.alpha || !window.is_open() {
                return score;
            }
        }
        self.frames[ply].expects_cutoff = alternates && !window.is_open();
        -self.search(next, depth, window.flipped(), ply)
    }
}
