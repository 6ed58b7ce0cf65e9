//! Evaluations, and the value of `[%eval]`.

use super::values::{centipawns, number, split_once, trim};
use crate::rules::Color;

/// ChessBase writes a mate in `n` moves as this many centipawns, less `n`.
const CHESSBASE_MATE: i64 = 32_767;
const CHESSBASE_LONGEST_MATE: i64 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i64),
    /// Moves to mate, negative when being mated, and 0 when the mate is on the board.
    Mate(i64),
}

impl Score {
    #[inline]
    pub(super) fn times(self, sign: i64) -> Score {
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(sign * centipawns),
            Score::Mate(moves) => Score::Mate(sign * moves),
        }
    }
}

/// Whose score it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    White,
    SideToMove,
}

/// The worth of the position in which a comment stands, which is after its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Eval {
    pub score: Score,
    pub view: View,
    pub depth: Option<i64>,
}

impl Eval {
    #[inline]
    pub fn for_white(self, side_to_move: Color) -> Score {
        self.score.times(if self.view == View::White || side_to_move.is_white() { 1 } else { -1 })
    }

    /// From `-0.35`, `#-3`, `-M3`, `0.2,18` or `31,20`.
    #[inline]
    pub(super) fn parse(text: &[u8]) -> Option<Eval> {
        let (text, depth) = match split_once(text, b',') {
            Some((text, depth)) => (trim(text), Some(number(trim(depth), 10)?)),
            None => (text, None),
        };
        let (sign, rest) = split_sign(text);
        let score = match rest {
            [b'#' | b'M' | b'm', moves @ ..] => {
                let (inner_sign, moves) = if sign.is_none() { split_sign(moves) } else { (None, moves) };
                Score::Mate(inner_sign.unwrap_or(1) * number(moves, 10)?)
            }
            _ if depth.is_some() && !rest.contains(&b'.') => chessbase_score(number(rest, 10)?),
            _ => Score::Centipawns(centipawns(rest)?),
        };
        // Zero has no sign, but only the side to move can have been mated.
        let view = if score == Score::Mate(0) { View::SideToMove } else { View::White };
        Some(Eval { score: score.times(sign.unwrap_or(1)), view, depth })
    }
}

/// A whole number with a depth counts centipawns, not pawns.
fn chessbase_score(centipawns: i64) -> Score {
    match CHESSBASE_MATE - centipawns {
        moves @ 0..=CHESSBASE_LONGEST_MATE => Score::Mate(moves),
        _ => Score::Centipawns(centipawns),
    }
}

#[inline]
pub(super) fn split_sign(text: &[u8]) -> (Option<i64>, &[u8]) {
    match text {
        [b'+', rest @ ..] => (Some(1), rest),
        [b'-', rest @ ..] => (Some(-1), rest),
        _ => (None, text),
    }
}
