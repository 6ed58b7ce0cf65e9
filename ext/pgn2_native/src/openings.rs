//! `PGN::Native::Openings`: names as `[eco, name, family]`, or `nil`.

use magnus::{Error, Module, Object, RModule, Ruby, Value};
use pgn2_core::openings::{self, Opening};

use crate::line;
use crate::position::NativePosition;

type Fields = Option<(&'static str, &'static str, &'static str)>;

fn fields(opening: Option<Opening>) -> Fields {
    opening.map(|opening| (opening.eco, opening.name, opening.family()))
}

fn of_position(_: &Ruby, position: &NativePosition) -> Result<Fields, Error> {
    Ok(fields(openings::of(&position.0)))
}

fn of_line(ruby: &Ruby, start: &NativePosition, line: Value) -> Result<Fields, Error> {
    let mut last = openings::of(&start.0);
    line::replay(ruby, start, line, |_, _, after| last = openings::of(after).or(last))?;
    Ok(fields(last))
}

pub fn define(_: &Ruby, native: RModule) -> Result<(), Error> {
    let module = native.define_module("Openings")?;
    module.define_singleton_method("of_position", function!(of_position, 1))?;
    module.define_singleton_method("of_line", function!(of_line, 2))
}
