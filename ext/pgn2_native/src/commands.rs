//! `PGN::Native::Commands`: the `[%name value]` commands of a comment.

use std::time::Duration;

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::pgn::commands::{self, Readings, Score, View};

/// Centipawns or moves to mate, the depth, and whether the score is White's rather than the side to move's.
type Eval = (Option<i64>, Option<i64>, Option<i64>, bool);

fn read(comment: &str, follows_move: bool) -> Readings {
    if follows_move {
        Readings::after_move(comment.as_bytes())
    } else {
        Readings::before_game(comment.as_bytes())
    }
}

/// The float that is nearest to the decimal. `as_secs_f64` rounds twice, and so can miss it.
fn seconds(time: Duration) -> f64 {
    match time.subsec_nanos() {
        0 => time.as_secs() as f64,
        nanos => format!("{}.{nanos:09}", time.as_secs()).parse().expect("digits and a point make a float"),
    }
}

fn clock(_: &Ruby, comment: String) -> Result<Option<f64>, Error> {
    Ok(read(&comment, false).clock.map(seconds))
}

fn elapsed(_: &Ruby, comment: String, follows_move: bool) -> Result<Option<f64>, Error> {
    Ok(read(&comment, follows_move).elapsed.map(seconds))
}

fn score(_: &Ruby, comment: String, follows_move: bool) -> Result<Option<Eval>, Error> {
    Ok(read(&comment, follows_move).eval.map(|eval| match eval.score {
        Score::Centipawns(centipawns) => (Some(centipawns), None, eval.depth, eval.view == View::White),
        Score::Mate(moves) => (None, Some(moves), eval.depth, eval.view == View::White),
    }))
}

fn marks(_: &Ruby, comment: String, name: String) -> Result<Vec<String>, Error> {
    Ok(commands::marks(comment.as_bytes(), &name).map(|mark| String::from_utf8_lossy(mark).into()).collect())
}

fn all_marks(_: &Ruby, comment: String, name: String) -> Result<Vec<String>, Error> {
    Ok(commands::all_marks(comment.as_bytes(), &name)
        .map(|mark| String::from_utf8_lossy(mark).into())
        .collect())
}

fn prose(_: &Ruby, comment: String) -> Result<String, Error> {
    Ok(commands::prose(&comment))
}

fn with_prose(_: &Ruby, comment: String, prose: String) -> Result<String, Error> {
    Ok(commands::with_prose(&comment, &prose))
}

fn with_command(_: &Ruby, comment: String, name: String, value: Option<String>) -> Result<String, Error> {
    Ok(commands::with_command(&comment, &name, value.as_deref()))
}

pub fn define(native: RModule) -> Result<(), Error> {
    let module = native.define_module("Commands")?;
    module.define_singleton_method("clock", function!(clock, 1))?;
    module.define_singleton_method("elapsed", function!(elapsed, 2))?;
    module.define_singleton_method("score", function!(score, 2))?;
    module.define_singleton_method("marks", function!(marks, 2))?;
    module.define_singleton_method("all_marks", function!(all_marks, 2))?;
    module.define_singleton_method("prose", function!(prose, 1))?;
    module.define_singleton_method("with_prose", function!(with_prose, 2))?;
    module.define_singleton_method("with_command", function!(with_command, 3))
}
