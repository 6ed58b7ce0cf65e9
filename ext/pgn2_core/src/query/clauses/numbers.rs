//! Choosing games by their number in the input.
//!
//! Only the thread that reads can count games, so this is a hosted test, which comes after the host's own.

use std::ops::RangeInclusive;

use crate::pgn::Game;
use crate::query::{Expression, Host, Query, Selector};

#[derive(Clone, Debug)]
pub struct GameNumbers {
    /// In order, with none overlapping.
    ranges: Vec<RangeInclusive<u64>>,
}

impl GameNumbers {
    pub fn new(mut given: Vec<RangeInclusive<u64>>) -> GameNumbers {
        given.sort_by_key(|range| *range.start());
        let mut ranges = Vec::<RangeInclusive<u64>>::new();
        for range in given {
            match ranges.last_mut() {
                Some(last) if range.start() <= last.end() => {
                    *last = *last.start()..=*last.end().max(range.end())
                }
                _ => ranges.push(range),
            }
        }
        GameNumbers { ranges }
    }

    pub(super) fn last(&self) -> u64 {
        self.ranges.last().map_or(0, |range| *range.end())
    }

    fn contains(&self, number: u64) -> bool {
        let nearest = self.ranges.partition_point(|range| *range.end() < number);
        self.ranges.get(nearest).is_some_and(|range| range.contains(&number))
    }

    /// The node that joins `others`. Its answer is whether the game is left out: it has no tag, so it reads as false
    /// while the host is being asked, and must not then decide anything.
    pub(super) fn test_after(others: &Expression) -> Expression {
        let mut hosted_tests = 0;
        others.each_leaf(&mut |leaf| {
            if let Expression::Hosted(test, _) = leaf {
                hosted_tests = hosted_tests.max(test + 1);
            }
        });
        Expression::Not(Expression::Hosted(hosted_tests, String::new()).into())
    }
}

impl Query {
    /// The answer to the hosted test that has no tag, for the game with this number among those of all inputs.
    pub fn leaves_out(&self, number: u64) -> bool {
        self.numbers.as_ref().is_some_and(|numbers| !numbers.contains(number))
    }
}

impl Selector {
    /// [`Selector::ask`], about the game with this number among those of all inputs.
    pub fn ask_numbered<H: Host>(
        &self,
        host: &mut H,
        game: &Game,
        number: u64,
        answers: &mut Vec<bool>,
    ) -> Result<(), H::Error> {
        self.ask(host, game, answers)?;
        if let (Some(numbers), Some(is_left_out)) = (&self.query().numbers, answers.last_mut()) {
            *is_left_out = !numbers.contains(number);
        }
        Ok(())
    }
}
