//! Self-play games as text, a quiet position to a line: its FEN, the search's score and the game's points,
//! both for White.

use std::fmt;

use pgn2_core::engine::score::Score;
use pgn2_core::rules::Position;

use crate::play;

/// Uneven openings show the fit what an advantage is worth.
const WIDEST_LEAD: Score = 300;

pub struct Record {
    pub position: Position,
    pub score: Score,
    pub points: f64,
}

impl Record {
    pub fn parse(line: &str) -> Option<Record> {
        let mut fields = line.split(';');
        Some(Record {
            position: Position::from_fen(fields.next()?, false).ok()?,
            score: fields.next()?.parse().ok()?,
            points: fields.next()?.parse().ok()?,
        })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{};{};{}", self.position.fen(), self.score, self.points)
    }
}

/// The records of a game from each of the `openings`.
pub fn games(openings: impl Iterator<Item = u64>, nodes: u64) -> impl Iterator<Item = Record> {
    let [mut white, mut black] = [(); 2].map(|()| play::engine(None));
    openings.flat_map(move |number| {
        let start = play::opening(number, WIDEST_LEAD, &mut white);
        let (turns, points) = play::game(start, [&mut white, &mut black], nodes);
        turns
            .into_iter()
            .filter(|turn| !(turn.position.in_check() || turn.mv.is_capture() || turn.mv.is_promotion()))
            .map(move |turn| Record { position: turn.position, score: turn.score, points })
    })
}
