//! Which quiet moves have caused cutoffs, wherever they were played.

use crate::rules::{Color, Move};

const CEILING: i32 = 16_384;

/// By colour, origin and target.
pub struct History([[[i16; 64]; 64]; 2]);

impl Default for History {
    fn default() -> History {
        History([[[0; 64]; 64]; 2])
    }
}

impl History {
    #[inline(always)]
    pub fn merit(&self, mover: Color, mv: Move) -> i32 {
        i32::from(self.0[mover.index()][mv.from().index()][mv.to().index()])
    }

    /// Credits the move that caused a cutoff, and blames those that were tried before it.
    pub fn learn(&mut self, mover: Color, best: Move, failures: &[Move], depth: i32) {
        let bonus = (200 * depth - 100).min(1800);
        for (mv, change) in failures.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            let merit = &mut self.0[mover.index()][mv.from().index()][mv.to().index()];
            // The change shrinks near the ceiling, so old lessons fade and nothing overflows.
            *merit += (change - i32::from(*merit) * bonus / CEILING) as i16;
        }
    }
}
