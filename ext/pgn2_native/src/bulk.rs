//! `PGN::Native::Bulk`: one query over any number of inputs, with a `Run` for each.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use magnus::typed_data::Obj;
use magnus::{Error, IntoValue, Module, Object, RArray, RModule, Ruby, Value};
use pgn2_core::bulk::{
    Count, Explore, Explored, Job, Outcomes, Output, Ranking, Report, Stats, Survey, shard,
};
use pgn2_core::file_bytes::FileError;
use pgn2_core::pgn::input::Charset;
use pgn2_core::query::{Deduplicator, Query, Sample, Target};

use crate::open_file::file_error;
use crate::query::{self, NativeQuery};
use crate::reader::NativeReader;
use crate::run::{self, Run};
use crate::{errors, gvl, source};

#[magnus::wrap(class = "PGN::Native::Bulk")]
pub struct NativeBulk {
    pub query: Arc<Query>,
    validate: bool,
    keep_duplicates: bool,
    totals: Arc<Mutex<Totals>>,
}

struct Totals {
    deduplicator: Deduplicator,
    sums: Sums,
    sample: Option<Sample<Held>>,
}

/// Delivers one game of the sample, by appending to Ruby's deliveries.
type Held = Box<dyn FnOnce(&Ruby, &mut Totals, RArray) -> Result<(), Error> + Send>;

/// How many games of the sample Ruby gets at a time.
const GAMES_PER_RELEASE: usize = 64;

#[derive(Default)]
pub struct Sums {
    pub stats: Stats,
    explored: Explored,
    /// Of games in their database, in no order.
    pub numbers: Vec<u64>,
}

pub type Input = Obj<NativeReader>;

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl NativeBulk {
    pub fn target(&self, ruby: &Ruby, fen: &str) -> Result<Target, Error> {
        self.query.target(fen).map_err(|reason| errors::invalid_position(ruby, fen, reason))
    }

    /// `keep` gets each chosen game's item and text, in order. A sample's come after the last input has ended.
    pub fn start<O: Output>(
        &self,
        ruby: &Ruby,
        input: (Input, usize),
        output: O,
        keep: impl FnMut(&mut Sums, O::Item, &[u8]) -> Result<(), FileError> + Send + 'static,
    ) -> Result<Run, Error> {
        self.start_with_preview(ruby, input, output, |_, _| Ok(()), keep)
    }

    /// `preview` sees each report before any of its games is taken for a duplicate.
    pub fn start_with_preview<O: Output>(
        &self,
        ruby: &Ruby,
        (reader, threads): (Input, usize),
        output: O,
        mut preview: impl FnMut(&Report<O>, &mut Deduplicator) -> Result<(), FileError> + Send + 'static,
        keep: impl FnMut(&mut Sums, O::Item, &[u8]) -> Result<(), FileError> + Send + 'static,
    ) -> Result<Run, Error> {
        let job = Job::new(Arc::clone(&self.query), output, self.validate)
            .keeping_duplicates(self.keep_duplicates)
            .after_games(lock(&self.totals).deduplicator.games());
        let (totals, keep) = (Arc::clone(&self.totals), Arc::new(Mutex::new(keep)));
        Run::start(ruby, reader, threads, job, move |ruby, mut report| {
            let (totals, deliveries) = (&mut *lock(&totals), ruby.ary_new());
            preview(&report, &mut totals.deduplicator).map_err(|error| file_error(ruby, error))?;
            if let Some(sample) = &mut totals.sample {
                report.draw(&mut totals.deduplicator, sample, |game| {
                    let keep = Arc::clone(&keep);
                    Box::new(move |ruby, totals, to| deliver(ruby, game, totals, &mut *lock(&keep), to))
                });
            }
            deliver(ruby, report, totals, &mut *lock(&keep), deliveries).map(|()| deliveries)
        })
    }

    pub fn take_numbers(&self) -> Vec<u64> {
        std::mem::take(&mut lock(&self.totals).sums.numbers)
    }

    pub fn start_writing(
        &self,
        ruby: &Ruby,
        input: (Input, usize),
        output: impl Output,
    ) -> Result<Run, Error> {
        self.start(ruby, input, output, |_, _, _| Ok(()))
    }
}

fn deliver<O: Output>(
    ruby: &Ruby,
    report: Report<O>,
    Totals { deduplicator, sums, .. }: &mut Totals,
    keep: &mut impl FnMut(&mut Sums, O::Item, &[u8]) -> Result<(), FileError>,
    deliveries: RArray,
) -> Result<(), Error> {
    sums.numbers.extend(&report.totals.numbers);
    for (before, mv, played) in &report.totals.moves {
        sums.explored.add_totals(before, *mv, played);
    }
    let (mut kept, mut given) = (Ok(()), Ok(()));
    report.deliver(
        deduplicator,
        |item, text| {
            if kept.is_ok() {
                kept = keep(sums, item, text);
            }
        },
        |delivery| {
            if given.is_ok() {
                given = deliveries.push(run::delivery(ruby, delivery));
            }
        },
    );
    given.and(kept.map_err(|error| file_error(ruby, error)))
}

/// Once all inputs have been read: the deliveries of the sample's next few games, or `nil` after the last.
fn release(ruby: &Ruby, this: &NativeBulk) -> Result<Option<RArray>, Error> {
    let (totals, deliveries) = (&mut *lock(&this.totals), ruby.ary_new());
    for released in 0..GAMES_PER_RELEASE {
        match totals.sample.as_mut().and_then(Sample::release) {
            Some(game) => game(ruby, totals, deliveries)?,
            None => return Ok((released > 0).then_some(deliveries)),
        }
    }
    Ok(Some(deliveries))
}

fn new(_: &Ruby, query: &NativeQuery, validate: bool, keep_duplicates: bool) -> Result<NativeBulk, Error> {
    let (deduplicator, sample) = (Deduplicator::new(&query.0), Sample::of(&query.0));
    let totals = Totals { deduplicator, sums: Sums::default(), sample };
    Ok(NativeBulk { query: Arc::clone(&query.0), validate, keep_duplicates, totals: Arc::new(totals.into()) })
}

fn count(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize) -> Result<Run, Error> {
    this.start_writing(ruby, (reader, threads), Count)
}

fn survey(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize) -> Result<Run, Error> {
    this.start(ruby, (reader, threads), Survey, |sums, game, names| {
        sums.stats.add(game, names);
        Ok(())
    })
}

fn explore(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize, fen: String) -> Result<Run, Error> {
    let output = Explore(this.target(ruby, &fen)?);
    this.start(ruby, (reader, threads), output, |sums, choice, _| {
        sums.explored.add(choice);
        Ok(())
    })
}

fn chosen(_: &Ruby, this: &NativeBulk) -> Result<u64, Error> {
    Ok(lock(&this.totals).deduplicator.chosen())
}

fn is_full(_: &Ruby, this: &NativeBulk) -> Result<bool, Error> {
    Ok(!lock(&this.totals).deduplicator.wants_more())
}

fn finish(ruby: &Ruby, this: &NativeBulk, is_whole: bool) -> Result<query::Outcome, Error> {
    query::finish(ruby, &this.query, &lock(&this.totals).deduplicator, is_whole)
}

fn results(outcomes: Outcomes) -> (u64, u64, u64, u64) {
    (outcomes.white_wins, outcomes.draws, outcomes.black_wins, outcomes.unfinished)
}

/// The results, two histograms, three rankings, and how far the rankings may be off.
fn stats(ruby: &Ruby, this: &NativeBulk, top: usize) -> Result<Value, Error> {
    let stats = std::mem::take(&mut lock(&this.totals).sums.stats);
    let pairs = |histogram: BTreeMap<usize, u64>| ruby.ary_from_iter(histogram);
    let rankings = [&stats.players, &stats.openings, &stats.eco_codes];
    let shortfall = rankings.map(Ranking::shortfall).into_iter().max();
    let tops = ruby.ary_from_iter(rankings.map(|ranking| ranking.top(top)));
    Ok((results(stats.outcomes), pairs(stats.plies), pairs(stats.ratings), tops, shortfall)
        .into_value_with(ruby))
}

/// `[san, uci, results, rated games, the sum of their ratings, [eco, opening] or nil]` for each move.
fn continuations(ruby: &Ruby, this: &NativeBulk) -> Result<RArray, Error> {
    let Explored(moves) = std::mem::take(&mut lock(&this.totals).sums.explored);
    Ok(ruby.ary_from_iter(moves.iter().map(|((san, uci), played)| {
        let opening = played.opening.map(|opening| (opening.eco, opening.name));
        (san.as_str(), uci.as_str(), results(played.outcomes), played.rated_games, played.rating_sum, opening)
    })))
}

/// The offset and length of the games that belong to the bytes `from...to`, or `nil` if the file cannot be cut.
fn cut(ruby: &Ruby, path: PathBuf, from: u64, to: u64) -> Result<Option<(u64, u64)>, Error> {
    let games = gvl::run(ruby, |cancel| shard::games_in(&path, from..to, cancel))?;
    let games = games.map_err(|failure| source::error(ruby, failure))?;
    Ok(games.map(|games| (games.start, games.end - games.start)))
}

/// Whether replacing the file `[path, offset, length]` with its games would lose anything else.
fn holds_more_than_text(ruby: &Ruby, origin: Value) -> Result<bool, Error> {
    let (input, _) = source::open(ruby, origin, Charset::Detect, Arc::default())?;
    input.holds_more_than_text().map_err(|failure| source::error(ruby, failure))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeBulk>(ruby, native, "Bulk")?;
    class.define_singleton_method("new", function!(new, 3))?;
    class.define_singleton_method("cut", function!(cut, 3))?;
    class.define_singleton_method("more_than_text?", function!(holds_more_than_text, 1))?;
    class.define_method("count", method!(count, 2))?;
    class.define_method("survey", method!(survey, 2))?;
    class.define_method("explore", method!(explore, 3))?;
    class.define_method("chosen", method!(chosen, 0))?;
    class.define_method("full?", method!(is_full, 0))?;
    class.define_method("release", method!(release, 0))?;
    class.define_method("finish", method!(finish, 1))?;
    class.define_method("stats", method!(stats, 1))?;
    class.define_method("continuations", method!(continuations, 0))
}
