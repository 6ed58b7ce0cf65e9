//! The evaluation as a function of real-valued weights, with its slope.

use pgn2_core::engine::eval::weights::{NEURONS, OUTPUT_ROW};
use pgn2_core::engine::eval::{MAX_ACTIVATION, OUTPUT_DIVISOR};

use crate::sample::{Sample, expectation};

pub const LANES: usize = 2 * NEURONS;

/// The engine's weights for neurons are this many times ours, so that rounding them loses little.
const GRAIN: f32 = 4.0;

/// Laid out as the engine's weights are.
pub type Row = [f32; LANES];

/// Adds the slope of the cross-entropy to `gradient`, and returns the error in expected points.
#[inline(always)]
pub fn add_gradient(sample: &Sample, rows: &[Row], gradient: &mut [Row]) -> f32 {
    let (strongest, outputs) = (MAX_ACTIVATION as f32 / GRAIN, &rows[OUTPUT_ROW]);
    let unit = GRAIN * GRAIN / (MAX_ACTIVATION * OUTPUT_DIVISOR) as f32;
    let mut sums = [[0.0; LANES]; 2];
    for (sum, features) in sums.iter_mut().zip(&sample.features) {
        for &(feature, count) in features {
            add_scaled(sum, &rows[usize::from(feature)], count);
        }
    }
    let strength = |side: usize, neuron: usize| {
        (sums[side][neuron] + sums[1 - side][NEURONS + neuron]).clamp(0.0, strongest)
    };
    let lead = |neuron| (strength(0, neuron).powi(2) - strength(1, neuron).powi(2)) * unit;
    let total = |half: usize| {
        sums[0][half] - sums[1][half]
            + (1..NEURONS).map(|neuron| lead(neuron) * outputs[half + neuron]).sum::<f32>()
    };
    let (middle, end) = (total(0), total(NEURONS));
    let end_share = (1.0 - sample.middlegame_share) * sample.scale_factor[usize::from(end <= 0.0)];
    let error = expectation(middle * sample.middlegame_share + end * end_share) - sample.target;

    let (by_middle, by_end) = (error * sample.middlegame_share, error * end_share);
    let mut slopes = [[0.0; LANES]; 2];
    for (side, sign) in [(0, 1.0), (1, -1.0)] {
        (slopes[side][0], slopes[side][NEURONS]) = (sign * by_middle, sign * by_end);
        for neuron in (1..NEURONS).filter(|&neuron| strength(side, neuron) < strongest) {
            let by_lead = by_middle * outputs[neuron] + by_end * outputs[NEURONS + neuron];
            slopes[side][neuron] = sign * by_lead * 2.0 * strength(side, neuron) * unit;
            slopes[1 - side][NEURONS + neuron] = slopes[side][neuron];
        }
    }
    for neuron in 1..NEURONS {
        gradient[OUTPUT_ROW][neuron] += by_middle * lead(neuron);
        gradient[OUTPUT_ROW][NEURONS + neuron] += by_end * lead(neuron);
    }
    for (slope, features) in slopes.iter().zip(&sample.features) {
        for &(feature, count) in features {
            add_scaled(&mut gradient[usize::from(feature)], slope, count);
        }
    }
    error
}

/// The bytes of `eval/weights.bin`.
pub fn to_bytes(rows: &[Row]) -> Vec<u8> {
    let scaled = |(index, weight): (usize, &f32)| {
        let is_for_neuron = index % NEURONS != 0 && index / LANES != OUTPUT_ROW;
        (weight * if is_for_neuron { GRAIN } else { 1.0 }).round() as i16
    };
    rows.as_flattened().iter().enumerate().map(scaled).flat_map(i16::to_le_bytes).collect()
}

#[inline(always)]
fn add_scaled(sum: &mut Row, row: &Row, count: i16) {
    *sum = std::array::from_fn(|lane| sum[lane] + row[lane] * f32::from(count));
}
