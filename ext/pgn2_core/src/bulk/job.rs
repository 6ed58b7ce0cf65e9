//! What a worker does with one batch.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::{Copying, Output};
use crate::pgn::{Batch, Checking, Fault, Game, ParseError, Place, Reader};
use crate::query::{Chosen, Fetched, Fingerprint, Query, Selector, Totals, Wanted};

pub struct Job<O> {
    pub(super) selector: Selector,
    pub(super) output: O,
    pub(super) wanted: Wanted,
    keeps_duplicates: bool,
    /// How many games the inputs before this one had.
    pub(super) earlier_games: u64,
}

/// A matching game, which may yet be a duplicate or lie past the limit.
pub(super) struct Candidate<T> {
    /// Among the batch's games, from 1.
    pub number: u64,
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
    /// Of the matching games that a database has not had to give.
    pub totals: Totals,
    /// Why a database could not give the batch.
    pub(super) failure: Option<io::Error>,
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

impl<O: Output> Report<O> {
    pub(super) fn empty() -> Report<O> {
        let (totals, candidates, problems, text, sources, buffer) = Default::default();
        Report { games: 0, totals, failure: None, candidates, problems, text, sources, lines: 0, buffer }
    }
}

impl<O: Output> Job<O> {
    /// With `validate`, each chosen game is replayed, even if neither the query nor the output has need to.
    pub fn new(query: Arc<Query>, output: O, validate: bool) -> Job<O> {
        let checking = query.checking(if validate { Checking::Legality } else { O::CHECKING });
        let wanted = match output.wanted() {
            Wanted::Count if validate => Wanted::Games,
            Wanted::Moves(_) if query.limit.is_some() => Wanted::Games,
            _ if !query.unique_by.is_empty() || query.sample.is_some() => Wanted::Games,
            wanted => wanted,
        };
        Job {
            selector: Selector::new(query, checking),
            output,
            wanted,
            keeps_duplicates: false,
            earlier_games: 0,
        }
    }

    #[must_use]
    pub fn after_games(self, earlier_games: u64) -> Job<O> {
        Job { earlier_games, ..self }
    }

    #[must_use]
    pub fn keeping_duplicates(self, keeps_duplicates: bool) -> Job<O> {
        Job { keeps_duplicates, ..self }
    }

    /// `answers` are the host's, for one game after another. They run out after the last game that is wanted.
    pub(super) fn run(&self, mut batch: Batch, mut answers: &[bool]) -> Report<O> {
        let mut report = Report { problems: std::mem::take(&mut batch.notices), ..Report::empty() };
        let mut faults = Vec::new();
        let (Place { line, .. }, buffer) = batch.each_game(self.selector.skims(), |reader| {
            let Some(own_answers) = answers.split_off(..self.selector.hosted_tests()) else { return };
            report.games += 1;
            self.visit(reader, own_answers, &mut faults, &mut report);
        });
        Report { lines: line - 1, buffer, ..report }
    }

    /// [`Job::run`] for what a database has left of the games with these `numbers`.
    pub(super) fn run_stored(
        &self,
        numbers: Range<u64>,
        fetched: io::Result<Fetched>,
        mut answers: &[bool],
    ) -> Report<O> {
        let Fetched { batch, totals } = match fetched {
            Ok(fetched) => fetched,
            Err(failure) => return Report { failure: Some(failure), ..Report::empty() },
        };
        let (mut report, mut faults) = (Report { totals, ..Report::empty() }, Vec::new());
        batch.each_game(|reader, number| {
            let Some(own_answers) = answers.split_off(..self.selector.hosted_tests()) else { return };
            report.games = number - numbers.start + 1;
            self.visit(reader, own_answers, &mut faults, &mut report);
        });
        Report { games: numbers.end - numbers.start, ..report }
    }

    #[inline(always)]
    fn visit(&self, reader: &mut Reader, answers: &[bool], faults: &mut Vec<Fault>, report: &mut Report<O>) {
        self.selector.query().note(|| reader.game());
        if let Err(fault) = self.judge(reader, answers, faults, report) {
            self.mend(reader, fault, answers, faults, report);
        }
        if !faults.is_empty() {
            report.problems.extend(faults.drain(..).map(|fault| reader.game().error(fault)));
        }
    }

    /// Takes the game if it is wanted. `faults` gets its warnings.
    #[inline(always)]
    fn judge(
        &self,
        reader: &mut Reader,
        answers: &[bool],
        faults: &mut Vec<Fault>,
        report: &mut Report<O>,
    ) -> Result<(), Fault> {
        let (text_start, mut item) = (report.text.len(), None);
        let validate = |game: &Game, cpu| self.output.validate(game, cpu, &mut report.text, &mut item);
        let outcome = match self.selector.judge_with(reader, answers, faults, validate) {
            Ok(Some(chosen)) => self.take(&reader.game(), chosen, item, text_start, faults.len(), report),
            other => other.map(drop),
        };
        outcome.inspect_err(|_| report.text.truncate(text_start))
    }

    #[cold]
    fn mend(
        &self,
        reader: &mut Reader,
        fault: Fault,
        answers: &[bool],
        faults: &mut Vec<Fault>,
        report: &mut Report<O>,
    ) {
        let outcome = self.output.mend(reader, fault).and_then(|still_to_report| {
            *faults = Vec::from_iter(still_to_report);
            self.judge(reader, answers, faults, report)
        });
        faults.extend(outcome.err());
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
            number: report.games,
            problems_before: report.problems.len() + warnings,
            fingerprint: chosen.fingerprint,
            item,
            text: text_start..report.text.len(),
            source: source_start..report.sources.len(),
        });
        Ok(())
    }
}
