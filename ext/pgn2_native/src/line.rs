//! `PGN::Native::Line`: replaying a line of moves in one call.
//!
//! A line is a `Native::Game`, whose main line needs no Ruby object, or an `Array` of `MoveText`s or strings.

use magnus::value::ReprValue;
use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, TryConvert, Value};
use pgn2_core::pgn;
use pgn2_core::rules::IllegalMove;
use pgn2_core::variants::{AnyMove, AnyPosition};

use crate::game::NativeGame;
use crate::position::NativePosition;
use crate::{errors, objects};

fn notation(ruby: &Ruby, entry: Value) -> Option<RString> {
    RString::from_value(entry).or_else(|| RString::from_value(objects::get(ruby, entry, &objects::NOTATION)))
}

fn illegal(ruby: &Ruby, position: &AnyPosition, text: &str, reason: IllegalMove) -> Error {
    let dots = if position.turn.is_white() { "." } else { "..." };
    errors::illegal_move(ruby, position, &format!("{}{dots} {text}", position.fullmove), reason)
}

/// Calls `visit` with the position before each move, the move, and the position after it.
pub fn replay(
    ruby: &Ruby,
    start: &NativePosition,
    line: Value,
    mut visit: impl FnMut(&AnyPosition, AnyMove, &AnyPosition),
) -> Result<AnyPosition, Error> {
    let mut position = start.0;
    if let Some(moves) = RArray::from_value(line) {
        for entry in moves {
            let text = match notation(ruby, entry) {
                Some(text) => text.to_string()?,
                None => entry.funcall("to_s", ())?,
            };
            let (before, mv) = (position, position.parse_move(&text));
            let mv = mv.map_err(|reason| illegal(ruby, &position, &text, reason))?;
            position.play(mv);
            visit(&before, mv, &position);
        }
    } else {
        let game = <&NativeGame>::try_convert(line)?.view();
        for (index, pattern) in game.main_line() {
            let before = position;
            let played = position.play_written(pattern, pgn2_core::cpu::Cpu::detect());
            let mv = played
                .map_err(|reason| illegal(ruby, &before, &game.text(game.tokens()[index].span), reason))?;
            visit(&before, mv, &position);
        }
        // Keeps the game on the stack, and so alive, while `visit` allocates.
        std::hint::black_box(line);
    }
    Ok(position)
}

fn fens(ruby: &Ruby, start: &NativePosition, line: Value) -> Result<RArray, Error> {
    let (list, mut text) = (ruby.ary_new_capa(128), Vec::with_capacity(128));
    let mut push = |position: &AnyPosition| {
        text.clear();
        position.write_fen(&mut text);
        objects::push(list, objects::utf8(&text));
    };
    push(&start.0);
    replay(ruby, start, line, |_, _, after| push(after))?;
    Ok(list)
}

fn ucis(ruby: &Ruby, start: &NativePosition, line: Value) -> Result<RArray, Error> {
    let list = ruby.ary_new();
    replay(ruby, start, line, |before, mv, _| objects::push(list, objects::utf8(before.uci(mv).as_bytes())))?;
    Ok(list)
}

fn sans(ruby: &Ruby, start: &NativePosition, line: Value) -> Result<RArray, Error> {
    let list = ruby.ary_new();
    replay(ruby, start, line, |before, mv, _| objects::push(list, objects::utf8(before.san(mv).as_bytes())))?;
    Ok(list)
}

/// The position after each move.
fn positions(ruby: &Ruby, start: &NativePosition, line: Value) -> Result<RArray, Error> {
    let list = ruby.ary_new();
    replay(ruby, start, line, |_, _, after| objects::push(list, ruby.obj_wrap(NativePosition(*after))))?;
    Ok(list)
}

fn last_position(ruby: &Ruby, start: &NativePosition, line: Value) -> Result<NativePosition, Error> {
    replay(ruby, start, line, |_, _, _| {}).map(NativePosition)
}

/// How many of the first `moves`, up to `limit`, are still spelled as `notations` says.
fn common_length(ruby: &Ruby, moves: RArray, notations: RArray, limit: usize) -> Result<usize, Error> {
    let is_same =
        |(&entry, &known): (&Value, &Value)| match (notation(ruby, entry), RString::from_value(known)) {
            // SAFETY: nothing here allocates or runs Ruby code.
            (Some(text), Some(known)) => unsafe { text.as_slice() == known.as_slice() },
            _ => false,
        };
    // SAFETY: likewise.
    let pairs = unsafe { moves.as_slice().iter().zip(notations.as_slice()) };
    Ok(pairs.take(limit).take_while(|&pair| is_same(pair)).count())
}

fn starting_position(
    ruby: &Ruby,
    fen: Option<String>,
    variant: Option<String>,
) -> Result<NativePosition, Error> {
    let position = pgn::starting_position(fen.as_deref(), variant.as_deref());
    position.map(NativePosition).map_err(|cause| match cause {
        pgn::Cause::StartingPosition(reason) => {
            errors::invalid_position(ruby, &fen.unwrap_or_default(), reason)
        }
        other => errors::named(ruby, "InvalidPositionError", other),
    })
}

pub fn define(_: &Ruby, native: RModule) -> Result<(), Error> {
    let line = native.define_module("Line")?;
    line.define_singleton_method("fens", function!(fens, 2))?;
    line.define_singleton_method("ucis", function!(ucis, 2))?;
    line.define_singleton_method("sans", function!(sans, 2))?;
    line.define_singleton_method("positions", function!(positions, 2))?;
    line.define_singleton_method("last_position", function!(last_position, 2))?;
    line.define_singleton_method("common_length", function!(common_length, 3))?;
    line.define_singleton_method("starting_position", function!(starting_position, 2))
}
