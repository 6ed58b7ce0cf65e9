//! A match of the engine against itself without one heuristic.

use pgn2_core::engine::Heuristic;
use pgn2_core::engine::score::Score;

use crate::play;

/// Keeps these openings apart from those that the weights were fitted on.
const FIRST_OPENING: u64 = 1 << 40;
const WIDEST_LEAD: Score = 120;

/// Plays each of `pairs` openings with both colours. Gives the cells of a table row: the wins, draws and
/// losses of the engine as it is, and its Elo lead with the 95% error.
pub fn duel(heuristic: Heuristic, pairs: u64, nodes: u64) -> String {
    let (mut ours, mut theirs) = (play::engine(None), play::engine(Some(heuristic)));
    let (mut by_half_points, mut scores) = ([0; 3], Vec::new());
    for pair in 0..pairs {
        let start = play::opening(FIRST_OPENING + pair, WIDEST_LEAD, &mut ours);
        let as_white = play::game(start, [&mut ours, &mut theirs], nodes).1;
        let as_black = 1.0 - play::game(start, [&mut theirs, &mut ours], nodes).1;
        for points in [as_white, as_black] {
            by_half_points[(2.0 * points) as usize] += 1;
        }
        scores.push((as_white + as_black) / 2.0);
    }
    // The two games of an opening are not independent, so the error is that of the pairs.
    let count = pairs as f64;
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

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}
