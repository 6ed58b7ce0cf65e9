//! `PGN::Native::Vocabulary`: what the reader would make of a word, so that the writer can ask first.

use magnus::{Error, Module, Object, RModule, RString, Ruby, Value};
use pgn2_core::pgn::vocabulary;
use pgn2_core::rules::spelling;

fn is_move(_: &Ruby, text: String) -> Result<bool, Error> {
    Ok(!text.contains(char::is_whitespace) && spelling::parse(text.trim_end_matches(['!', '?'])).is_some())
}

/// Asks about a string that is valid UTF-8. Anything else gives `false`.
fn test_text(value: Value, test: impl FnOnce(&[u8]) -> bool) -> Result<bool, Error> {
    let Some(string) = RString::from_value(value) else { return Ok(false) };
    // SAFETY: the bytes are used before Ruby runs again.
    let bytes = unsafe { string.as_slice() };
    Ok(string.is_utf8_compatible_encoding()
        && test(bytes)
        && (bytes.is_ascii() || str::from_utf8(bytes).is_ok()))
}

fn is_san(_: &Ruby, value: Value) -> Result<bool, Error> {
    test_text(value, |text| spelling::parse_san(text).is_some())
}

/// Whether it can stand between braces as it is.
fn is_plain_comment(_: &Ruby, value: Value) -> Result<bool, Error> {
    test_text(value, |text| {
        let is_tidy = text.trim_ascii().len() == text.len() && !text.windows(2).any(|pair| pair == b"  ");
        is_tidy && !text.iter().any(|byte| matches!(byte, ..b' ' | b'{' | b'}' | 0x7F))
    })
}

/// Whether the pair can stand in a tag as it is.
fn is_plain_tag(_: &Ruby, name: Value, value: Value) -> Result<bool, Error> {
    let is_name = |name: &[u8]| !name.is_empty() && name.iter().all(u8::is_ascii_alphanumeric);
    let is_value = |value: &[u8]| !value.iter().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\'));
    Ok(test_text(name, is_name)? && test_text(value, is_value)?)
}

fn result(_: &Ruby, text: String) -> Result<Option<&'static str>, Error> {
    Ok(vocabulary::result(text.as_bytes()).map(|result| result.as_str()))
}

fn glyph_nag(_: &Ruby, text: String) -> Result<Option<u8>, Error> {
    Ok(vocabulary::GLYPHS.iter().find(|(_, glyphs)| glyphs.contains(&text.as_str())).map(|&(nag, _)| nag))
}

fn suffix_nags(_: &Ruby) -> Result<Vec<(&'static str, u8)>, Error> {
    Ok(vocabulary::SUFFIX_NAGS.to_vec())
}

/// `nil` for all but castling that needs to be respelled.
fn lettered_castling(_: &Ruby, value: Value) -> Result<Option<String>, Error> {
    let Some(string) = RString::from_value(value) else { return Ok(None) };
    // SAFETY: the bytes are used before Ruby runs again.
    let text = str::from_utf8(unsafe { string.as_slice() }).unwrap_or_default();
    Ok(spelling::lettered_castling(text).filter(|lettered| lettered != text))
}

/// A text that two spellings share if they say the same without a position.
fn spelling_key(_: &Ruby, text: String) -> Result<String, Error> {
    let bare = spelling::without_signs(&text);
    Ok(spelling::parse(bare).map_or_else(|| bare.into(), |pattern| format!("{pattern:?}")))
}

pub fn define(_: &Ruby, native: RModule) -> Result<(), Error> {
    let module = native.define_module("Vocabulary")?;
    module.define_singleton_method("move?", function!(is_move, 1))?;
    module.define_singleton_method("san?", function!(is_san, 1))?;
    module.define_singleton_method("plain_comment?", function!(is_plain_comment, 1))?;
    module.define_singleton_method("plain_tag?", function!(is_plain_tag, 2))?;
    module.define_singleton_method("suffix_nags", function!(suffix_nags, 0))?;
    module.define_singleton_method("lettered_castling", function!(lettered_castling, 1))?;
    module.define_singleton_method("spelling_key", function!(spelling_key, 1))?;
    module.define_singleton_method("result", function!(result, 1))?;
    module.define_singleton_method("glyph_nag", function!(glyph_nag, 1))
}
