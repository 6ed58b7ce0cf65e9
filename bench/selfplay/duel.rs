//! A match between two versions of the engine.

use pgn2_core::engine::Engine;
use pgn2_core::engine::score::Score;

use crate::play::{self, Player};
use crate::threads;

/// Keeps these openings apart from those that the weights were fitted on.
const FIRST_OPENING: u64 = 1 << 60;
const WIDEST_LEAD: Score = 120;

/// Plays each of `pairs` openings with both colours. Gives the cells of a table row: the wins, draws and
/// losses of the first player, and its Elo lead with the 95% error.
pub fn duel(players: [Player; 2], pairs: u32, nodes: u64) -> String {
    let results = threads::map(
        0..u64::from(pairs),
        || players.each_ref().map(Player::engine),
        |engines, pair| play_pair(engines, FIRST_OPENING + pair, nodes),
    );
    let mut by_half_points = [0; 3];
    results.as_flattened().iter().for_each(|points| by_half_points[(2.0 * points) as usize] += 1);
    let scores: Vec<f64> = results.iter().map(|[one, other]| f64::from(one + other) / 2.0).collect();
    // The two games of an opening are not independent, so the error is that of the pairs.
    let count = f64::from(pairs);
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let error = 1.96 * (variance / count).sqrt();
    let [losses, draws, wins] = by_half_points;
    format!(
        "+{wins} ={draws} -{losses} | {:+.0} ± {:.0}",
        elo(mean),
        (elo(mean + error) - elo(mean - error)) / 2.0
    )
}

/// The first engine's points with White and with Black, from the opening of this `seed`.
pub fn play_pair(engines: &mut [Engine; 2], seed: u64, nodes: u64) -> [f32; 2] {
    let start = play::opening(seed, WIDEST_LEAD, &mut engines[0]);
    let as_white = play::game(start, engines, nodes).points;
    engines.reverse();
    let as_black = 1.0 - play::game(start, engines, nodes).points;
    engines.reverse();
    [as_white, as_black]
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}
