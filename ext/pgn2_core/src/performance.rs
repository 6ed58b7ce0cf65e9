//! Performance ratings, as FIDE works them out.

use crate::pgn::GameResult;
use crate::rules::Color;

/// The difference in rating for each score from 50% to 100%, by FIDE's rating regulations.
const DIFFERENCES: [i64; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175,
    184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444,
    470, 501, 538, 589, 677, 800,
];

/// What a side earned, unless the game is unfinished.
pub fn half_points(result: GameResult, color: Color) -> Option<u8> {
    match (result, color) {
        (GameResult::Unknown, _) => None,
        (GameResult::Draw, _) => Some(1),
        (GameResult::WhiteWins, Color::White) | (GameResult::BlackWins, Color::Black) => Some(2),
        _ => Some(0),
    }
}

/// The mean, to the nearest whole number.
pub fn average(sum: u64, count: u64) -> Option<u64> {
    (2 * sum + count).checked_div(2 * count)
}

/// A side's finished games against rated opponents.
#[derive(Clone, Copy, Debug, Default)]
pub struct Performance {
    games: u64,
    half_points: u64,
    rating_sum: u64,
}

impl Performance {
    /// A game that lacks either does not count.
    pub fn add(&mut self, half_points: Option<u8>, opponent_rating: Option<u16>) {
        if let (Some(half_points), Some(rating)) = (half_points, opponent_rating) {
            self.games += 1;
            self.half_points += u64::from(half_points.min(2));
            self.rating_sum += u64::from(rating);
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The opponents' average rating, plus the difference that the score stands for.
    pub fn rating(&self) -> Option<i64> {
        let percent = average(50 * self.half_points, self.games)? as i64;
        let difference = (percent - 50).signum() * DIFFERENCES[percent.abs_diff(50) as usize];
        Some(average(self.rating_sum, self.games)? as i64 + difference)
    }
}
