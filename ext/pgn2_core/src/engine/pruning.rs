//! The guesses that make the search selective. Each can be wrong, so `mate` uses none of them.

use super::Heuristic;
use super::checks::Checks;
use super::exchange::nets_at_least;
use super::history::NO_PIECE_TO;
use super::ordering::{Pick, is_forcing};
use super::score::{Score, is_decisive};
use super::table::{Entry, HashMove};
use super::tree::{Node, Window};
use super::worker::Worker;
use crate::rules::{Move, PASS, Position};

pub enum Pruning {
    Search,
    Skip,
    /// This move and every quiet one after it.
    SkipQuietMoves,
}

impl Worker<'_> {
    /// A score for a node so good that its moves need not be searched.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node, known: Option<Entry>, beta: Score) -> Option<Score> {
        if node.is_principal || node.in_check || is_decisive(beta) {
            return None;
        }
        let node = &Node { estimate: self.refine(node.estimate, known), ..*node };
        self.reverse_futility(node, beta).or_else(|| self.null_move(node, beta))
    }

    /// Near the leaves, a large lead is unlikely to be lost.
    fn reverse_futility(&self, node: &Node, beta: Score) -> Option<Score> {
        let is_safe =
            node.depth <= 7 && node.estimate - 70 * node.depth + 50 * i32::from(node.is_improving) >= beta;
        (is_safe && self.uses(Heuristic::ReverseFutility)).then_some((node.estimate + beta) / 2)
    }

    /// A side that stays ahead after passing would do so after its best move, except in zugzwang.
    fn null_move(&mut self, node: &Node, beta: Score) -> Option<Score> {
        let &Node { position, depth, ply, estimate, .. } = node;
        let just_passed = self.frames[ply].piece_to == NO_PIECE_TO;
        if depth < 2
            || estimate < beta
            || just_passed
            || !has_pieces(position)
            || !self.uses(Heuristic::NullMove)
        {
            return None;
        }
        let reduction = 3 + depth / 4 + ((estimate - beta) / 200).min(3);
        let next = position.after(PASS);
        self.enter(position, PASS, &next, ply);
        let score = self.search_reply(&next, depth - 1 - reduction, None, Window::above(beta - 1), ply + 1);
        (score >= beta).then_some(if is_decisive(score) { beta } else { score })
    }

    #[inline(always)]
    pub fn prune_move(&self, node: &Node, pick: Pick, is_check: bool, tried: i32, alpha: Score) -> Pruning {
        let may_skip_quiet = !is_forcing(pick.mv) && !node.in_check && !node.is_principal;
        if is_check {
            Pruning::Search
        } else if may_skip_quiet
            && (self.is_too_late(node, tried)
                || self.is_futile(node, alpha)
                || self.is_discredited(node, pick))
        {
            Pruning::SkipQuietMoves
        } else if self.loses_too_much(node, pick) {
            Pruning::Skip
        } else {
            Pruning::Search
        }
    }

    /// A direct check may start a mating attack, however bad it looks.
    #[inline(always)]
    pub fn spared_checks(&self, position: &Position) -> Checks {
        if self.uses(Heuristic::SparedChecks) { Checks::new(position) } else { Checks::default() }
    }

    /// Near the leaves, a quiet move that has nearly always failed will fail again.
    fn is_discredited(&self, node: &Node, pick: Pick) -> bool {
        node.depth <= 4 && pick.merit < -2500 * node.depth && self.uses(Heuristic::HistoryPruning)
    }

    /// Near the leaves, a quiet move far down the order is almost never best.
    fn is_too_late(&self, node: &Node, tried: i32) -> bool {
        let limit = (3 + node.depth * node.depth) * (2 + i32::from(node.is_improving)) / 3;
        tried >= limit && self.uses(Heuristic::LateMovePruning)
    }

    /// Near the leaves, a quiet move cannot make up a large deficit.
    fn is_futile(&self, node: &Node, alpha: Score) -> bool {
        node.depth <= 6 && node.estimate + 60 + 70 * node.depth <= alpha && self.uses(Heuristic::Futility)
    }

    /// Near the leaves, there is no time for a sacrifice to pay.
    #[inline(always)]
    fn loses_too_much(&self, node: &Node, pick: Pick) -> bool {
        let is_forcing = is_forcing(pick.mv);
        let allowance = if is_forcing { 90 } else { 50 } * node.depth;
        node.depth <= 7
            && (!is_forcing || pick.is_losing_capture())
            && self.uses(Heuristic::ExchangePruning)
            && !nets_at_least(node.position, pick.mv, -allowance)
    }

    /// The later a quiet move comes, and the worse its history, the less deeply it is searched at first.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: &Node, pick: Pick, tried: i32) -> i32 {
        if node.depth < 3 || tried < 2 || !self.uses(Heuristic::LateMoveReductions) {
            return 0;
        }
        if is_forcing(pick.mv) {
            return i32::from(pick.is_losing_capture());
        }
        // In 320ths of a ply.
        let is_cut_node = self.frames[node.ply].expects_cutoff && self.uses(Heuristic::CutNodeReductions);
        let by_lateness = 300 + log2_in_eighths(node.depth) * log2_in_eighths(tried + 1);
        let by_history = (pick.merit / 24).clamp(-800, 800);
        let by_node = 400 * i32::from(is_cut_node)
            - 320 * i32::from(node.is_principal)
            - 160 * i32::from(node.is_improving);
        ((by_lateness - by_history + by_node) / 320).clamp(0, node.depth - 2)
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
        if is_late && self.uses(Heuristic::RootReductions) { 1 + i32::from(depth >= 6) } else { 0 }
    }
}

/// With only pawns, zugzwang is common.
fn has_pieces(position: &Position) -> bool {
    let (board, us) = (&position.board, position.turn);
    board.color(us) != board.pawns(us) | board.king(us)
}

/// Linear between powers of two. Whole numbers keep the search the same on every machine.
fn log2_in_eighths(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    8 * whole + (number << 3 >> whole) - 8
}
