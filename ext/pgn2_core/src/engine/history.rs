//! Which quiet moves have caused cutoffs, wherever they were played.

use super::Heuristic;
use super::worker::Worker;
use crate::rules::attacks::attacked_squares;
use crate::rules::{Bitboard, Move, Position, Square};

const CEILING: i32 = 16_384;
/// A piece on a square.
const PIECE_TO_COUNT: usize = 12 * 64;
/// Stands for a pass, and for the moves before the root.
pub const NO_PIECE_TO: usize = PIECE_TO_COUNT;

/// By colour, origin and target, and by whether each of the two squares is attacked.
const MOVES: usize = 2 * 64 * 64 * 4;

/// The merits of moves in themselves, followed by the continuation history: each move as a sequel to another.
pub struct History(Box<[i16]>);

impl Default for History {
    fn default() -> History {
        History(vec![0; MOVES + (PIECE_TO_COUNT + 1) * PIECE_TO_COUNT].into())
    }
}

/// What the quiet moves of one node are judged by.
pub struct Context<'a> {
    position: &'a Position,
    attacked: Bitboard,
    /// The piece and destination of the last two moves.
    earlier: [usize; 2],
}

impl Context<'_> {
    #[inline(always)]
    fn places(&self, mv: Move) -> [usize; 3] {
        let square = |square: Square| 2 * square.index() + usize::from(self.attacked.intersects(square));
        let sequel = |earlier| MOVES + earlier * PIECE_TO_COUNT + piece_to(self.position, mv);
        let alone = (self.position.turn.index() * 128 + square(mv.from())) * 128 + square(mv.to());
        [alone, sequel(self.earlier[0]), sequel(self.earlier[1])]
    }
}

/// The piece that `mv` moves, with its target.
#[inline(always)]
pub fn piece_to(position: &Position, mv: Move) -> usize {
    position.board.piece_at(mv.from()).map_or(0, |piece| piece.index()) * 64 + mv.to().index()
}

impl History {
    #[inline(always)]
    pub fn merit(&self, context: &Context, mv: Move) -> i32 {
        let [alone, reply, follow_up] = context.places(mv);
        i32::from(self.0[alone]) + (i32::from(self.0[reply]) + i32::from(self.0[follow_up])) * 3 / 4
    }

    /// Credits the move that caused a cutoff, and blames those that were tried before it.
    #[inline(always)]
    pub fn learn(&mut self, context: &Context, best: Move, failures: &[Move], depth: i32) {
        let bonus = (200 * depth - 100).min(1800);
        for (mv, change) in failures.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            for place in context.places(mv) {
                // The change shrinks near the ceiling, so old lessons fade and nothing overflows.
                self.0[place] += (change - i32::from(self.0[place]) * bonus / CEILING) as i16;
            }
        }
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub fn history_context<'a>(&self, position: &'a Position, ply: usize) -> Context<'a> {
        let (board, them) = (&position.board, position.turn.opponent());
        let (attacked, earlier) = match self.uses(Heuristic::HistoryContext) {
            true => (
                attacked_squares(board, them, board.occupied()),
                [ply, ply - 1].map(|ply| self.frames[ply].piece_to),
            ),
            false => (Bitboard::EMPTY_BOARD, [NO_PIECE_TO; 2]),
        };
        Context { position, attacked, earlier }
    }
}
