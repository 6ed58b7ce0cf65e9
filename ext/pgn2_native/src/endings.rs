//! `PGN::Native::Endings`: how a game stands, from its `Native::Position`s in the order of play.

use magnus::{Error, Module, Object, RArray, RModule, Ruby, StaticSymbol, TryConvert};
use pgn2_core::rules::endings::{self, Ending, Standing};
use pgn2_core::variants::AnyPosition;

use crate::position::NativePosition;

fn positions(list: RArray) -> Result<Vec<AnyPosition>, Error> {
    list.into_iter().map(|entry| Ok(<&NativePosition>::try_convert(entry)?.0)).collect()
}

/// The names of the endings that hold in `last`, as symbols.
fn holding(ruby: &Ruby, earlier: RArray, last: &NativePosition) -> Result<RArray, Error> {
    let standing = Standing::after(&positions(earlier)?, &last.0);
    let holding = Ending::NAMES.iter().filter(|(_, ending)| standing.holds(*ending));
    Ok(ruby.ary_from_iter(holding.map(|(name, _)| ruby.sym_new(*name))))
}

fn repetition_window(_: &Ruby, last: &NativePosition) -> Result<usize, Error> {
    Ok(last.0.repetition_window())
}

fn has_threefold(_: &Ruby, all: RArray) -> Result<bool, Error> {
    Ok(endings::has_threefold(&positions(all)?))
}

fn is_fifty_moves(_: &Ruby, halfmove: u32) -> Result<bool, Error> {
    Ok(endings::is_fifty_moves(halfmove))
}

fn is_fifty_move_draw(_: &Ruby, position: &NativePosition) -> Result<bool, Error> {
    Ok(position.0.is_fifty_move_draw())
}

fn outcome(ruby: &Ruby, position: &NativePosition) -> Result<Option<StaticSymbol>, Error> {
    Ok(endings::outcome(&position.0, || false).map(|name| ruby.sym_new(name)))
}

fn game_outcome(ruby: &Ruby, all: RArray) -> Result<Option<StaticSymbol>, Error> {
    let all = positions(all)?;
    let name = all.last().and_then(|last| endings::outcome(last, || endings::has_threefold(&all)));
    Ok(name.map(|name| ruby.sym_new(name)))
}

pub fn define(native: RModule) -> Result<(), Error> {
    let module = native.define_module("Endings")?;
    module.define_singleton_method("holding", function!(holding, 2))?;
    module.define_singleton_method("repetition_window", function!(repetition_window, 1))?;
    module.define_singleton_method("threefold?", function!(has_threefold, 1))?;
    module.define_singleton_method("fifty_moves?", function!(is_fifty_moves, 1))?;
    module.define_singleton_method("fifty_move_draw?", function!(is_fifty_move_draw, 1))?;
    module.define_singleton_method("outcome", function!(outcome, 1))?;
    module.define_singleton_method("game_outcome", function!(game_outcome, 1))
}
