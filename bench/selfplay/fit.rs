//! Fits the weights by gradient descent, so that the evaluation of a quiet position predicts how the
//! search and the game turned out.

use pgn2_core::cpu::Cpu;
use pgn2_core::engine::eval::terms;
use pgn2_core::engine::eval::weights::{NEURONS, OUTPUT_ROW};
use pgn2_core::rules::Position;

use crate::model::{LANES, Row, add_gradient, to_bytes};
use crate::sample::Sample;

/// Holds rare features near their start: the pull of each unit of weight, against one sample's error.
const RIDGE: f32 = 0.15;
/// The same pull between neighbouring squares, which lets a rare one learn from those round it.
const SMOOTHING: f32 = 1.2;
const PASSES: usize = 8;
const BATCH: usize = 4096;
const FIRST_RATE: f32 = 0.5;
/// One position in this many, from the last games, is kept out of the fit to measure it.
const HELD_OUT: usize = 50;

/// The bytes of `eval/weights.bin`.
pub fn fit(mut targets: Vec<(Position, f32)>) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(0);
    let held_out = targets.split_off(targets.len() - targets.len() / HELD_OUT);
    random.shuffle(&mut targets);
    let sampled =
        |targets: Vec<_>| targets.iter().map(|(position, target)| Sample::new(position, *target)).collect();
    let (samples, held_out): (Vec<_>, Vec<_>) = (sampled(targets), sampled(held_out));
    let rows = Cpu::detect().run(
        #[inline(always)]
        || descend(&samples, scatter(textbook(), &mut random)),
    );
    let (fitted, unseen) =
        (mean_squared_error(&samples[..held_out.len()], &rows), mean_squared_error(&held_out, &rows));
    eprintln!("{} positions: mean squared error {fitted:.5}, and {unseen:.5} on unseen games", samples.len());
    to_bytes(&rows)
}

/// The usual piece values, and nothing else.
fn textbook() -> Vec<Row> {
    let mut rows = vec![[0.0; LANES]; OUTPUT_ROW + 1];
    let values = [(80.0, 120.0), (300.0, 380.0), (300.0, 380.0), (420.0, 650.0), (900.0, 1200.0)];
    for (row, value) in rows[terms::MATERIAL..].iter_mut().zip(values) {
        (row[0], row[NEURONS]) = value;
    }
    rows
}

/// Neurons must start different from each other, and above zero, where a square has no slope.
fn scatter(mut rows: Vec<Row>, random: &mut fastrand::Rng) -> Vec<Row> {
    for lane in (0..LANES).filter(|lane| lane % NEURONS != 0) {
        rows.iter_mut().for_each(|row| row[lane] = 4.0 * random.f32() - 2.0);
        (rows[terms::TEMPO][lane], rows[terms::TEMPO + 1][lane]) = (20.0, 20.0);
        rows[OUTPUT_ROW][lane] = if random.bool() { 24.0 } else { -24.0 };
    }
    rows
}

/// Adam, with a step that soon grows to its first rate, and then shrinks to nothing.
#[inline(always)]
fn descend(samples: &[Sample], mut rows: Vec<Row>) -> Vec<Row> {
    let (start, neighbours) = (textbook(), neighbours());
    let mut moments = vec![(0.0_f32, 1e-12_f32); rows.len() * LANES];
    let steps = PASSES * samples.len().div_ceil(BATCH);
    for (step, batch) in (0..steps).zip(samples.chunks(BATCH).cycle()) {
        let mut gradient = vec![[0.0; LANES]; rows.len()];
        for sample in batch {
            add_gradient(sample, &rows, &mut gradient);
        }
        let share = batch.len() as f32 / samples.len() as f32;
        for &(one, other) in &neighbours {
            let pull: Row =
                std::array::from_fn(|lane| SMOOTHING * share * (rows[one][lane] - rows[other][lane]));
            gradient[one] = std::array::from_fn(|lane| gradient[one][lane] + pull[lane]);
            gradient[other] = std::array::from_fn(|lane| gradient[other][lane] - pull[lane]);
        }
        let rate = FIRST_RATE * (step as f32 / 50.0).min(1.0 - step as f32 / steps as f32);
        let slopes = gradient.as_flattened().iter().zip(start.as_flattened());
        for ((weight, (mean, square)), (slope, start)) in
            rows.as_flattened_mut().iter_mut().zip(&mut moments).zip(slopes)
        {
            let slope = slope + RIDGE * share * (*weight - start);
            *mean = 0.9 * *mean + 0.1 * slope;
            *square = 0.99 * *square + 0.01 * slope * slope + 1e-12;
            *weight -= rate * *mean / square.sqrt();
        }
    }
    rows
}

/// The pairs of features that should be worth about the same.
fn neighbours() -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for (term, grids, rows, columns) in [
        (terms::SQUARE, 6, 8, 8),
        (terms::FROM_OWN_KING, 5, 15, 8),
        (terms::FROM_ENEMY_KING, 5, 15, 8),
        (terms::MOBILITY, 4, 1, 16),
    ] {
        for cell in 0..grids * rows * columns {
            pairs.extend((cell % columns > 0).then(|| (term + cell - 1, term + cell)));
            pairs.extend((cell / columns % rows > 0).then(|| (term + cell - columns, term + cell)));
        }
    }
    pairs
}

fn mean_squared_error(samples: &[Sample], rows: &[Row]) -> f64 {
    let mut unused = vec![[0.0; LANES]; rows.len()];
    let errors = samples.iter().map(|sample| f64::from(add_gradient(sample, rows, &mut unused)));
    errors.map(|error| error * error).sum::<f64>() / samples.len() as f64
}
