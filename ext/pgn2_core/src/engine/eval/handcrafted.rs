//! The handcrafted half of the evaluation: a weighted count of features and neurons, tapered from the middlegame to
//! the ending. The counting knows nothing of the weights, so `bench/selfplay` fits them with the same code.

use std::hint::black_box;

use super::side::{self, Side};
use super::{king, pawns, pieces, sums, terms, threats};
use crate::cpu::Cpu;
use crate::engine::score::Score;
use crate::rules::{Color, PieceKind, Position};

/// A neuron is a weighted sum of both sides' features, such as the makings of an attack. It counts by its
/// square, so features that belong together are worth more than their sum. The first is worth nothing: its
/// two halves are the plain worth in the middlegame and in the ending.
pub const NEURONS: usize = 16;
/// The last row: each neuron's output weight in the middlegame, and then in the ending.
pub const OUTPUT_ROW: usize = terms::COUNT;
pub const ROWS: usize = OUTPUT_ROW + 1;
/// The [`phase`] of the starting position.
pub const OPENING_PHASE: i32 = 24;
pub const FULL_SCALE: i32 = 16;
/// A neuron counts from nothing up to this, so that none runs away in a lopsided position.
pub const MAX_ACTIVATION: i32 = 2048;
/// A neuron at its strongest gives `MAX_ACTIVATION` times its output weight, in these parts of a centipawn.
pub const OUTPUT_DIVISOR: i32 = 256;

/// What a feature adds to each of its own side's neurons, and then to each of the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; 2 * NEURONS]);

impl Row {
    pub const ZERO: Row = Row([0; 2 * NEURONS]);
}

pub type Rows = [Row; ROWS];

/// Receives one side's features.
pub trait Tally {
    fn add(&mut self, feature: usize, count: i32);

    /// Left to itself, the compiler would branch on `is_there`, which cannot be predicted.
    #[inline(always)]
    fn add_if(&mut self, feature: usize, is_there: bool) {
        self.add(feature, black_box(i32::from(is_there)));
    }
}

/// For the mover.
#[inline(always)]
pub(super) fn output(position: &Position, rows: &Rows, cpu: Cpu) -> Score {
    let (middle, end) = totals(position, rows, cpu);
    let leader = if end > 0 { position.turn } else { position.turn.opponent() };
    let (end, phase) = (end * scale_factor(position, leader) / FULL_SCALE, phase(position));
    (middle * phase + end * (OPENING_PHASE - phase)) / OPENING_PHASE
}

/// For the middlegame and for the ending.
#[inline(always)]
fn totals(position: &Position, rows: &Rows, cpu: Cpu) -> (Score, Score) {
    let [ours, theirs] = sums::sum_rows(position, rows, cpu);
    let (ours, theirs, outputs) = (&ours.0, &theirs.0, &rows[OUTPUT_ROW].0);
    let square =
        |own: i16, other: i16| i32::from(own.saturating_add(other).clamp(0, MAX_ACTIVATION as i16)).pow(2);
    let (mut middle, mut end) = (0, 0);
    for neuron in 0..NEURONS {
        let lead =
            square(ours[neuron], theirs[NEURONS + neuron]) - square(theirs[neuron], ours[NEURONS + neuron]);
        middle += lead / MAX_ACTIVATION * i32::from(outputs[neuron]);
        end += lead / MAX_ACTIVATION * i32::from(outputs[NEURONS + neuron]);
    }
    let plain = |index: usize| i32::from(ours[index]) - i32::from(theirs[index]);
    (plain(0) + middle / OUTPUT_DIVISOR, plain(NEURONS) + end / OUTPUT_DIVISOR)
}

/// The fewer pawns the `leader` has, the less of his lead wins an ending.
#[inline(always)]
pub fn scale_factor(position: &Position, leader: Color) -> i32 {
    (10 + side::count(position.board.pawns(leader))).min(FULL_SCALE)
}

/// How much of the pieces' strength is left, from 0 in a pawn ending.
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let number = |kind| side::count(position.board.kind(kind));
    let minors = number(PieceKind::Knight) + number(PieceKind::Bishop);
    (minors + 2 * number(PieceKind::Rook) + 4 * number(PieceKind::Queen)).min(OPENING_PHASE)
}

/// `ours` receives the features of the side to move.
#[inline(always)]
pub fn count_features<T: Tally>(position: &Position, ours: &mut T, theirs: &mut T) {
    let mut us = Side::new(position, position.turn);
    let mut them = Side::new(position, position.turn.opponent());
    ours.add(terms::TEMPO, 1);
    theirs.add(terms::TEMPO + 1, 1);
    pieces::count_activity(&mut us, &them.flipped(), ours);
    pieces::count_activity(&mut them, &us.flipped(), theirs);
    count_relations(&us, &them.flipped(), true, ours);
    count_relations(&them, &us.flipped(), false, theirs);
}

/// The features that need both sides' attacks.
#[inline(always)]
fn count_relations(us: &Side, them: &Side, to_move: bool, tally: &mut impl Tally) {
    pawns::count_structure(us, them, tally);
    pawns::count_passers(us, them, to_move, tally);
    threats::count_threats(us, them, to_move, tally);
    king::count_shelter(us, them, tally);
    king::count_attack(us, them, tally);
}
