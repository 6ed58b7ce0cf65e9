//! `PGN::Native::Bulk`: one query over any number of inputs, with a `Run` for each.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use magnus::typed_data::Obj;
use magnus::value::ReprValue;
use magnus::{Error, IntoValue, Module, Object, RArray, RModule, Ruby, Value};
use pgn2_core::bulk::export::{Positions, Syntax, Table};
use pgn2_core::bulk::{
    Copying, Count, Explore, Explored, Harvest, Outcomes, Query, Ranking, Search, Sieve, Stats, Survey, shard,
};
use pgn2_core::cpu::Cpu;

use crate::query::{self, NativeQuery};
use crate::reader::{NativeReader, error_fields};
use crate::run::Run;
use crate::{gvl, source};

#[magnus::wrap(class = "PGN::Native::Bulk")]
struct NativeBulk {
    query: Arc<Query>,
    validate: bool,
    keep_duplicates: bool,
    totals: Arc<Mutex<Totals>>,
}

struct Totals {
    sieve: Sieve,
    stats: Stats,
    explored: Explored,
}

type Input = Obj<NativeReader>;

fn lock(totals: &Mutex<Totals>) -> MutexGuard<'_, Totals> {
    totals.lock().unwrap_or_else(PoisonError::into_inner)
}

impl NativeBulk {
    /// Each batch's output is a list of `[text, duplicates, error]`, any of which may be `nil`.
    fn start<H: Harvest>(
        &self,
        ruby: &Ruby,
        (reader, threads): (Input, usize),
        harvest: H,
        keep: fn(&mut Stats, &mut Explored, H::Item, &[u8]),
    ) -> Result<Run, Error> {
        let NativeBulk { validate, keep_duplicates, .. } = *self;
        let (query, totals) = (Arc::clone(&self.query), Arc::clone(&self.totals));
        let job = Arc::new(Search { query, harvest, validate, keep_duplicates, cpu: Cpu::detect() });
        Run::start_with_errors(ruby, reader, threads, job, move |ruby, found, errors| {
            let (text, stretches) = {
                let Totals { sieve, stats, explored } = &mut *lock(&totals);
                sieve.sift(found, std::mem::take(errors), |item, text| keep(stats, explored, item, text))
            };
            let string =
                |bytes: &[u8]| (!bytes.is_empty()).then(|| ruby.enc_str_new(bytes, ruby.utf8_encoding()));
            let stretches = stretches.into_iter().map(|stretch| {
                let error = stretch.error.map(|error| error_fields(ruby, &error));
                (
                    string(if H::WRITES { &text[stretch.text] } else { &[] }),
                    string(&stretch.duplicates),
                    error,
                )
            });
            Ok(ruby.ary_from_iter(stretches).as_value())
        })
    }

    fn start_writing(&self, ruby: &Ruby, input: (Input, usize), harvest: impl Harvest) -> Result<Run, Error> {
        self.start(ruby, input, harvest, |_, _, _, _| {})
    }
}

fn new(_: &Ruby, query: &NativeQuery, validate: bool, keep_duplicates: bool) -> Result<NativeBulk, Error> {
    let totals =
        Totals { sieve: Sieve::new(&query.0), stats: Stats::default(), explored: Explored::default() };
    Ok(NativeBulk { query: Arc::clone(&query.0), validate, keep_duplicates, totals: Arc::new(totals.into()) })
}

fn count(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize) -> Result<Run, Error> {
    this.start_writing(ruby, (reader, threads), Count)
}

fn filter(
    ruby: &Ruby,
    this: &NativeBulk,
    reader: Input,
    threads: usize,
    is_last: bool,
) -> Result<Run, Error> {
    this.start_writing(ruby, (reader, threads), Copying::for_input(&this.query, is_last))
}

fn positions(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize, epd: bool) -> Result<Run, Error> {
    this.start_writing(ruby, (reader, threads), if epd { Positions::Epd } else { Positions::Fen })
}

/// Whether it is JSON, whether a row is a move, and the tags.
type Layout = (bool, bool, Vec<String>);

fn table_of((json, per_move, tags): Layout, file: String) -> Table {
    Table::new(if json { Syntax::JsonLines } else { Syntax::Csv }, per_move, tags, file)
}

fn table(
    ruby: &Ruby,
    this: &NativeBulk,
    reader: Input,
    threads: usize,
    layout: Layout,
    file: String,
) -> Result<Run, Error> {
    this.start_writing(ruby, (reader, threads), table_of(layout, file))
}

fn columns(_: &Ruby, layout: Layout) -> Result<Vec<String>, Error> {
    Ok(table_of(layout, String::new()).columns().iter().map(|column| column.name.clone()).collect())
}

fn survey(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize) -> Result<Run, Error> {
    this.start(ruby, (reader, threads), Survey, |stats, _, game, names| stats.add(game, names))
}

fn explore(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize, fen: String) -> Result<Run, Error> {
    let harvest = Explore(query::target(ruby, &fen)?);
    this.start(ruby, (reader, threads), harvest, |_, explored, choice, _| explored.add(choice))
}

fn chosen(_: &Ruby, this: &NativeBulk) -> Result<u64, Error> {
    Ok(lock(&this.totals).sieve.chosen())
}

fn is_full(_: &Ruby, this: &NativeBulk) -> Result<bool, Error> {
    Ok(lock(&this.totals).sieve.is_full())
}

fn results(outcomes: Outcomes) -> (u64, u64, u64, u64) {
    (outcomes.white_wins, outcomes.draws, outcomes.black_wins, outcomes.unfinished)
}

/// The results, two histograms, three rankings, and how far the rankings may be off.
fn stats(ruby: &Ruby, this: &NativeBulk, top: usize) -> Result<Value, Error> {
    let stats = std::mem::take(&mut lock(&this.totals).stats);
    let pairs = |histogram: BTreeMap<usize, u64>| ruby.ary_from_iter(histogram);
    let rankings = [&stats.players, &stats.openings, &stats.eco_codes];
    let shortfall = rankings.map(Ranking::shortfall).into_iter().max();
    let tops = ruby.ary_from_iter(rankings.map(|ranking| ranking.top(top)));
    Ok((results(stats.outcomes), pairs(stats.plies), pairs(stats.ratings), tops, shortfall)
        .into_value_with(ruby))
}

/// `[san, uci, results, rated games, the sum of their ratings]` for each move.
fn continuations(ruby: &Ruby, this: &NativeBulk) -> Result<RArray, Error> {
    let Explored(moves) = std::mem::take(&mut lock(&this.totals).explored);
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

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Bulk", ruby.class_object())?;
    class.define_singleton_method("new", function!(new, 3))?;
    class.define_singleton_method("columns", function!(columns, 1))?;
    class.define_singleton_method("cut", function!(cut, 3))?;
    class.define_method("count", method!(count, 2))?;
    class.define_method("filter", method!(filter, 3))?;
    class.define_method("positions", method!(positions, 3))?;
    class.define_method("table", method!(table, 4))?;
    class.define_method("survey", method!(survey, 2))?;
    class.define_method("explore", method!(explore, 3))?;
    class.define_method("chosen", method!(chosen, 0))?;
    class.define_method("full?", method!(is_full, 0))?;
    class.define_method("stats", method!(stats, 1))?;
    class.define_method("continuations", method!(continuations, 0))
}
