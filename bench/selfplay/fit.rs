//! Fits the weights by logistic regression, so that the evaluation of a quiet position predicts how the
//! search and the game turned out.

use pgn2_core::search::Recipe;
use pgn2_core::search::eval::terms::{self, COUNT};
use pgn2_core::search::eval::{OPENING_PHASE, Tally, Weights, count_features, is_special_ending, phase};

use crate::{play, seed};

/// The lead, in centipawns, that multiplies the odds of winning by e.
const SCALE: f32 = 170.0;
/// How much of the target is the game's result. The rest is the search's score, which is less noisy.
const RESULT_SHARE: f32 = 0.5;
/// Holds rare features near their seed: the pull of each centipawn, in units of one sample's error.
const RIDGE: f32 = 0.15;
const STEPS: i32 = 150;

type Parameters = [[f32; 2]; COUNT];

struct Sample {
    /// The mover's count less the opponent's, where they differ.
    features: Vec<(u16, i16)>,
    /// The middlegame's share of the evaluation.
    middle: f32,
    /// The mover's expected points.
    target: f32,
}

struct Counts([i32; COUNT]);

impl Tally for Counts {
    fn add(&mut self, feature: usize, count: i32) {
        self.0[feature] += count;
    }
}

/// Each round plays `games` with the latest weights, then fits to all the games so far.
pub fn fit(rounds: u64, games: u64, nodes: u64) -> Weights {
    let (mut weights, mut samples) = (seed::weights(), Vec::new());
    for round in 0..rounds {
        let [mut white, mut black] = [(); 2].map(|()| play::engine(Recipe { weights, without: None }));
        for number in round * games..(round + 1) * games {
            let start = play::opening(number, &mut white);
            let (turns, points) = play::game(start, [&mut white, &mut black], nodes);
            samples.extend(turns.iter().filter_map(|turn| sample(turn, points)));
        }
        weights = descend(&weights, &samples);
        eprintln!("round {}: {} positions", round + 1, samples.len());
    }
    // A few thousand results leave the fit noisy: halfway back to the seed plays better than either end.
    let seed = seed::weights();
    std::array::from_fn(|index| {
        ((weights[index].0 + seed[index].0) / 2, (weights[index].1 + seed[index].1) / 2)
    })
}

fn sample(turn: &play::Turn, white_points: f64) -> Option<Sample> {
    let position = &turn.position;
    if position.in_check() || turn.mv.is_capture() || turn.mv.is_promotion() || is_special_ending(position) {
        return None;
    }
    let (mut ours, mut theirs) = (Counts([0; COUNT]), Counts([0; COUNT]));
    count_features(position, &mut ours, &mut theirs);
    let differences = (0..COUNT).map(|index| (index as u16, (ours.0[index] - theirs.0[index]) as i16));
    let for_white =
        RESULT_SHARE * white_points as f32 + (1.0 - RESULT_SHARE) * expectation(turn.score as f32);
    Some(Sample {
        features: differences.filter(|&(_, count)| count != 0).collect(),
        middle: phase(position) as f32 / OPENING_PHASE as f32,
        target: if position.turn.is_white() { for_white } else { 1.0 - for_white },
    })
}

fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

/// Adam, with a step that shrinks to nothing.
fn descend(start: &Weights, samples: &[Sample]) -> Weights {
    let widen = |weights: &Weights| weights.map(|(middle, end)| [f32::from(middle), f32::from(end)]);
    let (mut parameters, seed) = (widen(start), widen(&seed::weights()));
    let mut moments = [[(0.0, 0.0); 2]; COUNT];
    for step in 1..=STEPS {
        let gradient = gradient(&parameters, samples);
        let rate = 2.0 * (STEPS + 1 - step) as f32 / STEPS as f32;
        for (index, stage) in (0..COUNT).flat_map(|index| [(index, 0), (index, 1)]) {
            let (parameter, (mean, square)) = (&mut parameters[index][stage], &mut moments[index][stage]);
            let slope = gradient[index][stage] + RIDGE * (*parameter - seed[index][stage]);
            *mean = 0.9 * *mean + 0.1 * slope;
            *square = 0.99 * *square + 0.01 * slope * slope;
            let spread = (*square / (1.0 - 0.99_f32.powi(step))).sqrt() + 1e-6;
            *parameter -= rate * *mean / (1.0 - 0.9_f32.powi(step)) / spread;
        }
    }
    parameters.map(|[middle, end]| (middle.round() as i16, end.round() as i16))
}

/// Of the cross-entropy, summed over the samples.
fn gradient(parameters: &Parameters, samples: &[Sample]) -> Parameters {
    let mut gradient = [[0.0; 2]; COUNT];
    for Sample { features, middle, target } in samples {
        let features = features.iter().map(|&(index, count)| (usize::from(index), f32::from(count)));
        let tapered = |[in_middle, in_end]: [f32; 2]| in_middle * middle + in_end * (1.0 - middle);
        let error =
            expectation(features.clone().map(|(index, count)| count * tapered(parameters[index])).sum())
                - target;
        for (index, count) in features {
            gradient[index][0] += error * count * middle;
            gradient[index][1] += error * count * (1.0 - middle);
        }
    }
    gradient
}

/// The text of `eval/weights.rs`.
pub fn source(weights: &Weights) -> String {
    let mut text = String::from(
        "//! Written by `selfplay fit`, in `bench/selfplay`. The features are described in `terms`.\n\n",
    );
    text += "#[rustfmt::skip]\npub const FITTED: super::Weights = [\n";
    for &(name, start, length) in terms::ALL {
        text += &format!("    // {name}\n");
        for row in weights[start..start + length].chunks(if start == terms::FILE { 4 } else { 8 }) {
            let cells: Vec<_> = row.iter().map(|pair| format!("{pair:?},")).collect();
            text += &format!("    {}\n", cells.join(" "));
        }
    }
    text + "];\n"
}
