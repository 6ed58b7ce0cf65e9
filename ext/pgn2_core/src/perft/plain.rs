//! Perft by the generator that the rest of the crate uses. The kernel must count the same.

use crate::cancel::Cancel;
use crate::rules::{Bitboard, MoveList, Position};

pub fn count(position: &Position, depth: u32, cancel: &Cancel) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves().into(),
        _ if cancel.is_requested() => 0,
        _ => {
            let mut moves = MoveList::new();
            position.list_moves(Bitboard::FULL_BOARD, &mut moves);
            moves.iter().map(|&mv| count(&position.after(mv), depth - 1, cancel)).sum()
        }
    }
}
