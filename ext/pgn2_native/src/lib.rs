//! Registers the native classes. Each has its own file, and the logic is in `pgn2_core`.

#[macro_use]
mod guard;

mod bitboard;
mod board;
mod errors;
mod gvl;
mod perft;
mod position;
mod setup;
mod spelling;

use magnus::{Error, Module, Ruby};

#[magnus::init]
fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = ruby.define_module("PGN")?.define_module("Native")?;
    position::define(ruby, native)?;
    setup::define(ruby, native)?;
    board::define(native)?;
    bitboard::define(native)?;
    spelling::define(native)?;
    Ok(())
}
