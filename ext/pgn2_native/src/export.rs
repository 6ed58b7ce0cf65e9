//! The methods of `PGN::Native::Bulk` that copy games or export them.

use magnus::{Error, Module, Object, RClass, RModule, Ruby};
use pgn2_core::bulk::Copying;
use pgn2_core::bulk::export::{Positions, Syntax, Table, TrainingData};

use crate::bulk::{Input, NativeBulk};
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

fn positions(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize, epd: bool) -> Result<Run, Error> {
    this.start_writing(ruby, (reader, threads), if epd { Positions::Epd } else { Positions::Fen })
}

fn training_data(ruby: &Ruby, this: &NativeBulk, reader: Input, threads: usize) -> Result<Run, Error> {
    this.start_writing(ruby, (reader, threads), TrainingData)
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

pub fn define(_: &Ruby, native: RModule) -> Result<(), Error> {
    let class: RClass = native.const_get("Bulk")?;
    class.define_singleton_method("columns", function!(columns, 1))?;
    class.define_method("filter", method!(filter, 3))?;
    class.define_method("positions", method!(positions, 3))?;
    class.define_method("training_data", method!(training_data, 2))?;
    class.define_method("table", method!(table, 4))?;
    Ok(())
}
