//! Judging one game: whether it is wanted, and whether it is good.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::main_line::{Line, Replay};
use super::{Expression, Fingerprint, Host, LineTest, Query, Trait};
use crate::cpu::Cpu;
use crate::pgn::{Checking, Fault, Game, Reader};
use crate::variants::{AnyPosition, Variant};

/// A query of more steps than this may take a hundred times as long as reading a game does.
const MOST_QUICK_STEPS: usize = 200;

pub struct Selector {
    query: Arc<Query>,
    /// Of a wanted game. One that only its moves can decide is checked for [`Checking::Legality`].
    checking: Checking,
    hosted_tests: usize,
    /// Whether the moves of some games will not be needed.
    skims: bool,
    is_slow: bool,
}

/// A wanted game, which may yet be a duplicate or lie past the limit.
pub struct Chosen {
    pub fingerprint: Option<Fingerprint>,
}

impl Selector {
    pub fn new(query: Arc<Query>, checking: Checking) -> Selector {
        let checking = if query.unique_by.contains(&Trait::Moves) { Checking::Legality } else { checking };
        let (mut hosted_tests, mut tests_tags, mut steps) = (0, false, 0);
        query.expression.each_leaf(&mut |leaf| {
            tests_tags |= !matches!(leaf, Expression::MainLine(_));
            steps += match leaf {
                Expression::MainLine(LineTest::Position(test) | LineTest::Final(test)) => test.size(),
                _ => 1,
            };
            if let Expression::Hosted(test, _) = leaf {
                hosted_tests = hosted_tests.max(test + 1);
            }
        });
        let skims = tests_tags || checking < Checking::Notation && query.expression.is_empty();
        Selector { query, checking, hosted_tests, skims, is_slow: steps > MOST_QUICK_STEPS }
    }

    pub fn query(&self) -> &Arc<Query> {
        &self.query
    }

    pub fn skims(&self) -> bool {
        self.skims
    }

    /// Whether the caller should judge fewer games between its looks for an interrupt.
    pub fn is_slow(&self) -> bool {
        self.is_slow
    }

    /// How many answers [`Selector::ask`] gives for each game.
    pub fn hosted_tests(&self) -> usize {
        self.hosted_tests
    }

    /// Appends the host's answers about `game`. It is asked only what could matter.
    pub fn ask<H: Host>(&self, host: &mut H, game: &Game, answers: &mut Vec<bool>) -> Result<(), H::Error> {
        let first = answers.len();
        answers.resize(first + self.hosted_tests, false);
        let mut by_host = |test: usize, tag: &str| {
            answers[first + test] = game.tag(tag).map_or(Ok(false), |value| host.passes(test, &value))?;
            Ok(Some(answers[first + test]))
        };
        self.query.expression.evaluate(game, &mut by_host, &mut |_| Ok(None)).map(drop)
    }

    /// Judges the game that `reader` stands on, and appends its warnings if the reader's options ask for them.
    #[inline(always)]
    pub fn judge(
        &self,
        reader: &mut Reader,
        answers: &[bool],
        warnings: &mut Vec<Fault>,
    ) -> Result<Option<Chosen>, Fault> {
        self.judge_with(reader, answers, warnings, |game, cpu| game.validate(cpu))
    }

    /// [`Selector::judge`], with `validate` in place of [`Game::validate`] for a game that its tags have chosen.
    #[inline]
    pub fn judge_with(
        &self,
        reader: &mut Reader,
        answers: &[bool],
        warnings: &mut Vec<Fault>,
        validate: impl FnOnce(&Game, Cpu) -> Result<Option<AnyPosition>, Fault>,
    ) -> Result<Option<Chosen>, Fault> {
        if !self.query.unique_by.is_empty() {
            self.query.tags_seen.note(|name| reader.game().find_tag(name).is_some(), &self.query.unique_by);
        }
        let by_tags =
            if self.query.expression.is_empty() { Some(true) } else { self.by_tags(&reader.game(), answers) };
        if by_tags != Some(false) && !self.query.pool.is_some_and(|pool| self.keeps_out(&reader.game(), pool))
        {
            return self.judge_further(reader, by_tags.is_some(), answers, warnings, validate);
        }
        if reader.options().warns {
            reader.game().structure_warnings(warnings);
        }
        reader.check(Checking::Structure).map_or(Ok(None), Err)
    }

    /// A variant that is not supported is let through, to be refused by name.
    #[inline(never)]
    fn keeps_out(&self, game: &Game, pool: Variant) -> bool {
        let is_other = game.variant().is_some_and(|variant| variant != pool);
        if is_other {
            self.query.other_variants.fetch_add(1, Ordering::Relaxed);
        }
        is_other
    }

    /// For a game that its tags choose, if `is_decided`, or else leave to its moves.
    fn judge_further(
        &self,
        reader: &mut Reader,
        is_decided: bool,
        answers: &[bool],
        warnings: &mut Vec<Fault>,
        validate: impl FnOnce(&Game, Cpu) -> Result<Option<AnyPosition>, Fault>,
    ) -> Result<Option<Chosen>, Fault> {
        let checking = if is_decided { self.checking } else { Checking::Legality };
        let fault = reader.check(checking);
        let (expression, options, game) = (&self.query.expression, reader.options(), reader.game());
        if options.warns {
            game.structure_warnings(warnings);
        }
        if let Some(fault) = fault {
            return Err(fault);
        }
        let (mut is_wanted, mut last) = (true, None);
        if !is_decided {
            let replay = Replay::of(Line::Read(&game), expression, options.cpu)?;
            let mut by_moves = |test: &_| Ok::<_, Fault>(Some(replay.passes(test)));
            is_wanted = expression.evaluate(&game, &mut |test, _| Ok(Some(answers[test])), &mut by_moves)?
                == Some(true);
            last = replay.last;
        } else if checking == Checking::Legality {
            last = validate(&game, options.cpu)?;
        }
        if options.warns {
            game.content_warnings(checking, last.as_ref(), warnings);
            if warnings.len() > 1 {
                warnings.sort_by_key(|warning| warning.offset);
            }
        }
        let chosen =
            || Ok(Chosen { fingerprint: Fingerprint::of(&game, &self.query.unique_by, options.cpu)? });
        is_wanted.then(chosen).transpose()
    }

    #[inline]
    fn by_tags(&self, game: &Game, answers: &[bool]) -> Option<bool> {
        let mut by_host = |test: usize, _: &str| Ok::<_, Infallible>(Some(answers[test]));
        let Ok(answer) = self.query.expression.evaluate(game, &mut by_host, &mut |_| Ok(None));
        answer
    }
}
