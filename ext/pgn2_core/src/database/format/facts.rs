//! Five bytes for each game, with what an opening tree adds up.

use crate::pgn::GameResult;
use crate::query::MoveTotals;
use crate::rules::Color;

const RESULTS: [GameResult; 4] =
    [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unknown];
const HAS_COMMENTS: u8 = 1 << 2;
const IS_IRREGULAR: u8 = 1 << 3;
const IS_VARIANT: u8 = 1 << 4;

/// A byte of flags, and then White's rating and Black's, with 0 for none.
#[derive(Clone, Copy)]
pub struct GameFacts([u8; 5]);

impl GameFacts {
    pub fn new(result: GameResult, ratings: [Option<u16>; 2], has_comments: bool) -> GameFacts {
        let result = RESULTS.iter().position(|&known| known == result).expect("every result is listed") as u8;
        let [white, black] = ratings.map(|rating| rating.unwrap_or(0).to_le_bytes());
        GameFacts([
            result | if has_comments { HAS_COMMENTS } else { 0 },
            white[0],
            white[1],
            black[0],
            black[1],
        ])
    }

    #[must_use]
    pub fn irregular(mut self) -> GameFacts {
        self.0[0] |= IS_IRREGULAR;
        self
    }

    #[must_use]
    pub fn of_variant(mut self) -> GameFacts {
        self.0[0] |= IS_VARIANT;
        self
    }

    /// Whether it is not standard chess, so that its moves must be read from its text.
    pub fn is_variant(self) -> bool {
        self.0[0] & IS_VARIANT != 0
    }

    #[inline]
    pub fn result(self) -> GameResult {
        RESULTS[usize::from(self.0[0] & 3)]
    }

    pub fn has_comments(self) -> bool {
        self.0[0] & HAS_COMMENTS != 0
    }

    /// Whether the columns do not have all its tags, which must then be read from its text.
    pub fn is_irregular(self) -> bool {
        self.0[0] & IS_IRREGULAR != 0
    }

    #[inline]
    pub fn add_to(self, totals: &mut MoveTotals, mover: Color) {
        let at = 1 + 2 * mover.index();
        let rating = u16::from_le_bytes([self.0[at], self.0[at + 1]]);
        totals.add(self.result(), (rating > 0).then_some(rating));
    }
}

#[derive(Default)]
pub struct Facts(Vec<u8>);

impl Facts {
    pub fn parse(bytes: Vec<u8>, games: u32) -> Option<Facts> {
        (bytes.len() == size_of::<GameFacts>() * games as usize).then_some(Facts(bytes))
    }

    pub fn push(&mut self, facts: GameFacts) {
        self.0.extend(facts.0);
    }

    #[inline]
    pub fn of(&self, game: u32) -> GameFacts {
        GameFacts(self.0.as_chunks().0[game as usize])
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
