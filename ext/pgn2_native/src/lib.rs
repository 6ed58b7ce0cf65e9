//! Registers the native classes. Each has its own file, and the logic is in `pgn2_core`.

#[macro_use]
mod guard;

mod bitboard;
mod board;
mod book;
mod book_compiler;
mod book_ledger;
mod bulk;
mod classes;
mod commands;
mod database;
mod dedupe;
mod endings;
mod engine;
mod errors;
mod export;
mod format;
mod game;
mod gvl;
mod import;
mod input;
mod line;
mod move_texts;
mod objects;
mod open_file;
mod opening_tree;
mod openings;
mod output;
mod perft;
mod player_records;
mod position;
mod query;
mod ractors;
mod raster;
mod reader;
mod reports;
mod run;
mod selection;
mod setup;
mod sort;
mod source;
mod spelling;
mod standard;
mod tablebase;
mod tag_tests;
mod time_control;
mod under_gvl;
mod variant;
mod vocabulary;

use magnus::{Error, Module, Ruby};

#[magnus::init]
fn init(ruby: &Ruby) -> Result<(), Error> {
    ractors::declare_safe(ruby);
    let native = ruby.define_module("PGN")?.define_module("Native")?;
    book::define(ruby, native)?;
    book_compiler::define(ruby, native)?;
    book_ledger::define(ruby, native)?;
    tablebase::define(ruby, native)?;
    position::define(ruby, native)?;
    endings::define(native)?;
    engine::define(ruby, native)?;
    setup::define(ruby, native)?;
    board::define(native)?;
    bitboard::define(native)?;
    spelling::define(native)?;
    variant::define(native)?;
    commands::define(native)?;
    standard::define(native)?;
    game::define(ruby, native)?;
    line::define(ruby, native)?;
    input::define(ruby, native)?;
    raster::define(ruby, native)?;
    reader::define(ruby, native)?;
    run::define(ruby, native)?;
    query::define(ruby, native)?;
    bulk::define(ruby, native)?;
    database::define(ruby, native)?;
    import::define(ruby, native)?;
    dedupe::define(ruby, native)?;
    export::define(ruby, native)?;
    format::define(ruby, native)?;
    openings::define(ruby, native)?;
    opening_tree::define(ruby, native)?;
    player_records::define(ruby, native)?;
    reports::define(native)?;
    output::define(ruby, native)?;
    sort::define(ruby, native)?;
    time_control::define(ruby, native)?;
    selection::define(ruby, native)?;
    ractors::define(native)?;
    vocabulary::define(ruby, native)?;
    Ok(())
}
