//! Tuning the search by simultaneous perturbation (SPSA).
//!
//! In each pair of games, one side has every knob a step up or down at random, and the other has the opposite. All
//! knobs then move a little towards the winner's, so each learns from every game.

use pgn2_core::engine::{Knob, Tuning};

use crate::duel::play_pair;
use crate::play::Player;
use crate::threads;

/// Keeps these openings apart from those of the recipe and of duels.
const FIRST_OPENING: u64 = 1 << 61;
/// The part of a step that winning both games moves a knob by.
const RATE: f32 = 0.012;
/// This many pairs are played between moves, whatever the number of cores.
const PAIRS_AT_ONCE: usize = 16;

/// Starts from the `player`'s tuning.
pub fn tune(player: &Player, pairs: u32, nodes: u64) -> Tuning {
    let mut values: Vec<f32> = Knob::ALL.iter().map(|&knob| player.tuning[knob] as f32).collect();
    let seeds = FIRST_OPENING..FIRST_OPENING + u64::from(pairs);
    for first in seeds.clone().step_by(PAIRS_AT_ONCE) {
        let batch = (first..seeds.end).take(PAIRS_AT_ONCE);
        let outcomes = threads::map(
            batch,
            || (),
            |(), seed| {
                let (steps, mut players) = (steps(seed), [player.clone(), player.clone()]);
                for (player, sign) in players.iter_mut().zip([1.0, -1.0]) {
                    player.tuning = rounded(|index| values[index] + sign * steps[index]);
                }
                let [as_white, as_black] = play_pair(&mut players.map(|player| player.engine()), seed, nodes);
                (steps, as_white + as_black - 1.0)
            },
        );
        for (steps, lead) in outcomes {
            values.iter_mut().zip(steps).for_each(|(value, step)| *value += RATE * lead * step);
        }
    }
    rounded(|index| values[index])
}

fn steps(seed: u64) -> Vec<f32> {
    // The opening is drawn with the seed itself.
    let mut random = fastrand::Rng::with_seed(!seed);
    Knob::ALL.iter().map(|knob| if random.bool() { knob.step() } else { -knob.step() } as f32).collect()
}

fn rounded(value: impl Fn(usize) -> f32) -> Tuning {
    Tuning::from_fn(|knob| value(knob as usize).round().max(0.0) as i32)
}
