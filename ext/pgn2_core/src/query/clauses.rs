//! Putting a query together from its criteria.

mod numbers;

use std::ops::RangeInclusive;

pub use numbers::GameNumbers;

use super::{Criterion, Expression, Name, Query, Refusal, TagCriterion, Trait};
use crate::pgn::{Checking, Gap};
use crate::rules::Color;

pub enum Clause {
    Test(Expression),
    /// It needs the players' names to become a test: see [`Query::of`].
    Opponent,
    Games(Vec<RangeInclusive<u64>>),
    /// Turns round the tests that have been added before it.
    Invert,
    UniqueBy(Vec<Trait>),
    Sample(u64),
    Seed(u64),
    Limit(u64),
}

/// Some criteria, each with its values.
pub type Given<'a> = [(&'a Criterion, &'a [String])];

impl Query {
    /// `more` are tests that have no text. They are made after the others, because the host's are slow.
    /// A failure names the value that is refused, if it is one value.
    pub fn of<'a>(given: &Given<'a>, more: Vec<Expression>) -> Result<Query, (&'a str, Refusal)> {
        let mut clauses = Vec::new();
        for (criterion, values) in given {
            clauses.extend(criterion.clauses(values)?);
        }
        clauses.extend(more.into_iter().map(Clause::Test));
        if clauses.iter().any(|clause| matches!(clause, Clause::Opponent)) {
            clauses.push(Clause::Test(pairing(given).map_err(|refusal| ("", refusal))?));
        }
        clauses.sort_by_key(|clause| match clause {
            Clause::Games(_) => 1,
            Clause::Invert => 2,
            _ => 0,
        });
        let mut query = Query::default();
        for clause in clauses {
            let picks = !query.unique_by.is_empty() || query.sample.is_some() || query.limit.is_some();
            if matches!(clause, Clause::Invert) && picks && query.expression.is_empty() {
                return Err((
                    "",
                    Refusal::Because("invert needs a test to turn round: unique, sample and limit are none"),
                ));
            }
            query.add(clause);
        }
        Ok(query)
    }

    /// Narrows the query by one more clause.
    pub fn add(&mut self, clause: Clause) {
        match clause {
            Clause::Test(test) => self.expression = std::mem::take(&mut self.expression).and(test),
            Clause::Opponent => {}
            Clause::Games(ranges) => {
                self.add(Clause::Test(GameNumbers::test_after(&self.expression)));
                self.numbers = Some(GameNumbers::new(ranges));
            }
            Clause::Invert => {
                self.expression = !std::mem::take(&mut self.expression);
                self.is_inverted = !self.is_inverted;
            }
            Clause::UniqueBy(traits) => self.unique_by.extend(traits),
            Clause::Sample(size) => self.sample = Some(size),
            Clause::Seed(seed) => self.seed = seed,
            Clause::Limit(limit) => self.limit = Some(limit),
        }
    }

    /// Whether a game may be left out from between two others.
    pub fn is_selective(&self) -> bool {
        !self.expression.is_empty() || !self.unique_by.is_empty() || self.sample.is_some()
    }

    /// What may come after a chosen game of an input.
    pub fn gap(&self, is_last_input: bool) -> Gap {
        match (is_last_input, self.is_selective()) {
            (false, _) => Gap::Input,
            (true, true) => Gap::Games,
            (true, false) => Gap::None,
        }
    }

    /// No game with a higher number can be chosen.
    pub fn last_game(&self) -> u64 {
        self.numbers.as_ref().filter(|_| !self.is_inverted).map_or(u64::MAX, GameNumbers::last)
    }

    /// A sample is drawn from the legal games, so that it is the same whatever is done with it.
    pub fn checking(&self, least: Checking) -> Checking {
        if self.sample.is_some() { Checking::Legality } else { least }
    }
}

/// One side has the names of `player`, and the other those of `opponent`.
fn pairing(given: &Given) -> Result<Expression, Refusal> {
    let names = |wanted: &str| {
        given.iter().find(|(criterion, _)| criterion.name == wanted).map_or(&[][..], |(_, names)| names)
    };
    let sides: &[Color] = match ["player", "white", "black"].map(|name| !names(name).is_empty()) {
        [_, true, false] => &[Color::White],
        [_, false, true] => &[Color::Black],
        [true, false, false] => &[Color::White, Color::Black],
        _ => return Err(Refusal::Because("opponent needs player, or else one of white and black")),
    };
    let on = |side: Color, criterion: &str| {
        let test = move |name: &String| Expression::Tags(TagCriterion::Player(Some(side), Name::new(name)));
        names(criterion).iter().map(test)
    };
    let pairing =
        |&side: &Color| Expression::And(on(side, "player").chain(on(side.opponent(), "opponent")).collect());
    Ok(Expression::any(sides.iter().map(pairing).collect()))
}
