//! What each feature is worth, as `selfplay fit` in `bench/selfplay` wrote it.

use std::sync::LazyLock;

use super::terms;

/// A neuron is a weighted sum of both sides' features, such as the makings of an attack. It counts by its
/// square, so features that belong together are worth more than their sum. The first is worth nothing: its
/// two halves are the plain worth in the middlegame and in the ending.
pub const NEURONS: usize = 16;

/// What a feature adds to each of its own side's neurons, and then to each of the opponent's.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [i16; 2 * NEURONS]);

/// The last row: each neuron's output weight in the middlegame, and then in the ending.
pub const OUTPUT_ROW: usize = terms::COUNT;

pub type Weights = [Row; OUTPUT_ROW + 1];

/// The rows, as little-endian numbers.
pub const FILE: &[u8] = include_bytes!("weights.bin");

/// A file of the wrong length still loads, so that new features can be fitted. A test refuses it.
pub static FITTED: LazyLock<Box<Weights>> = LazyLock::new(|| {
    let mut rows = vec![Row::default(); OUTPUT_ROW + 1];
    for (weight, bytes) in rows.iter_mut().flat_map(|row| &mut row.0).zip(FILE.as_chunks().0) {
        *weight = i16::from_le_bytes(*bytes);
    }
    rows.try_into().ok().expect("there is a row for each feature")
});
