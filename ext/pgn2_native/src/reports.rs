//! `PGN::Native::Reports`: the core's rules that the reports for players share with other commands.

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::bulk::export::write_csv;
use pgn2_core::performance::Performance;
use pgn2_core::pgn::{names, tag_values};
use pgn2_core::query::Name;

fn rating(_: &Ruby, text: String) -> Result<Option<u16>, Error> {
    Ok(tag_values::parse_rating(text.trim_ascii().as_bytes()))
}

/// Each game is its half points and the opponent's rating.
fn performance(_: &Ruby, games: Vec<(Option<u8>, Option<u16>)>) -> Result<Option<i64>, Error> {
    let mut performance = Performance::default();
    games.into_iter().for_each(|(half_points, rating)| performance.add(half_points, rating));
    Ok(performance.rating())
}

fn name_matches(_: &Ruby, wanted: String, name: String) -> Result<bool, Error> {
    Ok(Name::new(&wanted).matches(&name))
}

fn phrase(_: &Ruby, name: String) -> Result<String, Error> {
    Ok(names::phrase(&name))
}

fn csv_text(_: &Ruby, text: String) -> Result<String, Error> {
    let mut cell = Vec::new();
    write_csv(&text, &mut cell);
    Ok(String::from_utf8_lossy(&cell).into_owned())
}

pub fn define(native: RModule) -> Result<(), Error> {
    let module = native.define_module("Reports")?;
    module.define_singleton_method("rating", function!(rating, 1))?;
    module.define_singleton_method("performance", function!(performance, 1))?;
    module.define_singleton_method("name_matches?", function!(name_matches, 2))?;
    module.define_singleton_method("phrase", function!(phrase, 1))?;
    module.define_singleton_method("csv_text", function!(csv_text, 1))
}
