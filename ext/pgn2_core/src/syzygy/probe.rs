//! The true WDL and DTZ of a position.
//!
//! Tables know nothing of en passant, and store whatever compresses best where a capture (or, for
//! DTZ, a pawn move) is best. So those moves are searched. Each capture removes a piece, which
//! bounds the depth.

use super::tablebase::{admit, piece_count};
use super::{Metric, ProbeError, Tablebase, Wdl};
use crate::rules::{Move, MoveList, Position};

/// A result, and whether a capture is known to be the way to it.
struct Verdict {
    wdl: Wdl,
    by_capture: bool,
}

impl Tablebase {
    /// The result for the side to move, as if the fifty-move clock stood at 0.
    pub fn wdl(&self, position: &Position) -> Result<Wdl, ProbeError> {
        admit(position)?;
        Ok(self.verdict(position, Wdl::Win)?.wdl)
    }

    /// The result for the side to move, with the position's own fifty-move clock.
    pub fn wdl_on_the_clock(&self, position: &Position) -> Result<Wdl, ProbeError> {
        if position.halfmove == 0 || position.is_checkmate() {
            return self.wdl(position);
        }
        Ok(Wdl::from_dtz(self.dtz(position)?, position.halfmove))
    }

    /// Plies to a capture, a pawn move or mate: positive when winning, 0 when drawn, and -1 when
    /// mated. It is beyond 100 if the fifty-move rule spoils the result. Tables that count in whole
    /// moves may give one ply too few, but never where that would change the result.
    pub fn dtz(&self, position: &Position) -> Result<i32, ProbeError> {
        admit(position)?;
        match self.direct_dtz(position)? {
            (_, Some(dtz)) => Ok(dtz),
            (wdl, None) => self.dtz_from_replies(position, wdl),
        }
    }

    /// The search stops at a capture that gets `enough`, so a result that high is a lower bound.
    fn verdict(&self, position: &Position, enough: Wdl) -> Result<Verdict, ProbeError> {
        if piece_count(position) == 2 {
            return Ok(Verdict { wdl: Wdl::Draw, by_capture: false });
        }
        let mut captures = MoveList::new();
        position.list_moves(position.board.color(position.turn.opponent()), &mut captures);
        let mut best = None;
        for &capture in &captures {
            let refutation = -best.unwrap_or(Wdl::Loss);
            let wdl = -self.verdict(&position.after(capture), refutation)?.wdl;
            if wdl >= enough {
                return Ok(Verdict { wdl, by_capture: true });
            }
            best = best.max(Some(wdl));
        }
        // Without its en passant captures, the table may see this position as stalemate.
        if let Some(wdl) = best
            && position.en_passant.is_some()
            && captures.len() == position.count_moves() as usize
        {
            return Ok(Verdict { wdl, by_capture: true });
        }
        let stored = self.look_up(position, Metric::Wdl, |table, material| table.wdl(position, material))?;
        Ok(match best {
            Some(wdl) if wdl > stored => {
                let by_capture = wdl > Wdl::Draw || self.only_en_passant_gets(wdl, position, &captures)?;
                Verdict { wdl, by_capture }
            }
            _ => Verdict { wdl: stored, by_capture: best == Some(stored) && stored > Wdl::Draw },
        })
    }

    /// If so, the DTZ table describes a position with another result.
    fn only_en_passant_gets(
        &self,
        wdl: Wdl,
        position: &Position,
        captures: &[Move],
    ) -> Result<bool, ProbeError> {
        if !captures.iter().any(|capture| capture.is_en_passant()) {
            return Ok(false);
        }
        for &capture in captures.iter().filter(|capture| !capture.is_en_passant()) {
            if -self.verdict(&position.after(capture), Wdl::Win)?.wdl >= wdl {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The result, and the DTZ unless the table holds only the other side's moves.
    fn direct_dtz(&self, position: &Position) -> Result<(Wdl, Option<i32>), ProbeError> {
        let Verdict { wdl, by_capture } = self.verdict(position, Wdl::Win)?;
        if wdl == Wdl::Draw || by_capture || wdl > Wdl::Draw && self.pawn_push_gets(wdl, position)? {
            return Ok((wdl, Some(wdl.zeroing_dtz())));
        }
        Ok((wdl, self.look_up(position, Metric::Dtz, |table, material| table.dtz(position, material, wdl))?))
    }

    /// A promotion's missing table matters only if no other push gets the result.
    fn pawn_push_gets(&self, wdl: Wdl, position: &Position) -> Result<bool, ProbeError> {
        if position.board.pawns(position.turn).is_empty() {
            return Ok(false);
        }
        let mut otherwise = Ok(false);
        for &push in position.legal_moves().iter().filter(|&&mv| !mv.is_capture() && zeroes(position, mv)) {
            match self.verdict(&position.after(push), Wdl::Win) {
                Ok(reply) if -reply.wdl == wdl => return Ok(true),
                Ok(_) => {}
                Err(missing @ ProbeError::MissingTable(..)) => otherwise = otherwise.and(Err(missing)),
                Err(error) => return Err(error),
            }
        }
        otherwise
    }

    /// Looks one ply ahead, where the table holds the side to move.
    fn dtz_from_replies(&self, position: &Position, wdl: Wdl) -> Result<i32, ProbeError> {
        let winning = wdl > Wdl::Draw;
        let mut best = (!winning).then_some(wdl.zeroing_dtz());
        for &mv in position.legal_moves().iter().filter(|&&mv| !zeroes(position, mv)) {
            let next = position.after(mv);
            if next.is_checkmate() {
                return Ok(1);
            }
            if winning && self.verdict(&next, Wdl::Draw)?.wdl >= Wdl::Draw {
                continue;
            }
            let reply = self.direct_dtz(&next)?.1.ok_or_else(|| self.contradiction(position))?;
            let dtz = one_ply_earlier(reply);
            // The quickest win and the slowest loss are both the lowest number.
            best = Some(best.map_or(dtz, |best| best.min(dtz)));
        }
        best.ok_or_else(|| self.contradiction(position))
    }
}

/// Whether `mv` resets the fifty-move clock.
pub(super) fn zeroes(position: &Position, mv: Move) -> bool {
    mv.is_capture() || position.board.pawns(position.turn).intersects(mv.from())
}

/// The DTZ of a quiet move, from that of the position that it leads to.
pub(super) fn one_ply_earlier(reply: i32) -> i32 {
    -reply - reply.signum()
}
