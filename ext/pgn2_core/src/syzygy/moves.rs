//! Choosing moves: win as soon as the fifty-move clock can be reset, and lose as late.

use super::probe::{one_ply_earlier, zeroes};
use super::tablebase::admit;
use super::{ProbeError, Tablebase, Wdl};
use crate::rules::{Move, Position};

/// Well over the longest DTZ of seven pieces, so only damaged tables make a line wander this long.
const LONGEST_PHASE: u32 = 1500;

/// What a move gets for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub mv: Move,
    /// With the position's own fifty-move clock.
    pub wdl: Wdl,
    /// Counted from before the move, so a winning capture, pawn move or mate has 1.
    pub dtz: i32,
    pub mates: bool,
    /// After a capture or a pawn move: the DTZ of the next phase, for the mover. It breaks ties.
    next_phase: i32,
}

impl RankedMove {
    /// Lower is better.
    fn rank(&self) -> impl Ord + use<> {
        (!self.mates, -self.dtz.signum(), self.dtz, self.next_phase)
    }
}

/// The moves that the tables can judge, the best first, and the others with what each lacks.
pub type PartialRanking = (Vec<RankedMove>, Vec<(Move, ProbeError)>);

impl Tablebase {
    /// Every legal move, the best first.
    pub fn ranked_moves(&self, position: &Position) -> Result<Vec<RankedMove>, ProbeError> {
        let (ranked, unknown) = self.partial_ranking(position)?;
        unknown.into_iter().next().map_or(Ok(ranked), |(_, missing)| Err(missing))
    }

    /// Every legal move, even if some lead to a table that is missing.
    pub fn partial_ranking(&self, position: &Position) -> Result<PartialRanking, ProbeError> {
        admit(position)?;
        let (mut ranked, mut unknown) = PartialRanking::default();
        for mv in position.legal_moves() {
            match self.judge(position, mv) {
                Ok(judged) => ranked.push(judged),
                Err(missing @ ProbeError::MissingTable(..)) => unknown.push((mv, missing)),
                Err(error) => return Err(error),
            }
        }
        ranked.sort_by_key(RankedMove::rank);
        Ok((ranked, unknown))
    }

    /// A move that keeps the result and makes progress, or `None` if there is no legal move.
    /// A missing table is an error only if the move that needs it could be better than the rest.
    pub fn best_move(&self, position: &Position) -> Result<Option<RankedMove>, ProbeError> {
        let (ranked, unknown) = self.partial_ranking(position)?;
        let best = ranked.first().copied();
        match (unknown.into_iter().next(), best) {
            (None, _) | (_, Some(RankedMove { dtz: 1, .. })) => Ok(best),
            (_, Some(RankedMove { dtz: 0, .. })) if self.wdl(position)? == Wdl::Draw => Ok(best),
            (Some((_, missing)), _) => Err(missing),
        }
    }

    /// Best moves for both sides as far as mate, claiming no draw. A drawn position has none.
    /// The line ends at its first error.
    pub fn main_line(&self, start: &Position) -> impl Iterator<Item = Result<Move, ProbeError>> + use<'_> {
        let mut next = Some(*start);
        let (mut plies, mut phase) = (0, 0);
        std::iter::from_fn(move || {
            let position = next.take()?;
            if plies == 0 {
                match self.wdl(&position) {
                    Ok(Wdl::Draw) => return None,
                    Ok(_) => {}
                    Err(error) => return Some(Err(error)),
                }
            }
            if position.is_checkmate() {
                return None;
            }
            Some(self.best_move(&position).and_then(|best| {
                let best = best.filter(|best| best.dtz != 0 && phase < LONGEST_PHASE);
                let mv = best.ok_or_else(|| self.contradiction(&position))?.mv;
                plies += 1;
                phase = if zeroes(&position, mv) { 0 } else { phase + 1 };
                next = Some(position.after(mv));
                Ok(mv)
            }))
        })
    }

    /// What `mv`, which must be legal, gets for the side that makes it.
    fn judge(&self, position: &Position, mv: Move) -> Result<RankedMove, ProbeError> {
        let next = position.after(mv);
        if next.is_checkmate() {
            return Ok(RankedMove { mv, wdl: Wdl::Win, dtz: 1, mates: true, next_phase: 0 });
        }
        if !zeroes(position, mv) {
            let dtz = one_ply_earlier(self.dtz(&next)?);
            return Ok(RankedMove {
                mv,
                wdl: Wdl::from_dtz(dtz, position.halfmove),
                dtz,
                mates: false,
                next_phase: 0,
            });
        }
        let wdl = -self.wdl(&next)?;
        let next_phase = match self.dtz(&next) {
            Err(ProbeError::MissingTable(..)) => i32::MAX,
            reply => -reply?,
        };
        Ok(RankedMove { mv, wdl, dtz: wdl.zeroing_dtz(), mates: false, next_phase })
    }
}
