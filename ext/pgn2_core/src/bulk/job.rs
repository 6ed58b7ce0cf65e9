//! What a worker does with one batch.

use std::ops::Range;
use std::sync::Arc;

use super::{Copying, Output};
use crate::pgn::{Batch, Checking, Fault, Game, ParseError, Place};
use crate::query::{Chosen, Fingerprint, Query, Selector};

pub struct Job<O> {
    pub(super) selector: Selector,
    pub(super) output: O,
    keeps_duplicates: bool,
}

/// A matching game, which may yet be a duplicate or lie past the limit.
pub(super) struct Candidate<T> {
    /// How many of the batch's problems come before it.
    pub problems_before: usize,
    pub fingerprint: Option<Fingerprint>,
    pub item: T,
    pub text: Range<usize>,
    pub source: Range<usize>,
}

/// The outcome of one batch.
pub struct Report<O: Output> {
    /// All of its games, wanted or not, good or bad.
    pub games: u64,
    pub(super) candidates: Vec<Candidate<O::Item>>,
    /// Errors and warnings.
    pub(super) problems: Vec<ParseError>,
    pub(super) text: Vec<u8>,
    /// The games as written, if duplicates are to be kept.
    pub(super) sources: Vec<u8>,
    /// Its lines, for placing the next batch.
    pub(super) lines: u64,
    pub(super) buffer: Vec<u8>,
}

impl<O: Output> Job<O> {
    /// With `validate`, each chosen game is replayed, even if neither the query nor the output has need to.
    pub fn new(query: Arc<Query>, output: O, validate: bool) -> Job<O> {
        let selector = Selector::new(query, if validate { Checking::Legality } else { O::CHECKING });
        Job { selector, output, keeps_duplicates: false }
    }

    #[must_use]
    pub fn keeping_duplicates(self, keeps_duplicates: bool) -> Job<O> {
        Job { keeps_duplicates, ..self }
    }

    /// `answers` are the host's, for one game after another.
    pub(super) fn run(&self, mut batch: Batch, mut answers: &[bool]) -> Report<O> {
        let (candidates, text, sources, buffer) = Default::default();
        let problems = std::mem::take(&mut batch.notices);
        let mut report = Report { games: 0, candidates, problems, text, sources, lines: 0, buffer };
        let mut faults = Vec::new();
        let (Place { line, .. }, buffer) = batch.each_game(self.selector.skims(), |reader| {
            report.games += 1;
            let own_answers =
                answers.split_off(..self.selector.hosted_tests()).expect("answers for each game");
            let (text_start, mut item) = (report.text.len(), None);
            let validate = |game: &Game, cpu| self.output.validate(game, cpu, &mut report.text, &mut item);
            let outcome = match self.selector.judge_with(reader, own_answers, &mut faults, validate) {
                Ok(Some(chosen)) => {
                    self.take(&reader.game(), chosen, item, text_start, faults.len(), &mut report)
                }
                other => other.map(drop),
            };
            if let Err(fault) = outcome {
                report.text.truncate(text_start);
                faults.push(fault);
            }
            if !faults.is_empty() {
                report.problems.extend(faults.drain(..).map(|fault| reader.game().error(fault)));
            }
        });
        Report { lines: line - 1, buffer, ..report }
    }

    /// `item` is there if validation has already taken it, with its text from `text_start` on.
    #[inline]
    fn take(
        &self,
        game: &Game,
        chosen: Chosen,
        item: Option<O::Item>,
        text_start: usize,
        warnings: usize,
        report: &mut Report<O>,
    ) -> Result<(), Fault> {
        let source_start = report.sources.len();
        let item = item.map_or_else(|| self.output.take(game, &mut report.text), Ok)?;
        if self.keeps_duplicates && chosen.fingerprint.is_some() {
            Copying::Sealed.append(game, &mut report.sources);
        }
        report.candidates.push(Candidate {
            problems_before: report.problems.len() + warnings,
            fingerprint: chosen.fingerprint,
            item,
            text: text_start..report.text.len(),
            source: source_start..report.sources.len(),
        });
        Ok(())
    }
}
