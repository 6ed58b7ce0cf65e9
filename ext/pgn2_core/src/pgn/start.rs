//! The starting position that a game's `FEN` and `Variant` tags describe.

use super::Cause;
use super::text::excerpt;
use super::vocabulary::{CHESS960_VARIANTS, STANDARD_VARIANTS};
use crate::rules::{Bitboard, Color, PieceKind, Position, Setup, fen};

pub fn starting_position(fen: Option<&str>, variant: Option<&str>) -> Result<Position, Cause> {
    let chess960 = variant.map_or(Ok(false), is_chess960)?;
    let Some(fen) = fen.filter(|fen| !matches!(fen.trim(), "" | "?" | "-")) else {
        let start = Position::start();
        return Ok(Setup { chess960, ..*start }.into_position().unwrap_or(start));
    };
    let shuffled = Position::from_fen(fen, true).ok().filter(is_shuffled_start);
    match shuffled {
        Some(position) => Ok(position),
        None => Position::from_fen(fen, chess960).map_err(Cause::StartingPosition),
    }
}

/// Whether `text` is a well-formed FEN in which a side has no king.
pub(super) fn is_kingless(text: &str) -> bool {
    let lacks_king =
        |setup: Setup| Color::iter().any(|side| setup.board.piece_parts(side, PieceKind::King).is_empty());
    fen::parse(text, false).is_ok_and(lacks_king)
}

fn is_chess960(variant: &str) -> Result<bool, Cause> {
    let name: String = variant.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
    match name.as_str() {
        name if STANDARD_VARIANTS.contains(&name) => Ok(false),
        name if CHESS960_VARIANTS.contains(&name) => Ok(true),
        _ => Err(Cause::Variant(excerpt(variant.as_bytes()))),
    }
}

/// With full back ranks, `KQkq` that does not fit the standard rules is X-FEN and not a stale field.
fn is_shuffled_start(position: &Position) -> bool {
    let is_full = |color| position.board.color(color).is_superset(Bitboard::first_rank(color));
    let standard = Setup { chess960: false, ..**position };
    position.castling.population() == 4
        && Color::iter().all(is_full)
        && standard.live_castling() != position.castling
}
