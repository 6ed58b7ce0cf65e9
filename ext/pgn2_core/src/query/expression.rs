//! The tree that every criterion becomes a node of.

use std::ops::{Not, RangeInclusive};
use std::sync::Arc;

use super::main_line::OpeningTest;
use super::{LineTest, Reads, Speed, TagComparison, TagCriterion};
use crate::openings::Opening;
use crate::pgn::Tags;
use crate::pgn::tag_values::Eco;

#[derive(Clone, Debug)]
pub enum Expression {
    And(Vec<Expression>),
    Or(Vec<Expression>),
    Not(Box<Expression>),
    Tags(TagCriterion),
    Compares(Box<TagComparison>),
    Speed(Speed),
    /// The [`Host`]'s test with this number, of the tag with this name. A missing tag fails it.
    Hosted(usize, String),
    MainLine(LineTest),
}

/// The program that reads games. Its own tests, such as a Ruby lambda, can be made only on its thread.
pub trait Host {
    type Error: From<std::io::Error>;

    fn passes(&mut self, test: usize, value: &str) -> Result<bool, Self::Error>;

    /// Called now and then while games are passed over, so that the host may stop the work.
    fn poll(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// It chooses every game.
impl Default for Expression {
    fn default() -> Expression {
        Expression::And(Vec::new())
    }
}

impl Not for Expression {
    type Output = Expression;

    fn not(self) -> Expression {
        match self {
            Expression::Not(inner) => *inner,
            other => Expression::Not(other.into()),
        }
    }
}

impl Expression {
    /// By the last named position of the main line.
    pub fn opening(accepts: impl Fn(&Opening) -> bool + Send + Sync + 'static) -> Expression {
        Expression::MainLine(LineTest::Opening(OpeningTest { accepts: Arc::new(accepts), sought: None }))
    }

    /// `finds` looks for the text `sought` in the opening's name.
    pub fn opening_named(sought: &str, finds: impl Fn(&str) -> bool + Send + Sync + 'static) -> Expression {
        let accepts = Arc::new(move |opening: &Opening| finds(opening.name));
        Expression::MainLine(LineTest::Opening(OpeningTest { accepts, sought: Some(sought.into()) }))
    }

    pub fn eco_by_moves(codes: RangeInclusive<Eco>) -> Expression {
        Expression::opening(move |opening| {
            Eco::try_from(opening.eco.as_bytes()).is_ok_and(|eco| codes.contains(&eco))
        })
    }

    /// By the `ECO` tag, or by the moves in a game where that is missing or unknown.
    pub fn eco(codes: RangeInclusive<Eco>) -> Expression {
        let tagged = |codes| Expression::Tags(TagCriterion::Openings(codes));
        tagged(codes.clone()).or((!tagged(*b"A00"..=*b"E99")).and(Expression::eco_by_moves(codes)))
    }

    #[must_use]
    pub fn and(self, other: Expression) -> Expression {
        match self {
            Expression::And(all) if all.is_empty() => other,
            Expression::And(mut all) => {
                all.push(other);
                Expression::And(all)
            }
            one => Expression::And(vec![one, other]),
        }
    }

    #[must_use]
    pub fn or(self, other: Expression) -> Expression {
        let mut choices = if let Expression::Or(choices) = self { choices } else { vec![self] };
        choices.push(other);
        Expression::Or(choices)
    }

    pub fn any(mut choices: Vec<Expression>) -> Expression {
        if choices.len() == 1 { choices.remove(0) } else { Expression::Or(choices) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Expression::And(all) if all.is_empty())
    }

    pub(crate) fn each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        match self {
            Expression::And(parts) | Expression::Or(parts) => {
                parts.iter().for_each(|part| part.each_leaf(visit));
            }
            Expression::Not(part) => part.each_leaf(visit),
            leaf => visit(leaf),
        }
    }

    pub(super) fn seeks_opening_name(&self) -> bool {
        matches!(self, Expression::MainLine(LineTest::Opening(OpeningTest { sought: Some(_), .. })))
    }

    /// `None` unless it is a test of tags that the core makes.
    pub(crate) fn reads(&self) -> Option<Reads<'_>> {
        match self {
            Expression::Tags(criterion) => Some(criterion.reads()),
            Expression::Compares(comparison) => Some(comparison.reads()),
            Expression::Speed(_) => Some(Reads::One("TimeControl")),
            _ => None,
        }
    }

    /// `None` if the answer hangs on a test that `by_host` or `by_moves` leaves open.
    /// A test that cannot change the answer is not made.
    pub(crate) fn evaluate<'a, E>(
        &self,
        game: &impl Tags<'a>,
        by_host: &mut impl FnMut(usize, &str) -> Result<Option<bool>, E>,
        by_moves: &mut impl FnMut(&LineTest) -> Result<Option<bool>, E>,
    ) -> Result<Option<bool>, E> {
        let (parts, decisive) = match self {
            Expression::And(parts) => (parts, false),
            Expression::Or(parts) => (parts, true),
            Expression::Not(part) => return Ok(part.evaluate(game, by_host, by_moves)?.map(|holds| !holds)),
            Expression::Tags(criterion) => return Ok(Some(criterion.accepts(game))),
            Expression::Compares(comparison) => return Ok(Some(comparison.accepts(game))),
            Expression::Speed(speed) => return Ok(Some(Speed::of(game) == Some(*speed))),
            Expression::Hosted(test, tag) => return by_host(*test, tag),
            Expression::MainLine(test) => return by_moves(test),
        };
        let mut answer = Some(!decisive);
        for part in parts {
            match part.evaluate(game, by_host, by_moves)? {
                Some(holds) if holds == decisive => return Ok(Some(decisive)),
                Some(_) => {}
                None => answer = None,
            }
        }
        Ok(answer)
    }
}
