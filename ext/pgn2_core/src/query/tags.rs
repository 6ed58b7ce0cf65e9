//! The criteria that need only a game's tags. An unknown value fails each of them.

mod name;
mod nearest;
mod unseen;

use std::ops::RangeInclusive;

pub use name::Name;
pub use nearest::NearestNames;
pub(super) use nearest::{LONGEST_NAME, similarity};
pub use unseen::UnseenTags;

use super::TagTest;
use crate::pgn::tag_values::{self, Day, Eco};
use crate::pgn::{Game, GameResult, names};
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
    /// Part of the `Event` tag, folded.
    Event(String),
    Tag(String, TagTest),
}

impl TagCriterion {
    #[inline]
    pub fn accepts(&self, game: &Game) -> bool {
        match self {
            TagCriterion::Player(side, name) => Color::iter()
                .filter(|&color| side.is_none_or(|side| side == color))
                .any(|color| tag_values::player(game, color).is_some_and(|player| name.matches(&player))),
            TagCriterion::Ratings(ratings) => [Color::White, Color::Black].into_iter().all(|color| {
                tag_values::rating(game, color).is_some_and(|rating| ratings.contains(&rating.into()))
            }),
            TagCriterion::Result(result) => game.result() == *result,
            TagCriterion::Days(wanted) => tag_values::days(game)
                .is_some_and(|days| wanted.contains(days.start()) && wanted.contains(days.end())),
            TagCriterion::Openings(codes) => tag_values::eco(game).is_some_and(|eco| codes.contains(&eco)),
            TagCriterion::Event(part) => {
                tag_values::known(game, "Event").is_some_and(|event| names::fold(&event).contains(part))
            }
            TagCriterion::Tag(name, test) => test.accepts(game.tag(name).as_deref()),
        }
    }
}
