//! From a game's bytes to text.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use super::encoding::Legacy;

pub const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// Decides the encoding from `bytes` alone.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| Legacy::detect(bytes).decode(bytes), Cow::Borrowed)
}

/// Whether [`decode`] would take `bytes` for Windows-1252, though no Western text looks like them.
pub fn is_unknown_code_page(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_err() && Legacy::detect(bytes).is_unknown()
}

/// Each character as the tokenizer sees it, with its length.
pub(super) fn decode_letters(mut bytes: &[u8]) -> impl Iterator<Item = (char, usize)> {
    std::iter::from_fn(move || first_char(bytes).inspect(|(_, length)| bytes = &bytes[*length..]))
}

/// The first character of `bytes`, with its length, in UTF-8 or else in Windows-1252.
pub(super) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    if first.is_ascii() {
        return Some((char::from(first), 1));
    }
    match bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next() {
        Some(letter) => Some((letter, letter.len_utf8())),
        None => Some((WINDOWS_1252.decode_without_bom_handling(&bytes[..1]).0.chars().next()?, 1)),
    }
}

/// The start of `bytes`, short and plain enough to quote in a message.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 60;
    let (mut quoted, mut rest) = (String::new(), bytes);
    while let Some((letter, length)) = first_char(rest).filter(|_| quoted.len() < LONGEST) {
        quoted.push(if letter.is_control() { '?' } else { letter });
        rest = &rest[length..];
    }
    if rest.is_empty() { quoted } else { quoted + "..." }
}

/// Drops the backslash before each of the `escaped` characters.
pub(super) fn unescape<'a>(text: Cow<'a, str>, escaped: &[char]) -> Cow<'a, str> {
    if !text.contains('\\') {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        plain.push(letters.next_if(|next| letter == '\\' && escaped.contains(next)).unwrap_or(letter));
    }
    plain.into()
}

/// Tidies each line on its own, and puts LF between them. Empty lines at either end go.
pub(super) fn by_lines(text: &str, tidy: impl Fn(&str) -> Cow<'_, str>) -> String {
    let text = text.replace("\r\n", "\n");
    text.split(['\n', '\r']).map(tidy).collect::<Vec<_>>().join("\n").trim_matches('\n').into()
}

/// Trims `text`, and leaves single spaces between its words.
#[inline]
pub(super) fn squeeze(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_space = |letter| matches!(letter, ' ' | '\t'..='\r' | '\0');
    if let Cow::Borrowed(text) = text {
        let trimmed = text.trim_ascii();
        let (mut is_tidy, mut after_space) = (true, true);
        for &byte in trimmed.as_bytes() {
            is_tidy &= byte >= b' ' + u8::from(after_space);
            after_space = byte == b' ';
        }
        if is_tidy {
            return trimmed.into();
        }
    }
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into()
}
