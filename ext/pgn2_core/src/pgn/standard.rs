//! What the PGN standard allows in tags, comments and NAGs, and the nearest thing to what it does not.
//!
//! Export format writes that nearest thing, and strict reading refuses whatever export would respell.

use std::borrow::Cow;

use super::dates;

const NEVER_EMPTY: [&str; 5] = ["Event", "Site", "Round", "White", "Black"];

/// A tag's value as the standard allows it.
#[derive(Debug, PartialEq, Eq)]
pub struct Value<'a> {
    pub text: Cow<'a, str>,
    /// The original says more, and must be kept beside it.
    pub is_partial: bool,
}

/// Letters, digits and underscores, of which an underscore cannot come first.
pub fn tag_name(name: &str) -> Cow<'_, str> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let prefix = if name.starts_with(|first: char| first.is_ascii_alphanumeric()) { "" } else { "X" };
    if prefix.is_empty() && name.chars().all(is_allowed) {
        return name.into();
    }
    format!("{prefix}{}", name.replace(|letter| !is_allowed(letter), "_")).into()
}

pub fn tag_value<'a>(name: &str, value: &'a str) -> Value<'a> {
    match name {
        // The tags outside the roster commonly say that they are unknown in this way.
        "EventDate" | "UTCDate" if value == "?" => Value { text: value.into(), is_partial: false },
        "Date" | "EventDate" | "UTCDate" => match dates::respell(value) {
            Some(date) => Value { text: date.into(), is_partial: false },
            None => Value { text: dates::known_part(value).into(), is_partial: true },
        },
        _ => {
            let text = printable(value);
            let is_unknown = NEVER_EMPTY.contains(&name) && text.trim().is_empty();
            Value { text: if is_unknown { "?".into() } else { text }, is_partial: false }
        }
    }
}

pub fn is_tag(name: &str, value: &str) -> bool {
    tag_name(name) == name && tag_value(name, value).text == value
}

/// The text with a space for each tab, line break or other control character.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_control()) {
        text.replace("\r\n", " ").replace(|letter: char| letter.is_ascii_control(), " ").into()
    } else {
        text.into()
    }
}

/// Import format allows a comment four control characters.
pub fn is_comment(text: &[u8]) -> bool {
    text.iter().all(|byte| !byte.is_ascii_control() || b"\t\n\x0B\r".contains(byte))
}

/// Whether a word that starts with `$` goes on with a number from 0 to 255.
pub fn is_nag(word: &str) -> bool {
    word.strip_prefix('$').is_some_and(|digits| !digits.starts_with('+') && digits.parse::<u8>().is_ok())
}
