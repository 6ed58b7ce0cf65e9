//! The output of `pgn2 stats`, and its totals.

use std::collections::BTreeMap;

use super::{Output, Ranking};
use crate::cpu::Cpu;
use crate::openings;
use crate::pgn::{Fault, Game, GameResult, tag_values};
use crate::rules::Color;

const PLAYER_BYTES: usize = 64 << 20;
const OPENING_BYTES: usize = 8 << 20;

/// How many games ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    pub white_wins: u64,
    pub draws: u64,
    pub black_wins: u64,
    pub unfinished: u64,
}

impl Outcomes {
    pub fn add(&mut self, result: GameResult) {
        *match result {
            GameResult::WhiteWins => &mut self.white_wins,
            GameResult::Draw => &mut self.draws,
            GameResult::BlackWins => &mut self.black_wins,
            GameResult::Unknown => &mut self.unfinished,
        } += 1;
    }
}

pub struct Survey;

pub struct Summary {
    result: GameResult,
    plies: usize,
    ratings: [Option<u16>; 2],
    eco: Option<tag_values::Eco>,
    /// The game's text is White's name, Black's and the opening's.
    name_lengths: [usize; 3],
}

impl Output for Survey {
    type Item = Summary;
    const WRITES: bool = false;

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<Summary, Fault> {
        let (eco, name) = (tag_values::eco(game), tag_values::known(game, "Opening"));
        let is_tagged = eco.is_some() && name.is_some();
        let by_moves = if is_tagged { None } else { openings::of_legal_part(game, Cpu::detect()) };
        let [white, black] = Color::all().map(|color| tag_values::player(game, color));
        Ok(Summary {
            result: game.result(),
            plies: game.plies(),
            ratings: Color::all().map(|color| tag_values::rating(game, color)),
            eco: eco.or_else(|| by_moves?.eco.as_bytes().try_into().ok()),
            name_lengths: [white, black, name.or_else(|| Some(by_moves?.name.into()))].map(|name| {
                let name = name.unwrap_or_default();
                text.extend_from_slice(name.as_bytes());
                name.len()
            }),
        })
    }
}

pub struct Stats {
    pub outcomes: Outcomes,
    /// How many games have each length.
    pub plies: BTreeMap<usize, u64>,
    /// How often each rating occurs, for either player.
    pub ratings: BTreeMap<usize, u64>,
    pub players: Ranking,
    pub openings: Ranking,
    pub eco_codes: Ranking,
}

impl Default for Stats {
    fn default() -> Stats {
        Stats {
            outcomes: Outcomes::default(),
            plies: BTreeMap::new(),
            ratings: BTreeMap::new(),
            players: Ranking::within(PLAYER_BYTES),
            openings: Ranking::within(OPENING_BYTES),
            eco_codes: Ranking::within(OPENING_BYTES),
        }
    }
}

impl Stats {
    pub fn add(&mut self, game: Summary, names: &[u8]) {
        self.outcomes.add(game.result);
        *self.plies.entry(game.plies).or_default() += 1;
        for rating in game.ratings.into_iter().flatten() {
            *self.ratings.entry(rating.into()).or_default() += 1;
        }
        let (white, rest) = names.split_at(game.name_lengths[0]);
        let (black, opening) = rest.split_at(game.name_lengths[1]);
        self.players.add(white);
        if black != white {
            self.players.add(black);
        }
        self.openings.add(opening);
        if let Some(eco) = game.eco {
            self.eco_codes.add(&eco);
        }
    }
}
