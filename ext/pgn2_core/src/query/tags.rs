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
use crate::pgn::{GameResult, Tags, names, starting_position, variant_named};
use crate::rules::Color;
use crate::variants::Variant;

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
    Variant(Variant),
    /// Of standard chess, whether its tag says so or its castling rights do.
    Chess960,
    Tag(String, TagTest),
}

/// What the answer to a test of tags hangs on, so that a database can make the test once for each value.
#[derive(Clone, Copy, Debug)]
pub enum Reads<'a> {
    One(&'a str),
    /// The same test is made of each tag, and one must pass.
    Either([&'a str; 2]),
    /// The same test is made of each tag, and both must pass.
    Both([&'a str; 2]),
    Together([&'a str; 2]),
    Result,
}

impl<'a> Reads<'a> {
    pub(super) const DATES: Reads<'a> = Reads::Together(["Date", "UTCDate"]);

    pub fn names(&self) -> &[&'a str] {
        match self {
            Reads::One(name) => std::slice::from_ref(name),
            Reads::Either(names) | Reads::Both(names) | Reads::Together(names) => names,
            Reads::Result => &[],
        }
    }
}

impl TagCriterion {
    pub(super) fn reads(&self) -> Reads<'_> {
        match self {
            TagCriterion::Player(None, _) => Reads::Either(["White", "Black"]),
            TagCriterion::Player(Some(Color::White), _) => Reads::One("White"),
            TagCriterion::Player(Some(Color::Black), _) => Reads::One("Black"),
            TagCriterion::Ratings(_) => Reads::Both(["WhiteElo", "BlackElo"]),
            TagCriterion::Result(_) => Reads::Result,
            TagCriterion::Days(_) => Reads::DATES,
            TagCriterion::Openings(_) => Reads::One("ECO"),
            TagCriterion::Event(_) => Reads::One("Event"),
            TagCriterion::Variant(_) => Reads::One("Variant"),
            TagCriterion::Chess960 => Reads::Together(["FEN", "Variant"]),
            TagCriterion::Tag(name, _) => Reads::One(name),
        }
    }

    #[inline]
    pub fn accepts<'a>(&self, game: &impl Tags<'a>) -> bool {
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
            TagCriterion::Variant(wanted) => variant_named(&game.tag("Variant").unwrap_or_default())
                .is_ok_and(|(variant, _)| variant == *wanted),
            TagCriterion::Chess960 => {
                starting_position(game.tag("FEN").as_deref(), game.tag("Variant").as_deref())
                    .is_ok_and(|start| start.chess960 && start.standard().is_some())
            }
            TagCriterion::Tag(name, test) => test.accepts(game.tag(name).as_deref()),
        }
    }
}
