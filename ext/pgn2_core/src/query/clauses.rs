//! Putting a query together from its criteria.

mod numbers;

use std::ops::RangeInclusive;

pub use numbers::GameNumbers;

use super::{
    Criterion, Expression, LineTest, Material, Name, PositionTest, Query, Refusal, TagCriterion, Target,
    Trait,
};
use crate::pgn::{Checking, Gap, variant_named};
use crate::rules::{Color, FenError};
use crate::variants::Variant;

pub enum Clause {
    Test(Expression),
    /// It needs the other criteria to become a test: see [`Query::of`].
    Opponent,
    /// So do these two, of the variant.
    Position(String),
    Material(String),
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
        let (mut query, mut clauses) =
            (Query { variants: chosen_variants(given), ..Query::default() }, Vec::new());
        for (criterion, values) in given {
            for (index, clause) in criterion.clauses(values)?.into_iter().enumerate() {
                clauses.push(query.in_variant(clause).map_err(|refusal| (values[index].as_str(), refusal))?);
            }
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
        let mut names_openings = false;
        query.expression.each_leaf(&mut |leaf| names_openings |= leaf.seeks_opening_name());
        if names_openings
            && !query.is_inverted
            && !query.variants.is_empty()
            && !query.variants.contains(&Variant::Standard)
        {
            return Err(("", Refusal::Because("opening names are for standard chess only")));
        }
        Ok(query)
    }

    /// Reads a FEN in the variant that the query names, if it names one.
    pub fn target(&self, fen: &str) -> Result<Target, FenError> {
        Target::in_variant(fen, self.only_variant())
    }

    /// Narrows the query to the games that reach a position, even if it is inverted.
    pub fn add_position(&mut self, fen: &str) -> Result<(), Refusal> {
        self.in_variant(Clause::Position(fen.into())).map(|clause| self.add(clause))
    }

    /// For work that adds up positions, and so must not mix variants.
    pub fn keep_to_one_variant(&mut self) -> Result<(), Refusal> {
        if self.variants.len() > 1 || self.is_inverted && !self.variants.is_empty() {
            return Err(Refusal::Because(
                "positions of different variants cannot be put together: name one variant, without invert",
            ));
        }
        self.pool = Some(self.only_variant().unwrap_or_default());
        Ok(())
    }

    fn only_variant(&self) -> Option<Variant> {
        self.variants.first().copied().filter(|_| self.variants.len() == 1)
    }

    fn in_variant(&self, clause: Clause) -> Result<Clause, Refusal> {
        let test = match clause {
            Clause::Position(fen) => PositionTest::Is(self.target(&fen).map_err(Refusal::Position)?.into()),
            Clause::Material(name) => PositionTest::Has(
                Material::parse(&name, self.only_variant().unwrap_or_default())
                    .ok_or_else(|| Refusal::IsNot("a balance of material, such as KRPvKR".into()))?,
            ),
            other => return Ok(other),
        };
        Ok(Clause::Test(Expression::MainLine(LineTest::Reaches(test))))
    }

    /// Narrows the query by one more clause.
    pub fn add(&mut self, clause: Clause) {
        match clause {
            Clause::Test(test) => self.expression = std::mem::take(&mut self.expression).and(test),
            Clause::Opponent | Clause::Position(_) | Clause::Material(_) => {}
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
        !self.expression.is_empty()
            || !self.unique_by.is_empty()
            || self.sample.is_some()
            || self.pool.is_some()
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

fn chosen_variants(given: &Given) -> Vec<Variant> {
    let names =
        given.iter().filter(|(criterion, _)| criterion.name == "variant").flat_map(|(_, names)| *names);
    let named: Vec<_> = names.filter_map(|name| Some(variant_named(name).ok()?.0)).collect();
    Variant::ALL.into_iter().filter(|variant| named.contains(variant)).collect()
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
