//! The query language's comparisons of tags and names. A missing or unknown value fails each of them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::RangeInclusive;

use regex::Regex;

use super::Reads;
use crate::pgn::Tags;
use crate::pgn::tag_values::{self, Day};

/// The orderings that an operator such as `<=` accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparator {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Comparator {
    pub fn from_symbol(symbol: &str) -> Option<Comparator> {
        let (less, equal, greater) = match symbol {
            "=" | "==" => (false, true, false),
            "!=" => (true, false, true),
            "<" => (true, false, false),
            "<=" => (true, true, false),
            ">" => (false, false, true),
            ">=" => (false, true, true),
            _ => return None,
        };
        Some(Comparator { less, equal, greater })
    }

    /// Whether it tells less from greater, as `=` and `!=` do not.
    pub fn orders(self) -> bool {
        self.less != self.greater
    }

    pub fn accepts(self, ordering: Ordering) -> bool {
        match ordering {
            Ordering::Less => self.less,
            Ordering::Equal => self.equal,
            Ordering::Greater => self.greater,
        }
    }

    /// NaN fails even `!=`.
    #[inline(always)]
    pub fn accepts_numbers(self, left: f64, right: f64) -> bool {
        (left < right) & self.less | (left == right) & self.equal | (left > right) & self.greater
    }

    /// Whether it holds on each of the `days` on which a game may have been played.
    fn accepts_days(self, days: &RangeInclusive<Day>, period: &RangeInclusive<Day>) -> bool {
        (self.less || days.start() >= period.start())
            && (self.greater || days.end() <= period.end())
            && (self.equal || days.end() < period.start() || days.start() > period.end())
    }
}

#[derive(Clone, Debug)]
pub enum TextTest {
    Compares(Comparator, String),
    Matches(Regex),
}

impl TextTest {
    pub fn accepts(&self, text: &str) -> bool {
        match self {
            TextTest::Compares(comparator, other) => comparator.accepts(text.cmp(other)),
            TextTest::Matches(regex) => regex.is_match(text),
        }
    }
}

#[derive(Clone, Debug)]
pub enum ValueTest {
    Number(Comparator, f64),
    Text(TextTest),
    /// Against a year, a month or a day.
    Date(Comparator, RangeInclusive<Day>),
}

#[derive(Clone, Debug)]
pub struct TagComparison {
    pub name: String,
    pub test: ValueTest,
}

impl TagComparison {
    pub fn accepts<'a>(&self, game: &impl Tags<'a>) -> bool {
        match &self.test {
            ValueTest::Number(comparator, other) => {
                self.number(game).is_some_and(|number| comparator.accepts_numbers(number, *other))
            }
            ValueTest::Text(test) => self.text(game).is_some_and(|text| test.accepts(&text)),
            ValueTest::Date(comparator, period) => {
                self.days(game).is_some_and(|days| comparator.accepts_days(&days, period))
            }
        }
    }

    pub(super) fn reads(&self) -> Reads<'_> {
        match self.test {
            ValueTest::Text(_) if self.is_named("Result") => Reads::Result,
            ValueTest::Date(..) if self.is_named("Date") => Reads::DATES,
            _ => Reads::One(&self.name),
        }
    }

    fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn is_rating(&self) -> bool {
        self.is_named("WhiteElo") || self.is_named("BlackElo")
    }

    /// `?` and `????.??.??` are unknown, and so is a rating of `0` or `-`.
    fn text<'a>(&self, game: &impl Tags<'a>) -> Option<Cow<'a, str>> {
        if self.is_named("Result") {
            return Some(game.result().as_str().into());
        }
        let is_blank_form =
            |value: &str| value.starts_with('?') && value.chars().all(|c| "?.:-/".contains(c));
        let is_unrated = |value: &str| self.is_rating() && value.chars().all(|c| "0- ".contains(c));
        tag_values::known(game, &self.name).filter(|value| !is_blank_form(value) && !is_unrated(value))
    }

    /// A rating of 0 is unknown, as it is for `--max-elo`.
    fn number<'a>(&self, game: &impl Tags<'a>) -> Option<f64> {
        let number: f64 = game.tag(&self.name)?.trim().parse().ok()?;
        let is_unrated = number == 0.0 && self.is_rating();
        (number.is_finite() && !is_unrated).then_some(number)
    }

    fn days<'a>(&self, game: &impl Tags<'a>) -> Option<RangeInclusive<Day>> {
        if self.is_named("Date") {
            return tag_values::days(game);
        }
        tag_values::parse_days(game.tag(&self.name)?.trim().as_bytes())
    }
}
