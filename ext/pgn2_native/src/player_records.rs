//! `PGN::Native::PlayerRecords`: a survey that also keeps the results of the players with some names.

use std::sync::{Arc, Mutex};

use magnus::{Error, Module, Object, RArray, RModule, Ruby};
use pgn2_core::bulk::player_records::{PlayerRecords, PlayerSurvey, Results, identity};
use pgn2_core::query::Name;
use pgn2_core::rules::Color;

use crate::bulk::{Input, NativeBulk, lock};
use crate::run::Run;

#[magnus::wrap(class = "PGN::Native::PlayerRecords", free_immediately)]
pub struct NativeRecords {
    records: Arc<Mutex<PlayerRecords>>,
    names: Vec<(Option<Color>, Name)>,
}

/// Each name comes with whether it must be White's, or `nil` for either side.
fn new(_: &Ruby, names: Vec<(Option<bool>, String)>) -> Result<NativeRecords, Error> {
    let color = |is_white| if is_white { Color::White } else { Color::Black };
    let names = names.iter().map(|(is_white, name)| (is_white.map(color), Name::new(name))).collect();
    Ok(NativeRecords { records: Arc::default(), names })
}

fn start(
    ruby: &Ruby,
    this: &NativeRecords,
    bulk: &NativeBulk,
    reader: Input,
    threads: usize,
) -> Result<Run, Error> {
    let records = Arc::clone(&this.records);
    bulk.start(
        ruby,
        (reader, threads),
        PlayerSurvey(this.names.clone()),
        move |sums, (game, sides), names| {
            sums.stats.add(game, names);
            sides.iter().flatten().for_each(|side| lock(&records).add(side));
            Ok(())
        },
    )
}

fn fields(results: &Results) -> (u64, u64, u64, u64, u64, Option<i64>) {
    let [losses, draws, wins] = results.by_half_points;
    (wins, draws, losses, results.unfinished, results.performance.games(), results.performance.rating())
}

/// `[name, whether it is just what was asked for, total, as White, as Black, [[family, results]]]` for each player,
/// and whether there were more.
fn players(ruby: &Ruby, this: &NativeRecords) -> Result<(RArray, bool), Error> {
    let PlayerRecords { players, has_more } = std::mem::take(&mut *lock(&this.records));
    let rows = players.iter().map(|(own, record)| {
        let is_exact = this.names.iter().any(|(_, name)| identity(name.as_given()) == *own);
        let families =
            ruby.ary_from_iter(record.by_family.iter().map(|(family, results)| (*family, fields(results))));
        let [white, black] = record.by_color.each_ref().map(fields);
        (record.name.as_str(), is_exact, fields(&record.total), white, black, families)
    });
    Ok((ruby.ary_from_iter(rows), has_more))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeRecords>(ruby, native, "PlayerRecords")?;
    class.define_singleton_method("new", function!(new, 1))?;
    class.define_method("start", method!(start, 3))?;
    class.define_method("players", method!(players, 0))
}
