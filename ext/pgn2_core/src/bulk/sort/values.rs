//! Dates and rounds, which may be known only in part.

use crate::pgn::{Tags, standard};

/// The digits `YYYYMMDD`, with `?` for each that is unknown.
pub type Date = [u8; 8];

const UNKNOWN: Date = [b'?'; 8];

pub fn date<'a>(game: &impl Tags<'a>, tag: &str) -> Date {
    let Some(value) = game.tag(tag) else { return UNKNOWN };
    match *standard::tag_value("Date", &value).text.as_bytes() {
        [y1, y2, y3, y4, _, m1, m2, _, d1, d2] => [y1, y2, y3, y4, m1, m2, d1, d2],
        _ => UNKNOWN,
    }
}

/// When the game was played. As in a search by date, `UTCDate` stands in where `Date` says less.
pub fn date_played<'a>(game: &impl Tags<'a>) -> Date {
    let local = date(game, "Date");
    if !local.contains(&b'?') {
        return local;
    }
    let utc = date(game, "UTCDate");
    if local == UNKNOWN || !utc.contains(&b'?') { utc } else { local }
}

/// Whether a tag's value says more than `?`, `????.??.??`, `??:??:??`, `-` or `*` do.
pub fn is_known(value: &[u8]) -> bool {
    !value.iter().all(|byte| byte.is_ascii_whitespace() || b"?.:-*/".contains(byte))
}

/// The parts of a round such as `2.10` or `?.3`, with `None` for an unknown one, and no zeros before a number.
pub fn round_parts(round: &str) -> impl Iterator<Item = Option<&str>> {
    round.trim().trim_end_matches('.').split(['.', ',']).map(|part| {
        let part = part.trim();
        is_known(part.as_bytes()).then(|| if is_digits(part) { without_zeros(part) } else { part })
    })
}

pub fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Zero itself keeps one.
pub fn without_zeros(digits: &str) -> &str {
    &digits[digits.len().saturating_sub(digits.trim_start_matches('0').len().max(1))..]
}
