//! `PGN::Native::Bulk`: one query over any number of inputs, with a `Run` for each.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use magnus::typed_data::Obj;
use magnus::{Error, IntoValue, Module, Object, RArray, RModule, Ruby, Value};
use pgn2_core::bulk::{Count, Explore, Explored, Job, Outcomes, Output, Ranking, Stats, Survey, shard};
use pgn2_core::file_bytes::FileError;
use pgn2_core::pgn::input::Charset;
use pgn2_core::query::{Deduplicator, Query};

use crate::open_file::file_error;
use crate::query::{self, NativeQuery};
use crate::reader::NativeReader;
use crate::run::{self, Run};
use crate::{gvl, source};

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
}

#[derive(Default)]
pub struct Sums {
    stats: Stats,
    explored: Explored,
}

pub type Input = Obj<NativeReader>;

fn lock(totals: &Mutex<Totals>) -> MutexGuard<'_, Totals> {
    totals.lock().unwrap_or_else(PoisonError::into_inner)
}

impl NativeBulk {
    /// `keep` gets each chosen game's item and text, in order.
    pub fn start<O: Output>(
        &self,
        ruby: &Ruby,
        (reader, threads): (Input, usize),
        output: O,
        mut keep: impl FnMut(&mut Sums, O::Item, &[u8]) -> Result<(), FileError> + Send + 'static,
    ) -> Result<Run, Error> {
        let job =
            Job::new(Arc::clone(&self.query), output, self.validate).keeping_duplicates(self.keep_duplicates);
        let totals = Arc::clone(&self.totals);
        Run::start(ruby, reader, threads, job, move |ruby, report| {
            let (deliveries, mut kept, mut given) = (ruby.ary_new(), Ok(()), Ok(()));
            let Totals { deduplicator, sums } = &mut *lock(&totals);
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
            given.and(kept.map_err(|error| file_error(ruby, error))).map(|()| deliveries)
        })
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

fn new(_: &Ruby, query: &NativeQuery, validate: bool, keep_duplicates: bool) -> Result<NativeBulk, Error> {
    let totals = Totals { deduplicator: Deduplicator::new(&query.0), sums: Sums::default() };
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
    let output = Explore(query::target(ruby, &fen)?);
    this.start(ruby, (reader, threads), output, |sums, choice, _| {
        sums.explored.add(choice);
        Ok(())
    })
}

fn chosen(_: &Ruby, this: &NativeBulk) -> Result<u64, Error> {
    Ok(lock(&this.totals).deduplicator.chosen())
}

fn is_full(_: &Ruby, this: &NativeBulk) -> Result<bool, Error> {
    Ok(lock(&this.totals).deduplicator.is_full())
}

fn finish(ruby: &Ruby, this: &NativeBulk) -> Result<(), Error> {
    query::check_unique_by(ruby, this.query.absent_tag(&lock(&this.totals).deduplicator))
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

/// `[san, uci, results, rated games, the sum of their ratings]` for each move.
fn continuations(ruby: &Ruby, this: &NativeBulk) -> Result<RArray, Error> {
    let Explored(moves) = std::mem::take(&mut lock(&this.totals).sums.explored);
    Ok(ruby.ary_from_iter(moves.iter().map(|((san, uci), played)| {
        (san.as_str(), uci.as_str(), results(played.outcomes), played.rated_games, played.rating_sum)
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
    let class = native.define_class("Bulk", ruby.class_object())?;
    class.define_singleton_method("new", function!(new, 3))?;
    class.define_singleton_method("cut", function!(cut, 3))?;
    class.define_singleton_method("more_than_text?", function!(holds_more_than_text, 1))?;
    class.define_method("count", method!(count, 2))?;
    class.define_method("survey", method!(survey, 2))?;
    class.define_method("explore", method!(explore, 3))?;
    class.define_method("chosen", method!(chosen, 0))?;
    class.define_method("full?", method!(is_full, 0))?;
    class.define_method("finish", method!(finish, 0))?;
    class.define_method("stats", method!(stats, 1))?;
    class.define_method("continuations", method!(continuations, 0))
}
