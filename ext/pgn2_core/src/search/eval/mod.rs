//! The static evaluation: a weighted count of features, tapered from the middlegame to the ending.
//!
//! The counting knows nothing of the weights, so `bench/selfplay` fits them with the same code.

mod army;
mod endings;
mod king;
mod pawns;
mod pieces;
pub mod terms;
mod weights;

use army::Army;
pub use endings::is_special_ending;
pub use weights::FITTED;

use super::score::{LARGEST_ESTIMATE, Score};
use crate::rules::{PieceKind, Position};

/// Each feature's worth in centipawns, in the middlegame and in the ending.
pub type Weights = [(i16, i16); terms::COUNT];

/// The [`phase`] of the starting position.
pub const OPENING_PHASE: i32 = 24;

/// Receives one side's features.
pub trait Tally {
    fn add(&mut self, feature: usize, count: i32);
}

struct Sum<'a> {
    weights: &'a Weights,
    middle: i32,
    end: i32,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, feature: usize, count: i32) {
        let (middle, end) = self.weights[feature];
        self.middle += i32::from(middle) * count;
        self.end += i32::from(end) * count;
    }
}

/// The position's worth to the side to move.
#[inline(always)]
pub fn evaluate(position: &Position, weights: &Weights) -> Score {
    let (mut ours, mut theirs) = (Sum { weights, middle: 0, end: 0 }, Sum { weights, middle: 0, end: 0 });
    count_features(position, &mut ours, &mut theirs);
    let (middle, end, phase) = (ours.middle - theirs.middle, ours.end - theirs.end, phase(position));
    let score = (middle * phase + end * (OPENING_PHASE - phase)) / OPENING_PHASE;
    endings::adjust(position, score).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
}

/// Shrinks an evaluation as the fifty-move rule nears, so that the better side makes progress.
#[inline(always)]
pub(super) fn fade(score: Score, position: &Position) -> Score {
    score * (200 - position.halfmove.min(100) as Score) / 200
}

/// How much of the pieces' strength is left, from 0 in a pawn ending.
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let number = |kind| army::count(position.board.kind(kind));
    let minors = number(PieceKind::Knight) + number(PieceKind::Bishop);
    (minors + 2 * number(PieceKind::Rook) + 4 * number(PieceKind::Queen)).min(OPENING_PHASE)
}

/// `ours` receives the features of the side to move.
#[inline(always)]
pub fn count_features<T: Tally>(position: &Position, ours: &mut T, theirs: &mut T) {
    let mut us = Army::new(&position.board, position.turn);
    let mut them = Army::new(&position.board, position.turn.opponent());
    ours.add(terms::TEMPO, 1);
    pieces::count_activity(&mut us, &them.flipped(), ours);
    pieces::count_activity(&mut them, &us.flipped(), theirs);
    count_relations(&us, &them.flipped(), ours);
    count_relations(&them, &us.flipped(), theirs);
}

/// The features that need both sides' attacks.
#[inline(always)]
fn count_relations(us: &Army, them: &Army, tally: &mut impl Tally) {
    pawns::count_structure(us, them, tally);
    pawns::count_passers(us, them, tally);
    pieces::count_threats(us, them, tally);
    king::count_shelter(us, them, tally);
    king::count_checks(us, them, tally);
}
