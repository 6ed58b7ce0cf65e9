//! The exact search for mates: every defence is tried, and nothing is guessed.

use super::root::Candidate;
use super::score::{DRAW, mate_at};
use super::table::{Bound, Entry, HashMove};
use super::worker::Worker;
use crate::rules::{Move, Position};

/// Keeps proofs apart from the ordinary search's entries in the table.
const PROOF_KEY: u64 = 0xA076_1D64_78BD_642F;

impl Worker<'_> {
    /// Brings the moves that mate in `moves` to the front, behind those that mate sooner, until `wanted`
    /// are there. Every shorter length must have been tried.
    pub fn prove_mates(&mut self, candidates: &mut [Candidate], wanted: usize, moves: u32) {
        let position = self.job.game.position();
        let sooner = candidates.iter().take_while(|candidate| candidate.is_proven).count();
        let mut proven = sooner;
        for index in sooner..candidates.len() {
            let mv = candidates[index].mv();
            if proven < wanted
                && self.move_mates(position, mv, moves, 0)
                && let Some(line) = self.mating_line(*position, mv, moves)
            {
                let score = mate_at(2 * moves as usize - 1);
                candidates[index] = Candidate {
                    line,
                    score,
                    is_proven: true,
                    tablebase_score: None,
                    ..candidates[index].clone()
                };
                candidates[proven..=index].rotate_right(1);
                proven += 1;
            }
        }
    }

    /// Whether `mv` forces mate within `moves`, itself included. A stopped search proves nothing.
    fn move_mates(&mut self, position: &Position, mv: Move, moves: u32, ply: usize) -> bool {
        let next = position.after(mv);
        if moves == 1 {
            return next.is_checkmate();
        }
        self.enter(position, mv, &next, ply);
        let mut defences = next.legal_moves();
        if defences.is_empty() {
            return next.in_check();
        }
        if self.stopped || self.can_claim_draw(&next, ply + 1) {
            return false;
        }
        // What refuted the last try will probably refute this one.
        let refuter = self.frames[ply + 1].refuter;
        defences.sort_unstable_by_key(|&defence| (Some(defence) != refuter, !defence.is_capture()));
        let escape =
            defences.iter().find(|&&defence| self.answer(&next, defence, moves - 1, ply + 1).is_none());
        self.frames[ply + 1].refuter = escape.copied().or(refuter);
        escape.is_none()
    }

    /// A move that meets `defence` with mate within `moves`.
    fn answer(&mut self, position: &Position, defence: Move, moves: u32, ply: usize) -> Option<Move> {
        let (next, ply) = (position.after(defence), ply + 1);
        self.enter(position, defence, &next, ply - 1);
        if self.stopped || self.can_claim_draw(&next, ply) {
            return None;
        }
        let mut tries = next.legal_moves();
        if moves == 1 {
            return tries.iter().copied().find(|&mv| next.after(mv).is_checkmate());
        }
        // The count of quiet moves is part of the position once it could end the line.
        let count = if next.halfmove + 2 * moves >= 100 { u64::from(next.halfmove) + 1 } else { 1 };
        let key = self.key(ply) ^ PROOF_KEY.wrapping_mul(count);
        match self.job.table.get(key, ply) {
            Some(Entry { bound: Bound::Upper, depth, .. }) if depth >= moves as i32 => return None,
            Some(Entry { bound: Bound::Exact, depth, hash_move, .. }) if depth <= moves as i32 => {
                return tries.iter().copied().find(|&mv| HashMove::of(mv) == hash_move);
            }
            _ => {}
        }
        // The fewer defences a try leaves, the likelier it mates and the cheaper it is to refute.
        tries.sort_by_cached_key(|&mv| next.after(mv).count_moves());
        let found = tries.iter().copied().find(|&mv| self.move_mates(&next, mv, moves, ply));
        if !self.stopped {
            let (hash_move, bound) =
                found.map_or((HashMove::NONE, Bound::Upper), |mv| (HashMove::of(mv), Bound::Exact));
            self.job.table.put(
                key,
                ply,
                Entry { hash_move, score: DRAW, evaluation: DRAW, depth: moves as i32, bound },
            );
        }
        found
    }

    /// Only the game's own positions count towards a repetition: a shortest mate repeats none of its own.
    fn can_claim_draw(&self, position: &Position, ply: usize) -> bool {
        position.is_drawn_in_itself()
            || self.repetitions(ply).filter(|&distance| distance >= ply).count() >= 2
    }

    /// The line in which `first` mates in exactly `moves` against the longest defence.
    fn mating_line(&mut self, mut position: Position, first: Move, moves: u32) -> Option<Vec<Move>> {
        let mut line = vec![first];
        for left in (1..moves).rev() {
            let (ply, mv) = (line.len(), line[line.len() - 1]);
            let next = position.after(mv);
            self.enter(&position, mv, &next, ply - 1);
            let holds_out =
                |defence: &Move| left == 1 || self.answer(&next, *defence, left - 1, ply).is_none();
            let defence = next.legal_moves().into_iter().find(holds_out)?;
            line.extend([defence, self.answer(&next, defence, left, ply)?]);
            position = next.after(defence);
        }
        Some(line)
    }
}
