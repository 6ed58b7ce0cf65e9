//! The numbers, times and marks in commands. Decimals are read digit by digit: a float has no 0.285.

use std::time::Duration;

use crate::rules::spelling::square_named;

/// What the reader turns into a space, so that a comment says the same before and after it is tidied.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0)
}

#[inline]
pub fn trim(mut text: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = text
        && is_space(*first)
    {
        text = rest;
    }
    while let [rest @ .., last] = text
        && is_space(*last)
    {
        text = rest;
    }
    text
}

#[inline]
pub fn split_once(text: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    text.iter().position(|&byte| byte == mark).map(|at| (&text[..at], &text[at + 1..]))
}

/// From one digit up to `most_digits`, which must be few enough to fit.
#[inline]
pub fn number(digits: &[u8], most_digits: usize) -> Option<i64> {
    if digits.is_empty() || digits.len() > most_digits {
        return None;
    }
    digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| 10 * sum + i64::from(digit - b'0')))
}

/// The digits after a point, in units of the last of `places`, with a half rounded up.
#[inline]
fn fraction(digits: &[u8], places: usize) -> Option<i64> {
    let (kept, dropped) = digits.split_at(digits.len().min(places));
    let units = if kept.is_empty() { 0 } else { number(kept, places)? };
    let carry = i64::from(dropped.first() >= Some(&b'5'));
    dropped.iter().all(u8::is_ascii_digit).then(|| units * 10_i64.pow((places - kept.len()) as u32) + carry)
}

/// Pawns with no sign, such as `0.285`, `.5` or `3`, as centipawns.
#[inline]
pub fn centipawns(pawns: &[u8]) -> Option<i64> {
    let (whole, digits) = split_once(pawns, b'.').unwrap_or((pawns, b""));
    let whole = if whole.is_empty() && !digits.is_empty() { 0 } else { number(whole, 10)? };
    Some(100 * whole + fraction(digits, 2)?)
}

/// A whole number alone is no clock: it could count anything from minutes to milliseconds.
#[inline]
pub fn clock(text: &[u8]) -> Option<Duration> {
    time(text).filter(|_| !text.iter().all(u8::is_ascii_digit))
}

/// `0:03:27.5`, or seconds alone. `1:30` is neither: programs differ on whether it has hours or seconds.
#[inline]
pub fn time(text: &[u8]) -> Option<Duration> {
    let Some((hours, rest)) = split_once(text, b':') else {
        return seconds(text.strip_suffix(b"s").unwrap_or(text), 9);
    };
    let (minutes, rest) = split_once(rest, b':')?;
    let whole_minutes = 60 * number(hours, 9)? + number(minutes, 2)?;
    Some(Duration::from_secs(60 * whole_minutes as u64) + seconds(rest, 2)?)
}

#[inline]
pub fn seconds(text: &[u8], most_digits: usize) -> Option<Duration> {
    let Some((whole, digits)) = split_once(text, b'.') else {
        return Some(Duration::from_secs(number(text, most_digits)? as u64));
    };
    let whole = if whole.is_empty() && !digits.is_empty() { 0 } else { number(whole, most_digits)? };
    Some(Duration::new(whole as u64, fraction(digits, 9)? as u32))
}

pub fn list_items(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    list.split(|&byte| byte == b',' || is_space(byte)).filter(|item| !item.is_empty())
}

pub fn has_known_colour(mark: &[u8]) -> bool {
    matches!(mark, [b'R' | b'G' | b'Y' | b'B', ..])
}

/// Whether each item is a letter and that many squares, and one of the letters is a colour that we know.
pub fn is_mark_list(list: &[u8], squares: usize) -> bool {
    let is_mark = |mark: &[u8]| {
        mark.len() == 1 + 2 * squares
            && mark[0].is_ascii_alphabetic()
            && mark[1..].chunks(2).all(|name| square_named(name).is_some())
    };
    list_items(list).any(has_known_colour) && list_items(list).all(is_mark)
}
