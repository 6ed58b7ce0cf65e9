//! Win, draw or loss.

use std::ops::Neg;

/// Half-moves without a capture or a pawn move after which a draw can be claimed.
const FIFTY_MOVES: u32 = 100;

/// The result for the side to move. The two beside `Draw` are drawn only by the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(i8)]
pub enum Wdl {
    Loss = -2,
    BlessedLoss = -1,
    Draw = 0,
    CursedWin = 1,
    Win = 2,
}

impl Wdl {
    pub(super) const ALL: [Wdl; 5] = [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];

    /// The result of a position with this `dtz`, when the fifty-move clock stands at `halfmove`.
    pub fn from_dtz(dtz: i32, halfmove: u32) -> Wdl {
        let in_time = dtz.unsigned_abs().saturating_add(halfmove) <= FIFTY_MOVES;
        match (dtz.signum(), in_time) {
            (1, true) => Wdl::Win,
            (1, false) => Wdl::CursedWin,
            (-1, true) => Wdl::Loss,
            (-1, false) => Wdl::BlessedLoss,
            _ => Wdl::Draw,
        }
    }

    /// The DTZ of a position that gets this result by a capture or a pawn move.
    pub(super) fn zeroing_dtz(self) -> i32 {
        match self {
            Wdl::Loss => -1,
            Wdl::BlessedLoss => -101,
            Wdl::Draw => 0,
            Wdl::CursedWin => 101,
            Wdl::Win => 1,
        }
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        Wdl::ALL[(2 - self as i8) as usize]
    }
}
