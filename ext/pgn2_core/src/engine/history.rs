//! Which moves have caused cutoffs, wherever they were played.

use super::eval::nnue::man;
use super::ordering::is_forcing;
use super::score::Score;
use super::worker::Worker;
use super::{Heuristic, Knob, Tuning};
use crate::rules::attacks::attacked_squares;
use crate::rules::{Bitboard, Move, Position, Square};

const CEILING: i32 = 16_384;
/// A piece on a square.
const PIECE_TO_COUNT: usize = 12 * 64;
/// Stands for a pass, and for the moves before the root.
pub const NO_PIECE_TO: usize = PIECE_TO_COUNT;

/// By colour, origin and target, and by whether each of the two squares is attacked.
const MOVES: usize = 2 * 64 * 64 * 4;
/// By the piece, its target and its victim.
const CAPTURES: usize = PIECE_TO_COUNT * 6;

/// The merits of quiet moves in themselves, then of captures, and then the continuation history: each quiet move as a
/// sequel to another.
pub struct History(Box<[i16]>);

impl Default for History {
    fn default() -> History {
        History(vec![0; MOVES + CAPTURES + (PIECE_TO_COUNT + 1) * PIECE_TO_COUNT].into())
    }
}

/// What the quiet moves of one node are judged by.
pub struct Context<'a> {
    position: &'a Position,
    tuning: &'a Tuning,
    attacked: Bitboard,
    /// The piece and destination of the last two moves.
    earlier: [usize; 2],
}

/// Where the merits of a quiet move are kept.
pub type Places = [usize; 3];

impl Context<'_> {
    #[inline(always)]
    pub fn places(&self, mv: Move) -> Places {
        let square = |square: Square| 2 * square.index() + usize::from(self.attacked.intersects(square));
        let first = MOVES + CAPTURES + piece_to(self.position, mv);
        let sequel = |earlier| first + earlier * PIECE_TO_COUNT;
        let alone = (self.position.turn.index() * 128 + square(mv.from())) * 128 + square(mv.to());
        [alone, sequel(self.earlier[0]), sequel(self.earlier[1])]
    }
}

/// The piece that `mv` moves, with its target.
#[inline(always)]
pub fn piece_to(position: &Position, mv: Move) -> usize {
    let Some(piece) = position.board.piece_at(mv.from()) else { return 0 };
    man(piece) * 64 + mv.to().index()
}

impl History {
    #[inline(always)]
    pub fn merit(&self, context: &Context, mv: Move) -> i32 {
        let [alone, reply, follow_up] = context.places(mv);
        let sequels = i32::from(self.0[reply]) + i32::from(self.0[follow_up]);
        i32::from(self.0[alone]) + context.tuning.scale(Knob::ContinuationScale, sequels)
    }

    #[inline(always)]
    pub fn capture_merit(&self, position: &Position, mv: Move) -> i32 {
        i32::from(self.0[capture_place(position, mv)])
    }

    /// Credits the move that caused a cutoff, and blames those that were tried before it. A quiet move is not blamed
    /// for losing to a capture.
    #[inline(always)]
    pub fn learn(&mut self, context: &Context, best: Move, failures: &[Move], depth: i32) {
        let bonus = bonus(context.tuning, depth);
        let malus = context.tuning.scale(Knob::HistoryMalusScale, bonus);
        for (mv, change) in failures.iter().map(|&mv| (mv, -malus)).chain([(best, bonus)]) {
            if is_forcing(mv) {
                self.change(&[capture_place(context.position, mv)], change);
            } else if !is_forcing(best) {
                self.change(&context.places(mv), change);
            }
        }
    }

    #[inline(always)]
    pub fn change(&mut self, places: &[usize], change: i32) {
        for &place in places {
            // The change shrinks near the ceiling, so old lessons fade and nothing overflows.
            self.0[place] += (change - i32::from(self.0[place]) * change.abs() / CEILING) as i16;
        }
    }
}

#[inline(always)]
fn bonus(tuning: &Tuning, depth: i32) -> i32 {
    tuning.scale(Knob::HistoryBonusScale, (300 * depth - 150).min(2400))
}

#[inline(always)]
fn capture_place(position: &Position, mv: Move) -> usize {
    MOVES + 6 * piece_to(position, mv) + position.board.kind_at(mv.to()).map_or(0, |victim| victim.index())
}

impl<'job> Worker<'job> {
    #[inline(always)]
    pub fn history_context<'a>(&self, position: &'a Position, ply: usize) -> Context<'a>
    where
        'job: 'a,
    {
        let (board, them) = (&position.board, position.turn.opponent());
        let (attacked, earlier) = match self.uses(Heuristic::HistoryContext) {
            true => (
                attacked_squares(board, them, board.occupied()),
                [ply, ply - 1].map(|ply| self.frames[ply].piece_to),
            ),
            false => (Bitboard::EMPTY_BOARD, [NO_PIECE_TO; 2]),
        };
        Context { position, tuning: &self.job.tuning, attacked, earlier }
    }

    /// A quiet move that raises the evaluation is likelier to be good. `gain` is for the side that made it.
    #[inline(always)]
    pub fn credit_gain(&mut self, ply: usize, gain: Score) {
        if let Some(places) = self.frames[ply].quiet_move.filter(|_| self.uses(Heuristic::EvaluationHistory))
        {
            self.memory.history.change(&places[..1], (3 * gain + 100).clamp(-300, 300));
        }
    }

    /// The quiet move that led to `ply` has no answer, though one was expected.
    #[inline(always)]
    pub fn credit_surprise(&mut self, ply: usize, depth: i32) {
        let frame = &self.frames[ply];
        if let Some(places) =
            frame.quiet_move.filter(|_| frame.expects_cutoff && self.uses(Heuristic::History))
        {
            self.memory.history.change(&places, bonus(&self.job.tuning, depth));
        }
    }
}
