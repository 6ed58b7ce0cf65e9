//! The starting position that a game's `FEN` and `Variant` tags describe.

use super::Cause;
use super::text::excerpt;
use super::vocabulary::{CHESS960_VARIANTS, STANDARD_VARIANTS};
use crate::rules::{Bitboard, Color, PieceKind, Position, Setup, fen};
use crate::variants::{self, AnyPosition, Variant};

pub fn starting_position(fen: Option<&str>, variant: Option<&str>) -> Result<AnyPosition, Cause> {
    let (variant, chess960) = variant.map_or(Ok((Variant::Standard, false)), variant_named)?;
    let Some(fen) = fen.filter(|fen| !matches!(fen.trim(), "" | "?" | "-")) else {
        let flagged = || Setup { chess960, ..*Position::start() }.into_position().ok().map(AnyPosition::from);
        return Ok(chess960.then(flagged).flatten().unwrap_or_else(|| variant.start()));
    };
    let shuffled =
        AnyPosition::from_fen(fen, variant, true).ok().filter(|position| is_shuffled_start(position));
    match shuffled {
        Some(position) => Ok(position),
        None => AnyPosition::from_fen(fen, variant, chess960).map_err(Cause::StartingPosition),
    }
}

/// Whether `text` is a well-formed FEN in which a side has no king.
pub(super) fn is_kingless(text: &str) -> bool {
    let lacks_king =
        |setup: Setup| Color::iter().any(|side| setup.board.piece_parts(side, PieceKind::King).is_empty());
    fen::parse(text, false).is_ok_and(lacks_king)
}

/// What a `Variant` tag names, and whether it says Chess960.
pub fn variant_named(value: &str) -> Result<(Variant, bool), Cause> {
    match variants::fold(value).as_str() {
        name if STANDARD_VARIANTS.contains(&name) => Ok((Variant::Standard, false)),
        name if CHESS960_VARIANTS.contains(&name) => Ok((Variant::Standard, true)),
        name => Ok((Variant::named(name).ok_or_else(|| Cause::Variant(excerpt(value.as_bytes())))?, false)),
    }
}

/// With full back ranks, `KQkq` that does not fit the standard rules is X-FEN and not a stale field.
fn is_shuffled_start(position: &Setup) -> bool {
    let is_full = |color| position.board.color(color).is_superset(Bitboard::first_rank(color));
    let standard = Setup { chess960: false, ..*position };
    position.castling.population() == 4
        && Color::iter().all(is_full)
        && standard.live_castling() != position.castling
}
