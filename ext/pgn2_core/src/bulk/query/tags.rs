//! The criteria that need only a game's tags. An unknown value fails each of them.

use std::ops::RangeInclusive;

use crate::bulk::tag_values::{self, Day, Eco};
use crate::pgn::{Game, GameResult, TagTest};
use crate::rules::Color;

#[derive(Clone, Debug)]
pub enum TagCriterion {
    /// With no color, either player.
    Player(Option<Color>, Name),
    /// Of both players.
    Ratings(RangeInclusive<u32>),
    Results(Vec<GameResult>),
    Days(RangeInclusive<Day>),
    Openings(Vec<RangeInclusive<Eco>>),
    /// The tag must pass one of the tests.
    Tag(String, Vec<TagTest>),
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
            TagCriterion::Results(results) => results.contains(&game.result()),
            TagCriterion::Days(wanted) => tag_values::days(game)
                .is_some_and(|days| wanted.contains(days.start()) && wanted.contains(days.end())),
            TagCriterion::Openings(ranges) => {
                tag_values::eco(game).is_some_and(|eco| ranges.iter().any(|range| range.contains(&eco)))
            }
            TagCriterion::Tag(name, tests) => {
                let value = game.tag(name);
                tests.iter().any(|test| test.accepts(value.as_deref()))
            }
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
