//! The safety of the kings.

use chessie::{bishop_attacks, knight_attacks, queen_attacks, rook_attacks};

use super::army::{Army, count, north_fill};
use super::{Tally, terms};
use crate::rules::Bitboard;
use crate::rules::PieceKind::{Bishop, King, Knight, Queen, Rook};

/// What stands between our king and the enemy.
#[inline(always)]
pub fn count_shelter(us: &Army, them: &Army, tally: &mut impl Tally) {
    let (king, rank) = (us.king(), us.king().rank().index());
    let middle = king.file().index().clamp(1, 6);
    for file in middle - 1..middle + 2 {
        let ahead = north_fill(Bitboard::new(1 << (8 * rank + file)));
        let gap = |pawns: Bitboard| {
            (pawns & ahead).lsb().map_or(0, |pawn| (pawn.rank().index() - rank).clamp(1, 4))
        };
        tally.add(terms::SHELTER + gap(us.pawns()), 1);
        tally.add(terms::STORM + gap(them.pawns()), 1);
    }
    if them.men(Queen).is_nonempty() {
        tally.add(terms::EXPOSURE, count(queen_attacks(king, us.all | them.pawns()) & !us.all));
    }
}

/// Our ways in to their king.
#[inline(always)]
pub fn count_checks(us: &Army, them: &Army, tally: &mut impl Tally) {
    let (king, occupied) = (them.king(), us.all | them.all);
    let weak = them.attacks(King) & !them.attacked_twice;
    tally.add(terms::KING_WEAKNESS, count(weak & us.attacked));
    let safe = !us.all & (!them.attacked | weak & us.attacked_twice);
    let (diagonals, lines) = (bishop_attacks(king, occupied), rook_attacks(king, occupied));
    for (kind, checks) in
        [(Knight, knight_attacks(king)), (Bishop, diagonals), (Rook, lines), (Queen, diagonals | lines)]
    {
        tally.add(terms::SAFE_CHECK + kind.index(), count(checks & safe & us.attacks(kind)).min(2));
    }
}
