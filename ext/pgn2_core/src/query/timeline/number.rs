//! The numbers of a position. One that is missing is NaN, which no sum loses and no comparison accepts.

use super::block::{Block, LANES, Mask, Squares, each_lane, lanes_of};
use super::{Set, Timeline};
use crate::pgn::commands::{Readings, Score};
use crate::rules::{Color, PieceKind, Setup};

/// A mate in `n` moves counts as this many centipawns, less `n`, which is beyond any engine's other scores.
const MATE: i64 = 100_000;
const LONGEST_MATE: i64 = 10_000;

type Numbers = [f64; LANES];

#[derive(Clone, Debug)]
pub enum Term {
    Count(Set),
    Ply,
    Material,
    Repetitions,
    Eval,
    Clock,
}

#[derive(Clone, Debug)]
pub struct Sum {
    constant: f64,
    /// Each with its sign.
    terms: Vec<(f64, Term)>,
}

impl Sum {
    pub fn constant(constant: f64) -> Sum {
        Sum { constant, terms: Vec::new() }
    }

    pub fn of(term: Term) -> Sum {
        Sum { constant: 0.0, terms: vec![(1.0, term)] }
    }

    #[must_use]
    pub fn plus(mut self, other: Sum) -> Sum {
        self.constant += other.constant;
        self.terms.extend(other.terms);
        self
    }

    #[must_use]
    pub fn negated(mut self) -> Sum {
        self.constant = -self.constant;
        self.terms.iter_mut().for_each(|(sign, _)| *sign = -*sign);
        self
    }

    pub(super) fn size(&self) -> usize {
        self.terms.iter().map(|(_, term)| if let Term::Count(set) = term { set.size() } else { 1 }).sum()
    }

    pub(super) fn reads_comments(&self) -> bool {
        self.terms.iter().any(|(_, term)| matches!(term, Term::Eval | Term::Clock))
    }

    /// Its value in the `wanted` lanes of the block at `index`.
    #[inline(always)]
    pub(super) fn find(
        &self,
        timeline: &Timeline,
        (index, wanted): (usize, Mask),
        flipped: bool,
        stack: &mut Vec<Squares>,
    ) -> Numbers {
        let (block, first) = (&timeline.blocks()[index], index * LANES);
        let mut sum = [self.constant; LANES];
        for (sign, term) in &self.terms {
            let values = match term {
                Term::Count(set) => {
                    let squares = set.find(block, flipped, timeline.cpu, stack);
                    each_lane(|lane| f64::from(squares[lane].count_ones() as i32))
                }
                Term::Ply => each_lane(|lane| first as f64 + lane as f64),
                Term::Material => material(block),
                Term::Repetitions => one_by_one(first, wanted, &|ply| Some(timeline.repetitions(ply).into())),
                // Most games of most collections have no comments.
                _ if timeline.game.is_none_or(|game| game.tokens().len() == timeline.last_ply) => {
                    [f64::NAN; LANES]
                }
                Term::Eval => one_by_one(first, wanted, &|ply| eval(timeline, ply)),
                Term::Clock => one_by_one(first, wanted, &|ply| clock(timeline, ply)),
            };
            let sign = if flipped && matches!(term, Term::Material | Term::Eval) { -sign } else { *sign };
            sum = each_lane(|lane| sum[lane] + sign * values[lane]);
        }
        // As floats, 0.3 less 0.1 is not 0.2. Only a clock has a fraction, and none finer than a nanosecond.
        if self.terms.iter().any(|(_, term)| matches!(term, Term::Clock)) {
            sum = each_lane(|lane| (sum[lane] * 1e9).round() / 1e9);
        }
        sum
    }
}

fn one_by_one(first: usize, wanted: Mask, value: &dyn Fn(usize) -> Option<f64>) -> Numbers {
    let mut values = [f64::NAN; LANES];
    for lane in lanes_of(wanted) {
        values[lane] = value(first + lane).unwrap_or(f64::NAN);
    }
    values
}

#[inline(always)]
fn material(block: &Block) -> Numbers {
    let mut lead = [0; LANES];
    for kind in PieceKind::all_except_king() {
        let count = |color, lane| block.pieces(color, kind, lane).count_ones() as i32;
        let value = Setup::PIECE_VALUES[kind.index()];
        lead = each_lane(|lane| lead[lane] + value * (count(Color::White, lane) - count(Color::Black, lane)));
    }
    each_lane(|lane| f64::from(lead[lane]))
}

fn readings(timeline: &Timeline, ply: usize) -> Option<Readings> {
    Some(Readings::after_move(&timeline.game?.comment_after(timeline.move_token(ply)?)?))
}

fn eval(timeline: &Timeline, ply: usize) -> Option<f64> {
    let turn = timeline.turn(ply);
    let centipawns = match readings(timeline, ply)?.eval?.for_white(turn) {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(0) if turn.is_white() => -MATE,
        Score::Mate(0) => MATE,
        Score::Mate(moves) => moves.signum() * (MATE - moves.abs().min(LONGEST_MATE)),
    };
    Some(centipawns as f64)
}

/// One division gives the same float as the query's own decimal does.
fn clock(timeline: &Timeline, ply: usize) -> Option<f64> {
    Some(readings(timeline, ply)?.clock?.as_nanos() as f64 / 1e9)
}
