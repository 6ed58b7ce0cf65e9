//! The handcrafted features and their neurons, in real numbers.

use pgn2_core::engine::eval::handcrafted::{
    FULL_SCALE, MAX_ACTIVATION, NEURONS, OPENING_PHASE, OUTPUT_DIVISOR, OUTPUT_ROW, ROWS, Tally,
    count_features, phase, scale_factor,
};
use pgn2_core::engine::eval::terms;
use pgn2_core::rules::Position;

const LANES: usize = 2 * NEURONS;
/// The engine's weights for neurons are this many times ours, so that rounding them loses little.
const GRAIN: f32 = 4.0;
const STRONGEST: f32 = MAX_ACTIVATION as f32 / GRAIN;
/// What a neuron's square is worth, for each unit of its output weight.
const UNIT: f32 = GRAIN * GRAIN / (MAX_ACTIVATION * OUTPUT_DIVISOR) as f32;

/// Laid out as the engine's weights are.
pub type Row = super::Row<LANES>;

/// The usual piece values, and nothing else.
pub fn textbook() -> Vec<Row> {
    let mut rows = vec![Row::ZERO; ROWS];
    let values = [(80.0, 120.0), (300.0, 380.0), (300.0, 380.0), (420.0, 650.0), (900.0, 1200.0)];
    for (row, value) in rows[terms::MATERIAL..].iter_mut().zip(values) {
        (row.0[0], row.0[NEURONS]) = value;
    }
    rows
}

/// Neurons must start different from each other, and above zero, where a square has no slope.
pub fn first(random: &mut fastrand::Rng) -> Vec<Row> {
    let mut rows = textbook();
    rows.iter_mut().for_each(|row| row.add(&Row::noise(2.0, random)));
    for lane in (0..LANES).filter(|lane| lane % NEURONS != 0) {
        (rows[terms::TEMPO].0[lane], rows[terms::TEMPO + 1].0[lane]) = (20.0, 20.0);
        rows[OUTPUT_ROW].0[lane] = if random.bool() { 24.0 } else { -24.0 };
    }
    (rows[OUTPUT_ROW].0[0], rows[OUTPUT_ROW].0[NEURONS]) = (0.0, 0.0);
    rows
}

/// The pairs of features that should be worth about the same.
pub fn neighbours() -> Vec<(usize, usize)> {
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

pub fn rounded(rows: &[Row]) -> impl Iterator<Item = i16> {
    rows.iter().flat_map(|row| row.0).enumerate().map(|(index, weight)| {
        let is_for_neuron = index % NEURONS != 0 && index / LANES != OUTPUT_ROW;
        (weight * if is_for_neuron { GRAIN } else { 1.0 }).round() as i16
    })
}

/// Each feature that is there, with its count. A side in a game has under 200.
struct Counts {
    features: [(u16, i16); 256],
    length: u8,
}

impl Tally for Counts {
    #[inline(always)]
    fn add(&mut self, feature: usize, count: i32) {
        self.features[usize::from(self.length)] = (feature as u16, count as i16);
        self.length += u8::from(count != 0);
    }
}

impl Counts {
    const NONE: Counts = Counts { features: [(0, 0); 256], length: 0 };

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        self.features[..usize::from(self.length)]
            .iter()
            .map(|&(feature, count)| (feature.into(), count.into()))
    }

    #[inline(always)]
    fn sum(&self, rows: &[Row]) -> Row {
        let mut sum = Row::ZERO;
        for (feature, count) in self.iter() {
            sum.add_scaled(&rows[feature], count);
        }
        sum
    }
}

/// One position's way through the evaluation. What comes in twos is the mover's, then the opponent's.
pub struct Pass {
    counts: [Counts; 2],
    strengths: [[f32; NEURONS]; 2],
    /// The mover's lead in each neuron, for each unit of its output weight.
    leads: [f32; NEURONS],
    /// Of the middlegame and of the ending.
    shares: [f32; 2],
    /// In centipawns.
    pub output: f32,
}

impl Pass {
    #[inline(always)]
    pub fn forward(position: &Position, rows: &[Row]) -> Pass {
        let mut counts = [Counts::NONE; 2];
        let [ours, theirs] = &mut counts;
        count_features(position, ours, theirs);
        let (ours, theirs) = (ours.sum(rows).0, theirs.sum(rows).0);
        let (mut strengths, mut leads) = ([[0.0; NEURONS]; 2], [0.0; NEURONS]);
        let [mut middle, mut end] = [super::Row::<NEURONS>::ZERO; 2];
        for neuron in 0..NEURONS {
            let our = (ours[neuron] + theirs[NEURONS + neuron]).clamp(0.0, STRONGEST);
            let their = (theirs[neuron] + ours[NEURONS + neuron]).clamp(0.0, STRONGEST);
            (strengths[0][neuron], strengths[1][neuron]) = (our, their);
            leads[neuron] = (our * our - their * their) * UNIT;
            middle.0[neuron] = leads[neuron] * rows[OUTPUT_ROW].0[neuron];
            end.0[neuron] = leads[neuron] * rows[OUTPUT_ROW].0[NEURONS + neuron];
        }
        leads[0] = 0.0;
        let middle = ours[0] - theirs[0] + middle.total();
        let end = ours[NEURONS] - theirs[NEURONS] + end.total();
        let leader = if end > 0.0 { position.turn } else { position.turn.opponent() };
        let middle_share = phase(position) as f32 / OPENING_PHASE as f32;
        let end_share = (1.0 - middle_share) * scale_factor(position, leader) as f32 / FULL_SCALE as f32;
        let output = middle * middle_share + end * end_share;
        Pass { counts, strengths, leads, shares: [middle_share, end_share], output }
    }

    /// Adds the slope to `gradient`.
    #[inline(always)]
    pub fn backward(&self, by_output: f32, rows: &[Row], gradient: &mut [Row]) {
        let (by_middle, by_end) = (by_output * self.shares[0], by_output * self.shares[1]);
        let (outputs, [mut ours, mut theirs, mut by_outputs]) = (rows[OUTPUT_ROW].0, [Row::ZERO; 3]);
        let rise = |strength: f32| if strength < STRONGEST { 2.0 * UNIT * strength } else { 0.0 };
        for (neuron, other) in (0..NEURONS).zip(NEURONS..) {
            let by_lead = by_middle * outputs[neuron] + by_end * outputs[other];
            ours.0[neuron] = by_lead * rise(self.strengths[0][neuron]);
            theirs.0[neuron] = -by_lead * rise(self.strengths[1][neuron]);
            (ours.0[other], theirs.0[other]) = (theirs.0[neuron], ours.0[neuron]);
            (by_outputs.0[neuron], by_outputs.0[other]) =
                (by_middle * self.leads[neuron], by_end * self.leads[neuron]);
        }
        (ours.0[0], ours.0[NEURONS], theirs.0[0], theirs.0[NEURONS]) =
            (by_middle, by_end, -by_middle, -by_end);
        gradient[OUTPUT_ROW].add(&by_outputs);
        for (slopes, counts) in [ours, theirs].into_iter().zip(&self.counts) {
            for (feature, count) in counts.iter() {
                gradient[feature].add_scaled(&slopes, count);
            }
        }
    }
}
