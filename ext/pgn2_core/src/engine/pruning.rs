//! The guesses that make the search selective. Each can be wrong, so `mate` uses none of them.

use super::checks::Checks;
use super::exchange::{gain, nets_at_least};
use super::history::NO_PIECE_TO;
use super::ordering::{Pick, is_forcing};
use super::retrograde::kpk;
use super::score::{Score, is_decisive};
use super::table::Entry;
use super::tree::{Node, Window};
use super::worker::Worker;
use super::{Heuristic, Knob};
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
        let margin =
            self.job.tuning[Knob::ReverseFutilityMargin] * node.depth - 40 * i32::from(node.is_improving);
        let is_safe = node.depth <= 8 && node.estimate - margin >= beta;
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
        let reduction =
            (self.job.tuning[Knob::NullMoveReduction] + 10 * depth) / 30 + ((estimate - beta) / 130).min(3);
        let next = position.after(PASS);
        self.enter(position, PASS, &next, ply);
        let score = self.search_reply(&next, depth - 1 - reduction, None, Window::above(beta - 1), ply + 1);
        (score >= beta).then_some(if is_decisive(score) { beta } else { score })
    }

    #[inline(always)]
    pub fn prune_move(&self, node: &Node, pick: Pick, is_check: bool, tried: i32, alpha: Score) -> Pruning {
        let may_skip_quiet = !is_forcing(pick.mv) && !node.in_check && !node.is_principal;
        let depth = self.expected_depth(node, pick, tried);
        if self.needs_every_move(node.position) {
            Pruning::Search
        } else if is_check {
            let is_wasted =
                self.uses(Heuristic::LosingCheckPruning) && self.loses_too_much(node, depth + 1, pick);
            if is_wasted { Pruning::Skip } else { Pruning::Search }
        } else if may_skip_quiet
            && (self.is_too_late(node, tried)
                || self.is_futile(node, depth, alpha)
                || self.is_discredited(node, pick))
        {
            Pruning::SkipQuietMoves
        } else if self.loses_too_much(node, depth, pick) {
            Pruning::Skip
        } else {
            Pruning::Search
        }
    }

    /// With king and pawn against king, often just one quiet move wins, and the others score as exact draws.
    #[inline(always)]
    fn needs_every_move(&self, position: &Position) -> bool {
        kpk::is_won(position).is_some() && self.uses(Heuristic::ExactPawnEnding)
    }

    /// A direct check may start a mating attack, however late it comes and however bad the position looks.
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
        let tuning = &self.job.tuning;
        let count = tuning[Knob::LateMoveCount] + tuning[Knob::LateMoveCountGrowth] * node.depth * node.depth;
        let limit = count * (2 + i32::from(node.is_improving)) / (3 * 16);
        tried >= limit && self.uses(Heuristic::LateMovePruning)
    }

    /// Near the leaves, a quiet move cannot make up a large deficit.
    fn is_futile(&self, node: &Node, depth: i32, alpha: Score) -> bool {
        let tuning = &self.job.tuning;
        let margin = tuning[Knob::FutilityMargin] + tuning[Knob::FutilityMarginPerPly] * depth;
        depth <= 7 && node.estimate + margin <= alpha && self.uses(Heuristic::Futility)
    }

    /// Near the leaves, there is no time for a sacrifice to pay.
    #[inline(always)]
    fn loses_too_much(&self, node: &Node, depth: i32, pick: Pick) -> bool {
        let is_forcing = is_forcing(pick.mv);
        let allowance = match is_forcing {
            true => self.job.tuning[Knob::CaptureLossMargin] * node.depth,
            false => self.job.tuning[Knob::QuietLossMargin] * depth * depth,
        };
        depth <= 7
            && (!is_forcing || pick.is_losing_capture())
            && self.uses(Heuristic::ExchangePruning)
            && !nets_at_least(node.position, pick.mv, -allowance)
    }

    /// In quiescence, a capture that cannot make up the `deficit`, or that comes late, unless it is a recapture.
    /// Among the last few men, a capture changes the rules of the ending, and may be worth far more than its victim.
    #[inline(always)]
    pub fn is_futile_capture(
        &self,
        position: &Position,
        mv: Move,
        deficit: Score,
        tried: i32,
        ply: usize,
    ) -> bool {
        let is_recapture = self.frames[ply].piece_to % 64 == mv.to().index();
        (tried >= 2 || 5 * gain(position, mv) / 4 + self.job.tuning[Knob::QuiescenceMargin] <= deficit)
            && !is_recapture
            && !mv.is_promotion()
            && !is_decisive(deficit)
            && position.board.occupied().population() > 5
            && !self.spared_checks(position).include(position, mv)
            && self.uses(Heuristic::QuiescenceFutility)
    }
}

/// With only pawns, zugzwang is common.
fn has_pieces(position: &Position) -> bool {
    let (board, us) = (&position.board, position.turn);
    board.color(us) != board.pawns(us) | board.king(us)
}
