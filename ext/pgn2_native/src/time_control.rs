//! `PGN::Native::TimeControl`: the `TimeControl` tag.

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::pgn::time_control::{Period, TimeControl};

/// Moves, seconds, increment, and whether it is a sandclock.
type Fields = (Option<u32>, f64, f64, bool);

fn periods(_: &Ruby, text: String) -> Result<Option<Vec<Fields>>, Error> {
    let fields = |period: Period| (period.moves, period.seconds, period.increment, period.sandclock);
    Ok(TimeControl::parse(&text).map(|control| control.0.into_iter().map(fields).collect()))
}

fn speed(_: &Ruby, text: String) -> Result<Option<&'static str>, Error> {
    Ok(TimeControl::parse(&text).map(|control| control.speed().name()))
}

pub fn define(_: &Ruby, native: RModule) -> Result<(), Error> {
    let module = native.define_module("TimeControl")?;
    module.define_singleton_method("periods", function!(periods, 1))?;
    module.define_singleton_method("speed", function!(speed, 1))
}
