//! Maps the core's errors to the exceptions that `lib/pgn/errors.rb` declares.

use std::fmt::Display;

use magnus::{Class, Error, ExceptionClass, Module, RModule, Ruby};
use pgn2_core::rules::IllegalMove;
use pgn2_core::variants::AnyPosition;

/// An instance of `PGN::<class>`.
pub fn named(ruby: &Ruby, class: &str, message: impl Display) -> Error {
    let pgn = ruby.class_object().const_get::<_, RModule>("PGN");
    match pgn.and_then(|pgn| pgn.const_get::<_, ExceptionClass>(class)) {
        // An instance, because a message that quotes a NUL could not be raised as a C string.
        Ok(class) => class.new_instance((message.to_string(),)).map_or_else(|error| error, Error::from),
        Err(error) => error,
    }
}

pub fn illegal_move(ruby: &Ruby, position: &AnyPosition, text: &str, reason: IllegalMove) -> Error {
    let (class, headline) = match reason.is_ambiguous() {
        true => ("AmbiguousMoveError", "ambiguous, and so an illegal move:"),
        false => ("IllegalMoveError", "illegal move"),
    };
    named(ruby, class, format!("{headline} {} ({reason}) in {}", excerpt(text), position.fen()))
}

pub fn invalid_position(ruby: &Ruby, fen: &str, reason: impl Display) -> Error {
    named(
        ruby,
        "InvalidPositionError",
        format!("invalid position: {}: {:?}", excerpt(&reason.to_string()), excerpt(fen)),
    )
}

/// Keeps a message short when the text that it quotes is not.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 240;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
