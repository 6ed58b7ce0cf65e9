//! Static exchange evaluation: what a move wins once both sides have traded on its square.

use super::score::Score;
use crate::rules::attacks::attackers;
use crate::rules::{Move, PieceKind, Position};

/// The textbook values. A king is never taken.
#[inline(always)]
pub fn value(kind: PieceKind) -> Score {
    [100, 300, 300, 500, 900, 0][kind.index()]
}

/// The material that `mv` takes or promotes to, before any reply.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> Score {
    let victim = position.victim_square(mv).and_then(|square| position.board.kind_at(square));
    victim.map_or(0, value) + mv.promotion().map_or(0, |kind| value(kind) - value(PieceKind::Pawn))
}

/// Whether `mv` nets at least `threshold`, when each side recaptures with its least piece or declines.
/// Pins are ignored.
#[inline(always)]
pub fn nets_at_least(position: &Position, mv: Move, threshold: Score) -> bool {
    let (board, square) = (&position.board, mv.to());
    let Some(mut exposed) = mv.promotion().or(board.kind_at(mv.from())).filter(|_| !mv.is_castle()) else {
        return threshold <= 0;
    };
    let mut occupied = board.occupied() & !(mv.from().bitboard() | position.victim_square(mv));
    // How far the side that took last is above what it needs. A tie goes to the mover.
    let mut surplus = gain(position, mv) - threshold;
    let mut taker = position.turn;
    if surplus < 0 {
        return false;
    }
    while surplus < value(exposed) {
        let rival = taker.opponent();
        let replies = attackers(board, square, rival, occupied) & occupied;
        let least = PieceKind::iter().find_map(|kind| Some((kind, (replies & board.kind(kind)).lsb()?)));
        let Some((kind, from)) = least else { break };
        occupied ^= from;
        if kind == PieceKind::King && attackers(board, square, taker, occupied).intersects(occupied) {
            break;
        }
        (surplus, exposed, taker) = (value(exposed) - surplus - 1, kind, rival);
    }
    taker == position.turn
}
