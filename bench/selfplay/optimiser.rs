//! One step of Adam, with the pulls that keep the weights from learning the noise in their games.

use pgn2_core::engine::eval;

use crate::model::{Model, Row, handcrafted, nnue};

/// Holds rare handcrafted features near their start: the pull of each unit of weight, against one sample's error.
const RIDGE: f32 = 0.08;
/// The same pull between neighbouring squares, which lets a rare one learn from those round it.
const SMOOTHING: f32 = 0.6;
/// How far the network's weights shrink in one pass over the samples, at a rate of 1.
const DECAY: f32 = 1.0;
/// The largest steps, at a rate of 1.
const HANDCRAFTED_STEP: f32 = 0.5;
const NNUE_STEP: f32 = 0.003;

pub struct Optimiser {
    /// What part of the samples one batch is. With more samples, every pull counts for less.
    batch_share: f32,
    textbook: Vec<handcrafted::Row>,
    neighbours: Vec<(usize, usize)>,
    handcrafted: Vec<Moments<{ 2 * eval::handcrafted::NEURONS }>>,
    nnue: Vec<Moments<{ eval::nnue::NEURONS }>>,
    groups: Vec<Moments<{ eval::nnue::NEURONS }>>,
}

impl Optimiser {
    pub fn new(batch_share: f32) -> Optimiser {
        Optimiser {
            batch_share,
            textbook: handcrafted::textbook(),
            neighbours: handcrafted::neighbours(),
            handcrafted: vec![Moments::ZERO; eval::handcrafted::ROWS],
            nnue: vec![Moments::ZERO; eval::nnue::ROWS],
            groups: vec![Moments::ZERO; nnue::GROUPS],
        }
    }

    /// The batch's gradient is the sum of `gradients`.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradients: &[&Model], rate: f32) {
        self.step_handcrafted(&mut model.handcrafted, gradients, rate);
        self.step_nnue(&mut model.nnue, gradients, rate);
    }

    #[inline(always)]
    fn step_handcrafted(&mut self, rows: &mut [handcrafted::Row], gradients: &[&Model], rate: f32) {
        let share = self.batch_share;
        let mut pulls = vec![Row::ZERO; rows.len()];
        for &(one, other) in &self.neighbours {
            let mut difference = rows[one];
            difference.add_scaled(&rows[other], -1.0);
            pulls[one].add_scaled(&difference, SMOOTHING * share);
            pulls[other].add_scaled(&difference, -SMOOTHING * share);
        }
        for (index, (row, mut slopes)) in rows.iter_mut().zip(pulls).enumerate() {
            slopes.add_scaled(row, RIDGE * share);
            slopes.add_scaled(&self.textbook[index], -RIDGE * share);
            for gradient in gradients {
                slopes.add(&gradient.handcrafted[index]);
            }
            row.add_scaled(&self.handcrafted[index].direction(&slopes), -HANDCRAFTED_STEP * rate);
        }
    }

    #[inline(always)]
    fn step_nnue(&mut self, rows: &mut [nnue::Row], gradients: &[&Model], rate: f32) {
        let mut by_group = [Row::ZERO; nnue::GROUPS];
        for (index, row) in rows.iter_mut().enumerate() {
            let mut slopes = Row::ZERO;
            for gradient in gradients {
                slopes.add(&gradient.nnue[index]);
            }
            by_group[nnue::group(index)].add(&slopes);
            row.add_scaled(&{ *row }, -DECAY * self.batch_share * rate);
            row.add_scaled(&self.nnue[index].direction(&slopes), -NNUE_STEP * rate);
        }
        for (moments, slopes) in self.groups.iter_mut().zip(&mut by_group) {
            *slopes = moments.direction(slopes);
        }
        for (index, row) in rows.iter_mut().enumerate() {
            row.add_scaled(&by_group[nnue::group(index)], -NNUE_STEP * rate);
        }
        nnue::clip(rows);
    }
}

/// The running means of a row's slopes, and of their squares.
#[derive(Clone)]
struct Moments<const WIDTH: usize> {
    means: Row<WIDTH>,
    squares: Row<WIDTH>,
}

impl<const WIDTH: usize> Moments<WIDTH> {
    const ZERO: Self = Moments { means: Row::ZERO, squares: Row::ZERO };
    /// Keeps the means away from the subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-12;

    /// Takes in the latest slopes, and gives the way uphill, in steps of about 1.
    #[inline(always)]
    fn direction(&mut self, slopes: &Row<WIDTH>) -> Row<WIDTH> {
        let mut direction = Row::ZERO;
        for lane in 0..WIDTH {
            let slope = slopes.0[lane];
            self.means.0[lane] = 0.9 * self.means.0[lane] + 0.1 * slope + Self::FLOOR * Self::FLOOR;
            self.squares.0[lane] = 0.99 * self.squares.0[lane] + 0.01 * slope * slope + Self::FLOOR;
            direction.0[lane] = self.means.0[lane] / self.squares.0[lane].sqrt();
        }
        direction
    }
}
