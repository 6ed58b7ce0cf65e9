//! The part of `pgn2 stats` that tells how the players of a given name did.

use std::collections::BTreeMap;

use super::stats::Summary;
use super::{Output, Survey};
use crate::cpu::Cpu;
use crate::openings;
use crate::performance::{Performance, half_points};
use crate::pgn::{Fault, Game, names, tag_values};
use crate::query::Name;
use crate::rules::Color;

/// A search that finds more was not for one person.
const MOST_PLAYERS: usize = 1000;

/// [`Survey`], and each game of a player who has one of these names, with this color if there is one.
pub struct PlayerSurvey(pub Vec<(Option<Color>, Name)>);

/// One player's side of a game.
pub struct Appearance {
    name: String,
    color: Color,
    half_points: Option<u8>,
    opponent_rating: Option<u16>,
    family: Option<&'static str>,
}

impl PlayerSurvey {
    fn appearance(&self, game: &Game, color: Color) -> Option<Appearance> {
        let is_wanted = |player: &str| {
            self.0.iter().any(|(side, name)| side.is_none_or(|side| side == color) && name.matches(player))
        };
        Some(Appearance {
            name: tag_values::player(game, color).filter(|player| is_wanted(player))?.into_owned(),
            color,
            half_points: half_points(game.result(), color),
            opponent_rating: tag_values::rating(game, color.opponent()),
            family: openings::of_legal_part(game, Cpu::detect()).map(|opening| opening.family()),
        })
    }
}

impl Output for PlayerSurvey {
    type Item = (Summary, [Option<Appearance>; 2]);
    const WRITES: bool = false;

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<Self::Item, Fault> {
        Ok((Survey.take(game, text)?, Color::all().map(|color| self.appearance(game, color))))
    }
}

#[derive(Default)]
pub struct Results {
    /// Losses, draws and wins.
    pub by_half_points: [u64; 3],
    pub unfinished: u64,
    pub performance: Performance,
}

impl Results {
    fn add(&mut self, game: &Appearance) {
        match game.half_points {
            Some(half_points) => self.by_half_points[usize::from(half_points)] += 1,
            None => self.unfinished += 1,
        }
        self.performance.add(game.half_points, game.opponent_rating);
    }
}

#[derive(Default)]
pub struct PlayerRecord {
    /// As it was first spelled.
    pub name: String,
    pub total: Results,
    pub by_color: [Results; 2],
    pub by_family: BTreeMap<&'static str, Results>,
}

#[derive(Default)]
pub struct PlayerRecords {
    /// By [`identity`].
    pub players: BTreeMap<Vec<String>, PlayerRecord>,
    /// Whether more players matched than are kept.
    pub has_more: bool,
}

/// What the spellings of a name share, whatever their case, accents and order of words.
pub fn identity(name: &str) -> Vec<String> {
    let mut words = names::words(name);
    words.sort_unstable();
    words
}

impl PlayerRecords {
    pub fn add(&mut self, game: &Appearance) {
        let identity = identity(&game.name);
        if self.players.len() == MOST_PLAYERS && !self.players.contains_key(&identity) {
            self.has_more = true;
            return;
        }
        let new_record = || PlayerRecord { name: game.name.clone(), ..PlayerRecord::default() };
        let record = self.players.entry(identity).or_insert_with(new_record);
        record.total.add(game);
        record.by_color[game.color.index()].add(game);
        if let Some(family) = game.family {
            record.by_family.entry(family).or_default().add(game);
        }
    }
}
