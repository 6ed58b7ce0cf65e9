//! Ratings, dates and opening codes, out of tags that may say `?` or worse.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{Game, GameResult};
use crate::rules::Color;

/// A day as the number `yyyymmdd`.
pub type Day = u32;
pub type Eco = [u8; 3];

/// A game's tags and result, out of its text or of a database's columns.
pub trait Tags<'a> {
    /// See [`Game::tag`].
    fn tag(&self, name: &str) -> Option<Cow<'a, str>>;

    /// The value for a reader of digits, to whom its escapes and its encoding are all the same.
    fn raw_tag(&self, name: &str) -> Option<&'a [u8]>;

    fn result(&self) -> GameResult;
}

impl<'a> Tags<'a> for Game<'a> {
    #[inline(always)]
    fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        Game::tag(self, name)
    }

    #[inline(always)]
    fn raw_tag(&self, name: &str) -> Option<&'a [u8]> {
        Some(self.raw(self.find_tag(name)?.value))
    }

    #[inline(always)]
    fn result(&self) -> GameResult {
        Game::result(self)
    }
}

/// The value of a tag, unless it is missing, empty or `?`.
pub fn known<'a>(game: &impl Tags<'a>, name: &str) -> Option<Cow<'a, str>> {
    game.tag(name).filter(|value| !matches!(value.trim(), "" | "?"))
}

pub fn player<'a>(game: &impl Tags<'a>, color: Color) -> Option<Cow<'a, str>> {
    known(game, if color.is_white() { "White" } else { "Black" })
}

#[inline]
pub fn rating<'a>(game: &impl Tags<'a>, color: Color) -> Option<u16> {
    parse_rating(if color.is_white() { raw(game, "WhiteElo") } else { raw(game, "BlackElo") }?)
}

/// Many programs write 0 for an unrated player.
#[inline]
pub fn parse_rating(digits: &[u8]) -> Option<u16> {
    u16::try_from(number(digits)?).ok().filter(|&rating| rating > 0)
}

/// The days on which the game may have been played: all of a year for `1997.??.??`.
pub fn days<'a>(game: &impl Tags<'a>) -> Option<RangeInclusive<Day>> {
    let tagged = |name| parse_days(raw(game, name)?);
    let is_exact = |days: &RangeInclusive<Day>| days.start() == days.end();
    match tagged("Date") {
        Some(days) if is_exact(&days) => Some(days),
        Some(days) => tagged("UTCDate").filter(is_exact).or(Some(days)),
        None => tagged("UTCDate"),
    }
}

/// Without the suffix that some programs add, as in `B90a`.
pub fn eco<'a>(game: &impl Tags<'a>) -> Option<Eco> {
    match *raw(game, "ECO")? {
        [volume @ (b'A'..=b'E' | b'a'..=b'e'), tens @ b'0'..=b'9', units @ b'0'..=b'9', ..] => {
            Some([volume.to_ascii_uppercase(), tens, units])
        }
        _ => None,
    }
}

#[inline(always)]
fn raw<'a>(game: &impl Tags<'a>, name: &str) -> Option<&'a [u8]> {
    Some(game.raw_tag(name)?.trim_ascii())
}

#[inline]
fn number(digits: &[u8]) -> Option<u32> {
    let digits = (1..=9).contains(&digits.len()).then_some(digits)?;
    digits.iter().try_fold(0, |number, &digit| Some(10 * number + char::from(digit).to_digit(10)?))
}

pub fn parse_days(text: &[u8]) -> Option<RangeInclusive<Day>> {
    let mut fields = text.split(|byte| b".-/ T".contains(byte));
    let year = number(fields.next().filter(|year| year.len() == 4)?).filter(|&year| year > 0)?;
    let mut field = |most| fields.next().and_then(number).filter(|number| (1..=most).contains(number));
    let day = |month, day| 10_000 * year + 100 * month + day;
    let Some(month) = field(12) else { return Some(day(1, 1)..=day(12, 31)) };
    let last = match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    Some(field(last).map_or(day(month, 1)..=day(month, last), |exact| day(month, exact)..=day(month, exact)))
}
