//! Which quiet moves have caused cutoffs: anywhere, and after each of the last two moves.

use crate::rules::{Move, Position};

const GESTURES: usize = 12 * 64;
const CEILING: i32 = 16_384;

/// A piece and where it lands, which is all that history knows of a move.
#[derive(Clone, Copy, Debug)]
pub struct Gesture(u16);

impl Gesture {
    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Gesture {
        let piece = position.board.piece_at(mv.from()).map_or(0, |piece| piece.index());
        Gesture((piece * 64 + mv.to().index()) as u16)
    }
}

/// The last two moves, where there were any.
pub type Context = [Option<Gesture>; 2];

pub struct History {
    /// By colour, origin and target.
    anywhere: Vec<i16>,
    /// By the earlier gesture and this one.
    follow_ups: Vec<i16>,
}

impl Default for History {
    fn default() -> History {
        History { anywhere: vec![0; 2 * 64 * 64], follow_ups: vec![0; GESTURES * GESTURES] }
    }
}

impl History {
    pub fn clear(&mut self) {
        self.anywhere.fill(0);
        self.follow_ups.fill(0);
    }

    #[inline(always)]
    pub fn merit(&self, position: &Position, mv: Move, context: Context) -> i32 {
        let follow_ups =
            follow_up_indices(position, mv, context).map(|index| i32::from(self.follow_ups[index]));
        i32::from(self.anywhere[anywhere_index(position, mv)]) + follow_ups.sum::<i32>()
    }

    /// Credits the move that caused a cutoff, and blames those that were tried before it.
    pub fn learn(
        &mut self,
        position: &Position,
        best: Move,
        failures: &[Move],
        context: Context,
        depth: i32,
    ) {
        let bonus = (200 * depth - 100).min(1800);
        for (mv, change) in failures.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            nudge(&mut self.anywhere[anywhere_index(position, mv)], change);
            for index in follow_up_indices(position, mv, context) {
                nudge(&mut self.follow_ups[index], change);
            }
        }
    }
}

#[inline(always)]
fn anywhere_index(position: &Position, mv: Move) -> usize {
    (position.turn.index() * 64 + mv.from().index()) * 64 + mv.to().index()
}

#[inline(always)]
fn follow_up_indices(position: &Position, mv: Move, context: Context) -> impl Iterator<Item = usize> {
    let gesture = usize::from(Gesture::of(position, mv).0);
    context.into_iter().flatten().map(move |earlier| usize::from(earlier.0) * GESTURES + gesture)
}

/// The change shrinks near the ceiling, so old lessons fade and nothing overflows.
fn nudge(merit: &mut i16, change: i32) {
    *merit += (change - i32::from(*merit) * change.abs() / CEILING) as i16;
}
