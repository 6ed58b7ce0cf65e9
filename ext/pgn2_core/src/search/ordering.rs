//! The order in which moves are tried: the table's move, sound captures, quiet moves by their history,
//! and captures that lose material.

use arrayvec::ArrayVec;

use super::exchange::{gain, nets_at_least, value};
use super::table::Hint;
use crate::rules::{Move, MoveList, PieceKind, Position};

const SOUND_CAPTURE: i32 = 2_000_000;
const LOSING_CAPTURE: i32 = -2_000_000;

/// Captures and promotions to a queen.
#[inline(always)]
pub fn is_forcing(mv: Move) -> bool {
    mv.promotion().map_or(mv.is_capture(), |kind| kind == PieceKind::Queen)
}

#[derive(Clone, Copy)]
pub struct Pick {
    pub mv: Move,
    /// For a quiet move, its history.
    pub merit: i32,
}

impl Pick {
    pub fn is_losing_capture(self) -> bool {
        self.merit < LOSING_CAPTURE / 2
    }
}

/// Hands out moves best first. It ranks them only when it must, since the first often ends the node.
pub struct Picker {
    pub moves: MoveList,
    merits: ArrayVec<i32, 512>,
    hint: Hint,
}

impl Picker {
    #[inline(always)]
    pub fn new(hint: Hint) -> Picker {
        Picker { moves: MoveList::new(), merits: ArrayVec::new(), hint }
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, quiet_merit: impl Fn(Move) -> i32) -> Option<Pick> {
        let hint = std::mem::take(&mut self.hint);
        if hint != Hint::NONE
            && let Some(index) = self.moves.iter().position(|&mv| Hint::of(mv) == hint)
        {
            return Some(Pick { mv: self.moves.swap_remove(index), merit: SOUND_CAPTURE });
        }
        if self.merits.is_empty() {
            let merit = |&mv| if is_forcing(mv) { capture_merit(position, mv) } else { quiet_merit(mv) };
            self.merits.extend(self.moves.iter().map(merit));
        }
        loop {
            let merit = self.merits.iter().copied().max()?;
            let index = self.merits.iter().position(|&other| other == merit)?;
            if merit > SOUND_CAPTURE / 2 && !nets_at_least(position, self.moves[index], 0) {
                self.merits[index] += LOSING_CAPTURE - SOUND_CAPTURE;
                continue;
            }
            self.merits.swap_remove(index);
            return Some(Pick { mv: self.moves.swap_remove(index), merit });
        }
    }

    pub fn drop_quiet_moves(&mut self, is_spared: impl Fn(Move) -> bool) {
        for index in (0..self.merits.len()).rev() {
            if !is_forcing(self.moves[index]) && !is_spared(self.moves[index]) {
                self.moves.swap_remove(index);
                self.merits.swap_remove(index);
            }
        }
    }
}

/// The greatest victim first, and then the least attacker.
#[inline(always)]
fn capture_merit(position: &Position, mv: Move) -> i32 {
    SOUND_CAPTURE + 16 * gain(position, mv) - position.board.kind_at(mv.from()).map_or(0, value)
}
