//! The evaluation as a function of real-valued weights, with its slope.

use pgn2_core::search::eval::weights::{THEMES, WORTHS};
use pgn2_core::search::eval::{STRONGEST_THEME, WORTH_DIVISOR};

use crate::sample::{Sample, expectation};

pub const LANES: usize = 2 * THEMES;

/// The engine's weights for themes are this many times ours, so that rounding them loses little.
const GRAIN: f32 = 4.0;

/// Laid out as the engine's weights are.
pub type Row = [f32; LANES];

/// Adds the slope of the cross-entropy to `gradient`, and returns the error in expected points.
#[inline(always)]
pub fn add_gradient(sample: &Sample, rows: &[Row], gradient: &mut [Row]) -> f32 {
    let (strongest, worths) = (STRONGEST_THEME as f32 / GRAIN, &rows[WORTHS]);
    let unit = GRAIN * GRAIN / (STRONGEST_THEME * WORTH_DIVISOR) as f32;
    let mut sums = [[0.0; LANES]; 2];
    for (sum, features) in sums.iter_mut().zip(&sample.features) {
        for &(feature, count) in features {
            add_scaled(sum, &rows[usize::from(feature)], count);
        }
    }
    let strength = |side: usize, theme: usize| {
        (sums[side][theme] + sums[1 - side][THEMES + theme]).clamp(0.0, strongest)
    };
    let lead = |theme| (strength(0, theme).powi(2) - strength(1, theme).powi(2)) * unit;
    let total = |half: usize| {
        sums[0][half] - sums[1][half]
            + (1..THEMES).map(|theme| lead(theme) * worths[half + theme]).sum::<f32>()
    };
    let (middle, end) = (total(0), total(THEMES));
    let end_share = (1.0 - sample.middlegame_share) * sample.prospects[usize::from(end <= 0.0)];
    let error = expectation(middle * sample.middlegame_share + end * end_share) - sample.target;

    let (by_middle, by_end) = (error * sample.middlegame_share, error * end_share);
    let mut slopes = [[0.0; LANES]; 2];
    for (side, sign) in [(0, 1.0), (1, -1.0)] {
        (slopes[side][0], slopes[side][THEMES]) = (sign * by_middle, sign * by_end);
        for theme in (1..THEMES).filter(|&theme| strength(side, theme) < strongest) {
            let by_lead = by_middle * worths[theme] + by_end * worths[THEMES + theme];
            slopes[side][theme] = sign * by_lead * 2.0 * strength(side, theme) * unit;
            slopes[1 - side][THEMES + theme] = slopes[side][theme];
        }
    }
    for theme in 1..THEMES {
        gradient[WORTHS][theme] += by_middle * lead(theme);
        gradient[WORTHS][THEMES + theme] += by_end * lead(theme);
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
        let is_for_theme = index % THEMES != 0 && index / LANES != WORTHS;
        (weight * if is_for_theme { GRAIN } else { 1.0 }).round() as i16
    };
    rows.as_flattened().iter().enumerate().map(scaled).flat_map(i16::to_le_bytes).collect()
}

#[inline(always)]
fn add_scaled(sum: &mut Row, row: &Row, count: i16) {
    *sum = std::array::from_fn(|lane| sum[lane] + row[lane] * f32::from(count));
}
