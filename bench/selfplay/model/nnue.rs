//! The network of men on squares, in real numbers.

use arrayvec::ArrayVec;
use pgn2_core::engine::eval::nnue::{
    FEATURE_UNIT, FEATURES, LARGEST_OUTPUT_WEIGHT, NEURONS, OUTPUT_CENTIPAWNS, OUTPUT_UNIT, ROWS, View,
    first_output_row, man,
};
use pgn2_core::rules::Position;

pub type Row = super::Row<NEURONS>;

/// One for each kind of man, and one for each side's outputs.
pub const GROUPS: usize = 12 + 2;

/// The rows of a group also move together, so that a rare square learns from the rest.
#[inline(always)]
pub fn group(row: usize) -> usize {
    if row < FEATURES { row / 64 } else { FEATURES / 64 + row % 2 }
}

/// Neurons must differ, and start above zero, where they have no slope. A king is always there to lift them.
pub fn first(random: &mut fastrand::Rng) -> Vec<Row> {
    let mut rows: Vec<Row> = (0..ROWS).map(|_| Row::noise(0.03, random)).collect();
    rows[FEATURES - 64..FEATURES].iter_mut().for_each(|king| king.add(&super::Row([0.1; NEURONS])));
    rows
}

/// Keeps the output weights within what the engine's arithmetic can hold.
#[inline(always)]
pub fn clip(rows: &mut [Row]) {
    let largest = f32::from(LARGEST_OUTPUT_WEIGHT) / f32::from(OUTPUT_UNIT);
    for weight in rows[FEATURES..].iter_mut().flat_map(|row| &mut row.0) {
        *weight = weight.clamp(-largest, largest);
    }
}

pub fn rounded(rows: &[Row]) -> impl Iterator<Item = i16> {
    rows.iter().enumerate().flat_map(|(index, row)| {
        let unit = f32::from(if index < FEATURES { FEATURE_UNIT } else { OUTPUT_UNIT });
        row.0.map(|weight| (weight * unit).round() as i16)
    })
}

/// One position's way through the network. What comes in twos is the mover's, then the opponent's.
pub struct Pass {
    features: ArrayVec<[u16; 2], 64>,
    clipped: [Row; 2],
    first_output_row: usize,
    /// In centipawns.
    pub output: f32,
}

impl Pass {
    #[inline(always)]
    pub fn forward(position: &Position, rows: &[Row]) -> Pass {
        let views = [View::of(position, position.turn), View::of(position, position.turn.opponent())];
        let (mut features, mut clipped) = (ArrayVec::new(), [Row::ZERO; 2]);
        for square in position.board.occupied() {
            let man = position.board.piece_at(square).map_or(0, man);
            let seen = [views[0].feature(man, square.index()), views[1].feature(man, square.index())];
            clipped[0].add(&rows[seen[0]]);
            clipped[1].add(&rows[seen[1]]);
            features.push([seen[0] as u16, seen[1] as u16]);
        }
        let (first_output_row, mut products) = (first_output_row(position), Row::ZERO);
        for (sums, weights) in clipped.iter_mut().zip(&rows[first_output_row..]) {
            for neuron in 0..NEURONS {
                sums.0[neuron] = sums.0[neuron].clamp(0.0, 1.0);
                products.0[neuron] += sums.0[neuron] * sums.0[neuron] * weights.0[neuron];
            }
        }
        Pass { features, clipped, first_output_row, output: OUTPUT_CENTIPAWNS as f32 * products.total() }
    }

    /// Adds the slope to `gradient`, up to a constant factor.
    #[inline(always)]
    pub fn backward(&self, by_output: f32, rows: &[Row], gradient: &mut [Row]) {
        let mut slopes = [Row::ZERO; 2];
        for (side, slopes) in slopes.iter_mut().enumerate() {
            let row = self.first_output_row + side;
            for neuron in 0..NEURONS {
                let sum = self.clipped[side].0[neuron];
                gradient[row].0[neuron] += by_output * sum * sum;
                let slope = 2.0 * by_output * sum * rows[row].0[neuron];
                slopes.0[neuron] = if sum < 1.0 { slope } else { 0.0 };
            }
        }
        for &[ours, theirs] in &self.features {
            gradient[usize::from(ours)].add(&slopes[0]);
            gradient[usize::from(theirs)].add(&slopes[1]);
        }
    }
}
