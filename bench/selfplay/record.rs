//! A game of self-play, and the bytes that it is kept in.

use pgn2_core::engine::score::Score;
use pgn2_core::rules::packed::pack;
use pgn2_core::rules::{Move, Position};

pub struct Turn {
    pub position: Position,
    pub mv: Move,
    /// For White.
    pub score: Score,
}

pub struct Record {
    pub turns: Vec<Turn>,
    /// White's.
    pub points: f32,
}

impl Record {
    /// The first position's FEN and a line break, the half points and the count of turns, and each move with its
    /// score. Each number takes two bytes. A game with no turn takes none.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Some(first) = self.turns.first() else { return Vec::new() };
        let counts = [(2.0 * self.points) as u16, self.turns.len() as u16];
        let numbers = self.turns.iter().flat_map(|turn| [pack(turn.mv), turn.score as u16]);
        let numbers = counts.into_iter().chain(numbers).flat_map(u16::to_le_bytes);
        first.position.fen().bytes().chain([b'\n']).chain(numbers).collect()
    }

    /// Takes one game from the front of `bytes`.
    pub fn read(bytes: &mut &[u8]) -> Option<Record> {
        let line = bytes.split_off(..=bytes.iter().position(|&byte| byte == b'\n')?)?;
        let mut position = Position::from_fen(str::from_utf8(line).ok()?.trim_end(), true).ok()?;
        let mut number = || Some(u16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?));
        let (points, mut turns) = (f32::from(number()?) / 2.0, Vec::new());
        for _ in 0..number()? {
            let mv = position.unpack(number()?)?;
            turns.push(Turn { position, mv, score: Score::from(number()? as i16) });
            position.play(mv);
        }
        Some(Record { turns, points })
    }
}
