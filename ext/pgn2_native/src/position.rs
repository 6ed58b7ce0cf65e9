//! `PGN::Native::Position`: the immutable, playable value behind a `PGN::Position`.

use magnus::{Error, Module, Object, RArray, RModule, Ruby};
use pgn2_core::rules::{Move, Position};

use crate::errors;

#[magnus::wrap(class = "PGN::Native::Position", free_immediately, size, frozen_shareable, wb_protected)]
pub struct NativePosition(pub Position);

impl NativePosition {
    /// The legal move that `text` means, or the exception that says why there is none.
    pub fn parse_move(&self, ruby: &Ruby, text: &str) -> Result<Move, Error> {
        self.0.parse_move(text).map_err(|reason| errors::illegal_move(ruby, &self.0, text, reason))
    }
}

fn from_fen(ruby: &Ruby, fen: String, chess960: bool) -> Result<NativePosition, Error> {
    let position = Position::from_fen(&fen, chess960);
    position.map(NativePosition).map_err(|reason| errors::invalid_position(ruby, &fen, reason))
}

fn fen(_: &Ruby, position: &NativePosition) -> Result<String, Error> {
    Ok(position.0.fen())
}

fn is_chess960(_: &Ruby, position: &NativePosition) -> Result<bool, Error> {
    Ok(position.0.chess960)
}

fn is_white_to_move(_: &Ruby, position: &NativePosition) -> Result<bool, Error> {
    Ok(position.0.turn.is_white())
}

fn fullmove(_: &Ruby, position: &NativePosition) -> Result<u32, Error> {
    Ok(position.0.fullmove)
}

fn after(ruby: &Ruby, position: &NativePosition, text: String) -> Result<NativePosition, Error> {
    Ok(NativePosition(position.0.after(position.parse_move(ruby, &text)?)))
}

fn san(ruby: &Ruby, position: &NativePosition, text: String) -> Result<String, Error> {
    Ok(position.0.san(position.parse_move(ruby, &text)?).to_string())
}

fn uci(ruby: &Ruby, position: &NativePosition, text: String) -> Result<String, Error> {
    Ok(position.0.uci(position.parse_move(ruby, &text)?).to_string())
}

fn legal_moves(ruby: &Ruby, position: &NativePosition) -> Result<RArray, Error> {
    let mut names: Vec<_> = position.0.legal_moves().iter().map(|&mv| position.0.uci(mv)).collect();
    names.sort_unstable();
    Ok(ruby.ary_from_iter(names.iter().map(|name| ruby.str_new(name))))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Position", ruby.class_object())?;
    class.define_singleton_method("from_fen", function!(from_fen, 2))?;
    class.define_method("fen", method!(fen, 0))?;
    class.define_method("chess960?", method!(is_chess960, 0))?;
    class.define_method("white_to_move?", method!(is_white_to_move, 0))?;
    class.define_method("fullmove", method!(fullmove, 0))?;
    class.define_method("after", method!(after, 1))?;
    class.define_method("san", method!(san, 1))?;
    class.define_method("uci", method!(uci, 1))?;
    class.define_method("legal_moves", method!(legal_moves, 0))
}
