//! Tests of positions, joined by logic and by their order in the game.
//!
//! Each constructor flattens a chain of its operator, so only brackets make the tree deeper.

use std::collections::BTreeMap;
use std::ops::Not;

use super::{Fact, Plies, Timeline};

#[derive(Clone, Debug)]
pub enum Condition {
    Fact(Fact),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// Here and in the positions that follow, so many in all.
    For(Box<Condition>, usize),
    /// The last condition of a chain, and from there back to the first, each with its link to the one after it.
    Sequence(Box<Condition>, Vec<(Link, Condition)>),
    FlipColor(Box<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Next,
    Then,
}

impl Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        match self {
            Condition::Not(inner) => *inner,
            other => Condition::Not(other.into()),
        }
    }
}

impl Condition {
    #[must_use]
    pub fn and(self, other: Condition) -> Condition {
        let mut parts = if let Condition::All(parts) = self { parts } else { vec![self] };
        parts.push(other);
        Condition::All(parts)
    }

    #[must_use]
    pub fn or(self, other: Condition) -> Condition {
        let mut parts = if let Condition::Any(parts) = self { parts } else { vec![self] };
        parts.push(other);
        Condition::Any(parts)
    }

    /// `length` must not be 0.
    #[must_use]
    pub fn lasting(self, length: usize) -> Condition {
        match self {
            Condition::For(inner, first) => Condition::For(inner, first.saturating_add(length - 1)),
            other => Condition::For(other.into(), length),
        }
    }

    #[must_use]
    pub fn followed_by(self, link: Link, later: Condition) -> Condition {
        let (last, mut earlier) = match later {
            Condition::Sequence(last, earlier) => (last, earlier),
            other => (other.into(), Vec::new()),
        };
        earlier.push((link, self));
        Condition::Sequence(last, earlier)
    }

    /// About how many steps it takes for each block of positions.
    pub(crate) fn size(&self) -> usize {
        match self {
            Condition::Fact(fact) => fact.size(),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().map(Condition::size).sum(),
            Condition::Not(inner) | Condition::For(inner, _) | Condition::FlipColor(inner) => inner.size(),
            Condition::Sequence(last, earlier) => {
                earlier.iter().fold(last.size(), |sum, (_, one)| sum + one.size())
            }
        }
    }

    pub(crate) fn reads_comments(&self) -> bool {
        match self {
            Condition::Fact(fact) => matches!(fact, Fact::Compares(sum, _) if sum.reads_comments()),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().any(Condition::reads_comments),
            Condition::Not(inner) | Condition::For(inner, _) | Condition::FlipColor(inner) => {
                inner.reads_comments()
            }
            Condition::Sequence(last, earlier) => {
                last.reads_comments() || earlier.iter().any(|(_, one)| one.reads_comments())
            }
        }
    }

    /// Those of `plies` where it holds.
    pub(crate) fn among(&self, timeline: &Timeline, mut plies: Plies) -> Plies {
        Evaluator { timeline, nested: BTreeMap::new() }.narrow(self, Reading::Plain, &mut plies);
        plies
    }
}

/// Which of its two readings the nearest `flipcolor` around a condition is making.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// There is none around it.
    Plain,
    AsWritten,
    Flipped,
}

struct Evaluator<'a, 'g> {
    timeline: &'a Timeline<'a, 'g>,
    /// Where each `flipcolor` inside another holds. That is the same in both readings of the outer one, and
    /// working it out twice would double the time at each level.
    nested: BTreeMap<*const Condition, Plies>,
}

impl Evaluator<'_, '_> {
    /// Keeps the plies where `condition` holds. A part is not tested where it cannot change the answer.
    fn narrow(&mut self, condition: &Condition, reading: Reading, plies: &mut Plies) {
        if plies.is_empty() {
            return;
        }
        match condition {
            Condition::Fact(fact) => fact.narrow(self.timeline, reading == Reading::Flipped, plies),
            Condition::All(parts) => parts.iter().for_each(|part| self.narrow(part, reading, plies)),
            Condition::Any(parts) => {
                let mut failing = plies.clone();
                parts.iter().for_each(|part| self.reject(part, reading, &mut failing));
                plies.remove(&failing);
            }
            Condition::Not(inner) => self.reject(inner, reading, plies),
            Condition::For(inner, length) => {
                let mut holding = self.timeline.every_ply();
                self.narrow(inner, reading, &mut holding);
                holding.keep_runs(*length);
                plies.keep(&holding);
            }
            Condition::Sequence(last, earlier) => self.narrow_by_sequence(last, earlier, reading, plies),
            Condition::FlipColor(inner) if reading == Reading::Plain => self.narrow_either_way(inner, plies),
            Condition::FlipColor(inner) => self.narrow_by_nested(inner, plies),
        }
    }

    /// Keeps the plies where `condition` fails.
    fn reject(&mut self, condition: &Condition, reading: Reading, plies: &mut Plies) {
        let mut holding = plies.clone();
        self.narrow(condition, reading, &mut holding);
        plies.remove(&holding);
    }

    #[inline(never)]
    fn narrow_by_sequence(
        &mut self,
        last: &Condition,
        earlier: &[(Link, Condition)],
        reading: Reading,
        plies: &mut Plies,
    ) {
        let mut holding = self.timeline.every_ply();
        self.narrow(last, reading, &mut holding);
        for (link, condition) in earlier {
            match link {
                Link::Next => holding.step_back(),
                Link::Then => holding.fill_back(),
            }
            self.narrow(condition, reading, &mut holding);
        }
        plies.keep(&holding);
    }

    #[inline(never)]
    fn narrow_either_way(&mut self, condition: &Condition, plies: &mut Plies) {
        let mut failing = plies.clone();
        self.reject(condition, Reading::AsWritten, &mut failing);
        self.reject(condition, Reading::Flipped, &mut failing);
        plies.remove(&failing);
    }

    #[inline(never)]
    fn narrow_by_nested(&mut self, condition: &Condition, plies: &mut Plies) {
        let key = std::ptr::from_ref(condition);
        if let Some(holding) = self.nested.remove(&key) {
            return plies.keep(&holding);
        }
        let mut holding = self.timeline.every_ply();
        self.narrow_either_way(condition, &mut holding);
        plies.keep(&holding);
        self.nested.insert(key, holding);
    }
}
