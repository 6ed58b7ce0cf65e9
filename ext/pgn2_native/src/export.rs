//! The methods of `PGN::Native::Bulk` that copy games or export them.

use std::sync::Arc;

use magnus::{Error, Module, Object, RClass, RModule, Ruby};
use pgn2_core::bulk::Copying;
use pgn2_core::bulk::export::{
    AtMatch, MoveColumn, PerPosition, Positions, RECORD_BYTES, Rows, Syntax, Table, TrainingData, parquet,
};

use crate::bulk::{Input, NativeBulk};
use crate::output::NativeEncoder;
use crate::run::Run;

fn filter(
    ruby: &Ruby,
    this: &NativeBulk,
    reader: Input,
    threads: usize,
    is_last: bool,
) -> Result<Run, Error> {
    this.start_writing(ruby, (reader, threads), Copying::for_input(&this.query, is_last))
}

/// The format, the columns added to a move's row or `nil` for rows of games, and the tags.
type Layout = (String, Option<Vec<String>>, Vec<String>);

fn table((format, added, tags): Layout, file: String) -> Table {
    let syntax = match format.as_str() {
        "json" => Syntax::Json,
        "jsonl" => Syntax::JsonLines,
        "parquet" => Syntax::Cells,
        _ => Syntax::Csv,
    };
    let named = |name: &String| MoveColumn::ALL.into_iter().find(|column| column.name() == name);
    let rows = added.map_or(Rows::Games, |names| Rows::Moves(names.iter().filter_map(named).collect()));
    Table::new(syntax, rows, tags, file)
}

fn export(
    ruby: &Ruby,
    this: &NativeBulk,
    input: (Input, usize),
    layout: Layout,
    file: String,
    at_match: bool,
) -> Result<Run, Error> {
    match layout.0.as_str() {
        "fen" => start(ruby, this, input, Positions::Fen, at_match),
        "epd" => start(ruby, this, input, Positions::Epd, at_match),
        "training" => start(ruby, this, input, TrainingData, at_match),
        _ => start(ruby, this, input, table(layout, file), at_match),
    }
}

fn start(
    ruby: &Ruby,
    this: &NativeBulk,
    input: (Input, usize),
    output: impl PerPosition,
    at_match: bool,
) -> Result<Run, Error> {
    if at_match {
        return this.start_writing(ruby, input, AtMatch { query: Arc::clone(&this.query), output });
    }
    this.start_writing(ruby, input, output)
}

fn columns(_: &Ruby, layout: Layout) -> Result<Vec<String>, Error> {
    Ok(table(layout, String::new()).columns().iter().map(|column| column.name.clone()).collect())
}

fn move_columns(_: &Ruby) -> Result<Vec<&'static str>, Error> {
    Ok(MoveColumn::ALL.map(MoveColumn::name).into())
}

fn record_bytes(_: &Ruby) -> Result<usize, Error> {
    Ok(RECORD_BYTES)
}

fn parquet_encoder(ruby: &Ruby, layout: Layout) -> Result<NativeEncoder, Error> {
    NativeEncoder::new(ruby, parquet::encoder(table(layout, String::new()).columns()))
}

pub fn define(_: &Ruby, native: RModule) -> Result<(), Error> {
    let class: RClass = native.const_get("Bulk")?;
    class.define_singleton_method("columns", function!(columns, 1))?;
    class.define_singleton_method("move_columns", function!(move_columns, 0))?;
    class.define_singleton_method("record_bytes", function!(record_bytes, 0))?;
    class.define_singleton_method("parquet_encoder", function!(parquet_encoder, 1))?;
    class.define_method("filter", method!(filter, 3))?;
    class.define_method("export", method!(export, 4))
}
