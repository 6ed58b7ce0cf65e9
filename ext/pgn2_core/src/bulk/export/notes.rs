//! The cells that come from a move's comment.

use super::row::{Cell, Row};
use crate::pgn::commands::{Readings, Score};
use crate::pgn::{Game, Ply};

/// The clock, the centipawns and the mate.
#[inline]
pub(super) fn push(game: &Game, ply: &Ply, row: &mut Row) {
    let comment = game.comment_after(ply.token_index);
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
