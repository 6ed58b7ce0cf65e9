//! The order in which moves are tried: the table's move, sound captures, quiet moves by their history,
//! and captures that lose material.

use arrayvec::ArrayVec;

use super::exchange::{gain, nets_at_least, value};
use super::history::{Context, History};
use super::table::HashMove;
use crate::rules::{Move, MoveList, PieceKind, Position};

const SOUND_CAPTURE: i32 = 2_000_000;
const LOSING_CAPTURE: i32 = -2_000_000;
/// Holds the place of the quiet moves until they are ranked.
const UNRANKED: i32 = 500_000;
/// A rank is a merit, above this many bits for the move's index.
const INDEX_BITS: u32 = 9;
const TAKEN: i32 = i32::MIN;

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
    ranks: ArrayVec<i32, { 1 << INDEX_BITS }>,
    hash_move: HashMove,
}

impl Picker {
    #[inline(always)]
    pub fn new(hash_move: HashMove) -> Picker {
        Picker { moves: MoveList::new(), ranks: ArrayVec::new(), hash_move }
    }

    /// Without a `context`, quiet moves come in the order of the list.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        context: Option<&Context>,
    ) -> Option<Pick> {
        let hash_move = std::mem::take(&mut self.hash_move);
        if hash_move != HashMove::NONE
            && let Some(index) = self.moves.iter().position(|&mv| HashMove::of(mv) == hash_move)
        {
            return Some(Pick { mv: self.moves.swap_remove(index), merit: SOUND_CAPTURE });
        }
        if self.ranks.is_empty() {
            for (index, &mv) in self.moves.iter().enumerate() {
                self.ranks.push(rank(
                    if is_forcing(mv) { capture_merit(position, mv, history) } else { UNRANKED },
                    index,
                ));
            }
        }
        loop {
            let best = self.ranks.iter().fold(TAKEN, |best, &rank| best.max(rank));
            let (merit, index) = (best >> INDEX_BITS, (!best & ((1 << INDEX_BITS) - 1)) as usize);
            if best == TAKEN {
                return None;
            } else if merit == UNRANKED {
                for (index, (place, &mv)) in self.ranks.iter_mut().zip(&self.moves).enumerate() {
                    if *place >> INDEX_BITS == UNRANKED {
                        *place = rank(context.map_or(0, |context| history.merit(context, mv)), index);
                    }
                }
            } else if merit > UNRANKED && !nets_at_least(position, self.moves[index], 0) {
                self.ranks[index] = rank(merit + LOSING_CAPTURE - SOUND_CAPTURE, index);
            } else {
                self.ranks[index] = TAKEN;
                return Some(Pick { mv: self.moves[index], merit });
            }
        }
    }

    #[inline(always)]
    pub fn drop_quiet_moves(&mut self, is_spared: impl Fn(Move) -> bool) {
        for (rank, &mv) in self.ranks.iter_mut().zip(&self.moves) {
            if !is_forcing(mv) && !is_spared(mv) {
                *rank = TAKEN;
            }
        }
    }
}

/// Of two moves with one merit, the first in the list ranks higher.
#[inline(always)]
fn rank(merit: i32, index: usize) -> i32 {
    merit << INDEX_BITS | !(index as i32) & ((1 << INDEX_BITS) - 1)
}

/// The greatest victim first, unless the history says otherwise, and then the least attacker.
#[inline(always)]
fn capture_merit(position: &Position, mv: Move, history: &History) -> i32 {
    SOUND_CAPTURE + 16 * gain(position, mv) + history.capture_merit(position, mv) / 3
        - position.board.kind_at(mv.from()).map_or(0, value)
}
