//! The criteria that need only a game's tags. An unknown value fails each of them.

use std::ops::RangeInclusive;

use super::TagTest;
use crate::pgn::tag_values::{self, Day, Eco};
use crate::pgn::{Game, GameResult};
use crate::rules::Color;

#[derive(Clone, Debug)]
pub enum TagCriterion {
    /// With no color, either player.
    Player(Option<Color>, Name),
    /// Of both players.
    Ratings(RangeInclusive<u64>),
    Result(GameResult),
    Days(RangeInclusive<Day>),
    Openings(RangeInclusive<Eco>),
    Tag(String, TagTest),
}

impl TagCriterion {
    #[inline]
    pub fn accepts(&self, game: &Game) -> bool {
        match self {
            TagCriterion::Player(side, name) => Color::iter()
                .filter(|&color| side.is_none_or(|side| side == color))
                .any(|color| tag_values::player(game, color).is_some_and(|player| name.is_part_of(&player))),
            TagCriterion::Ratings(ratings) => [Color::White, Color::Black].into_iter().all(|color| {
                tag_values::rating(game, color).is_some_and(|rating| ratings.contains(&rating.into()))
            }),
            TagCriterion::Result(result) => game.result() == *result,
            TagCriterion::Days(wanted) => tag_values::days(game)
                .is_some_and(|days| wanted.contains(days.start()) && wanted.contains(days.end())),
            TagCriterion::Openings(codes) => tag_values::eco(game).is_some_and(|eco| codes.contains(&eco)),
            TagCriterion::Tag(name, test) => test.accepts(game.tag(name).as_deref()),
        }
    }
}

/// Part of a player's name, in any case.
#[derive(Clone, Debug)]
pub struct Name(String);

impl Name {
    pub fn new(part: &str) -> Name {
        Name(fold_case(part))
    }

    fn is_part_of(&self, name: &str) -> bool {
        let part = self.0.as_bytes();
        if name.is_ascii() && !part.is_empty() {
            return name.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part));
        }
        fold_case(name).contains(&self.0)
    }
}

/// Going by way of the capitals makes `ß` match `ss`, and the two sigmas each other.
fn fold_case(text: &str) -> String {
    text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
