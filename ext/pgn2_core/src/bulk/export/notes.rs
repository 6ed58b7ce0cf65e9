//! The cells that come from a move's comment.

use std::borrow::Cow;

use super::row::{Cell, Row};
use crate::pgn::commands::{Readings, Score};
use crate::pgn::{Game, Ply, TokenKind};

/// The clock, the centipawns and the mate.
#[inline]
pub(super) fn push(game: &Game, ply: &Ply, row: &mut Row) {
    let comment = comment_after(game, ply.token_index);
    let readings = comment.map_or_else(Readings::default, |comment| Readings::after_move(&comment));
    let (centipawns, mate) = match readings.eval.map(|eval| eval.for_white(ply.before.turn.opponent())) {
        Some(Score::Centipawns(centipawns)) => (Cell::Integer(centipawns), Cell::Null),
        Some(Score::Mate(moves)) => (Cell::Null, Cell::Integer(moves)),
        None => (Cell::Null, Cell::Null),
    };
    row.push(readings.clock.map_or(Cell::Null, Cell::Seconds));
    row.push(centipawns);
    row.push(mate);
}

/// The comments of the main line's move at `token_index`, joined, as `Game::each_event` assigns them: those
/// after its variations are its own, and so are those in a variation that has no moves.
#[inline]
fn comment_after<'a>(game: &Game<'a>, token_index: usize) -> Option<Cow<'a, [u8]>> {
    let (mut joined, mut depth) = (None::<Cow<[u8]>>, 0_usize);
    let tokens = &game.tokens()[token_index + 1..];
    let mut is_in_empty_variation = false;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Move(_) if depth == 0 => break,
            TokenKind::Comment(_) if depth == 0 || is_in_empty_variation => match &mut joined {
                None => joined = Some(game.raw(token.span).into()),
                Some(earlier) => earlier.to_mut().extend(b" ".iter().chain(game.raw(token.span))),
            },
            TokenKind::OpenVariation => {
                let mut inside = tokens[index + 1..].iter().map(|token| token.kind);
                let first = inside.find(|kind| !matches!(kind, TokenKind::Comment(_)));
                is_in_empty_variation = depth == 0 && first == Some(TokenKind::CloseVariation);
                depth += 1;
            }
            TokenKind::CloseVariation => (depth, is_in_empty_variation) = (depth.saturating_sub(1), false),
            _ => {}
        }
    }
    joined
}
