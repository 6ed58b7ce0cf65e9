//! `PGN::Native::Vocabulary`: what the reader would make of a word, so that the writer can ask first.

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::pgn::spellings;
use pgn2_core::rules::spelling;

fn is_move(_: &Ruby, text: String) -> Result<bool, Error> {
    Ok(!text.contains(char::is_whitespace) && spelling::parse(text.trim_end_matches(['!', '?'])).is_some())
}

fn result(_: &Ruby, text: String) -> Result<Option<&'static str>, Error> {
    Ok(spellings::result(text.as_bytes()).map(|result| result.as_str()))
}

fn glyph_nag(_: &Ruby, text: String) -> Result<Option<u8>, Error> {
    Ok(spellings::GLYPHS.iter().find(|(_, glyphs)| glyphs.contains(&text.as_str())).map(|&(nag, _)| nag))
}

pub fn define(_: &Ruby, native: RModule) -> Result<(), Error> {
    let module = native.define_module("Vocabulary")?;
    module.define_singleton_method("move?", function!(is_move, 1))?;
    module.define_singleton_method("result", function!(result, 1))?;
    module.define_singleton_method("glyph_nag", function!(glyph_nag, 1))
}
