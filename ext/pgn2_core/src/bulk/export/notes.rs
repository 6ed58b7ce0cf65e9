//! The `[%clk]` and `[%eval]` commands of a move, read as `PGN::Node` reads them.

use memchr::{memchr_iter, memchr2};

use super::row::Cell;
use crate::pgn::{Game, TokenKind};

/// The first sound command of each kind counts.
#[derive(Default)]
pub(super) struct Notes<'a> {
    pub clock: Option<Cell<'a>>,
    pub centipawns: Option<i64>,
    pub mate: Option<i64>,
}

impl<'a> Notes<'a> {
    /// Of the main line's move at `token_index`. A comment after one of its variations is its own too.
    #[inline]
    pub fn after(game: &Game<'a>, token_index: usize) -> Notes<'a> {
        let (mut notes, mut depth) = (Notes::default(), 0_usize);
        for token in &game.tokens()[token_index + 1..] {
            match token.kind {
                TokenKind::Move(_) if depth == 0 => break,
                TokenKind::Comment(_) if depth == 0 => notes.read(game.raw(token.span)),
                TokenKind::OpenVariation => depth += 1,
                TokenKind::CloseVariation => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        notes
    }

    fn read(&mut self, comment: &'a [u8]) {
        for open in memchr_iter(b'[', comment) {
            let rest = &comment[open + 1..];
            let Some(close) = memchr2(b'[', b']', rest).filter(|&end| rest[end] == b']') else { continue };
            let value = |name: &[u8]| {
                let value = rest[..close].strip_prefix(name)?;
                value.first()?.is_ascii_whitespace().then(|| str::from_utf8(value.trim_ascii()).ok())?
            };
            if self.clock.is_none() {
                self.clock = value(b"%clk").and_then(seconds);
            }
            if self.centipawns.is_none() && self.mate.is_none() {
                (self.centipawns, self.mate) = value(b"%eval").and_then(score).unwrap_or_default();
            }
        }
    }
}

fn is_digits(text: &str, most: usize) -> bool {
    text.len() <= most && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn number(text: &str, most_digits: usize) -> Option<i64> {
    is_digits(text, most_digits).then(|| text.parse().ok())?
}

fn split(text: &str, mark: u8) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == mark).map(|at| (&text[..at], &text[at + 1..]))
}

/// From `0:03:27.5`.
fn seconds(time: &str) -> Option<Cell<'_>> {
    let (time, fraction) = split(time, b'.').unwrap_or((time, ""));
    let (hours, rest) = split(time, b':')?;
    let (minutes, seconds) = split(rest, b':')?;
    let whole = 3600 * number(hours, 9)? + 60 * number(minutes, 2)? + number(seconds, 2)?;
    is_digits(fraction, 9).then(|| Cell::Decimal(whole, fraction.trim_end_matches('0').as_bytes()))
}

/// Centipawns or moves to mate, from `-0.35`, `#-3` or `0.2,18`.
fn score(text: &str) -> Option<(Option<i64>, Option<i64>)> {
    let (score, depth) = split(text, b',').unwrap_or((text, "0"));
    number(depth, 10)?;
    let unsigned = |text| str::strip_prefix(text, ['+', '-']).unwrap_or(text);
    if let Some(moves) = score.strip_prefix('#') {
        return is_digits(unsigned(moves), 10).then_some((None, Some(moves.parse().ok()?)));
    }
    let (whole, fraction) = split(unsigned(score), b'.').unwrap_or((unsigned(score), ""));
    let pawns: f64 = (is_digits(whole, 10) && is_digits(fraction, 9)).then(|| score.parse().ok())??;
    Some((Some((pawns * 100.0).round() as i64), None))
}
