//! A position with the past that decides repetitions.

use crate::rules::endings::is_threefold;
use crate::rules::{Move, PASS, Position};

#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    /// The keys of the earlier positions that could still recur, oldest first.
    past: Vec<u64>,
}

impl Game {
    pub fn new(position: Position) -> Game {
        Game { position, past: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn past(&self) -> &[u64] {
        &self.past
    }

    /// Makes `mv`, which must be legal here.
    pub fn play(&mut self, mv: Move) {
        self.past.push(self.position.zobrist());
        self.position.play(mv);
        if self.position.halfmove == 0 || mv == PASS {
            self.past.clear();
        }
    }

    /// Whether a position that could still recur has stood twice.
    pub(super) fn has_repeated(&self) -> bool {
        let keys = [&self.past[..], &[self.position.zobrist()]].concat();
        (1..keys.len()).any(|index| keys[..index].contains(&keys[index]))
    }

    /// Whether the position is drawn, or a draw can be claimed, for a reason other than stalemate.
    pub fn is_drawn(&self) -> bool {
        let key = self.position.zobrist();
        self.position.is_drawn_in_itself()
            || is_threefold(1 + self.past.iter().filter(|&&earlier| earlier == key).count())
    }
}
