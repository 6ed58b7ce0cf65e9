//! The `+0.13/12 0.29s` with which match programs such as Cute Chess begin a move's comment.

use std::ops::Range;
use std::time::Duration;

use super::score::{Eval, Score, View, split_sign};
use super::skip_spaces;
use super::values::{centipawns, is_space, number, seconds, split_once};
use crate::rules::spelling;

/// A score with its depth, a time, or both.
pub struct EngineNote {
    pub eval: Option<Eval>,
    pub elapsed: Option<Duration>,
    pub range: Range<usize>,
    /// The start of `range`, if there is no score.
    pub score_end: usize,
}

impl EngineNote {
    #[inline]
    pub fn at(comment: &[u8], start: usize) -> Option<EngineNote> {
        match comment.get(start)? {
            b'+' | b'-' | b'M' | b'0'..=b'9' => EngineNote::parse(comment, start),
            b'(' => EngineNote::parse(comment, after_expected_moves(comment, start)?)
                .filter(|note| note.eval.is_some()),
            _ => None,
        }
    }

    /// Half a note must stand alone and be spelled as the programs do, since `2.5/3` and `1990s` are prose.
    fn parse(comment: &[u8], start: usize) -> Option<EngineNote> {
        let first = word_at(comment, start);
        let second = word_at(comment, skip_spaces(comment, first.end));
        let (word, stands_alone) = (&comment[first.clone()], second.is_empty());
        let Some(eval) = eval(word) else {
            let elapsed =
                time(word).filter(|time| stands_alone && (time.is_zero() || word.contains(&b'.')))?;
            return Some(EngineNote { eval: None, elapsed: Some(elapsed), range: first, score_end: start });
        };
        let is_signed = matches!(word[0], b'+' | b'-') || word.starts_with(b"0.00/");
        // XBoard and Arena give the seconds no unit. With a word after it, the number may count something else.
        let ends_note = || is_signed && word_at(comment, skip_spaces(comment, second.end)).is_empty();
        let time_word = &comment[second.clone()];
        let elapsed = time(time_word).or_else(|| seconds(time_word, 9).filter(|_| ends_note()));
        let end = if elapsed.is_some() { second.end } else { first.end };
        let note = EngineNote { eval: Some(eval), elapsed, range: start..end, score_end: first.end };
        (elapsed.is_some() || stands_alone && is_signed).then_some(note)
    }
}

/// Passes over the `(Nf3)` or `(12.Nf3 d5)` that some programs put first: what the engine expected.
fn after_expected_moves(comment: &[u8], open: usize) -> Option<usize> {
    let (inside, _) = split_once(&comment[open + 1..], b')')?;
    let is_move =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()) || spelling::parse(word).is_some();
    let mut words =
        str::from_utf8(inside).ok()?.split(|c: char| c == '.' || u8::try_from(c).is_ok_and(is_space));
    words.all(is_move).then(|| skip_spaces(comment, open + inside.len() + 2))
}

fn word_at(comment: &[u8], start: usize) -> Range<usize> {
    let is_in_word = |&&byte: &&u8| !is_space(byte) && !matches!(byte, b',' | b'[');
    start..start + comment[start..].iter().take_while(is_in_word).count()
}

/// The engine speaks for the mover, and counts the plies of a mate from before its move.
fn eval(word: &[u8]) -> Option<Eval> {
    let (score, depth) = split_once(word, b'/')?;
    let (sign, score) = split_sign(score);
    let sign = sign.unwrap_or(1);
    let score = match score {
        [b'M', plies @ ..] => {
            let plies = number(plies, 10).filter(|&plies| plies > 0)?;
            // A winner has just made one of the moves. A loser has all of the opponent's still to come.
            Score::Mate(if sign > 0 { plies / 2 } else { (plies + 1) / 2 })
        }
        _ if score.contains(&b'.') => Score::Centipawns(centipawns(score)?),
        _ => return None,
    };
    Some(Eval { score: score.times(-sign), view: View::SideToMove, depth: Some(number(depth, 10)?) })
}

fn time(word: &[u8]) -> Option<Duration> {
    match word {
        [digits @ .., b'm', b's'] => Some(seconds(digits, 9)? / 1000),
        [digits @ .., b's'] => seconds(digits, 9),
        _ => None,
    }
}
