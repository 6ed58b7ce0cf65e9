//! Pawn structure and passed pawns.

use super::army::{Army, beside, count, distance, north_fill, south_fill};
use super::{Tally, terms};
use crate::rules::PieceKind::Pawn;
use crate::rules::{Rank, Square};

#[inline(always)]
pub fn count_structure(us: &Army, them: &Army, tally: &mut impl Tally) {
    let pawns = us.pawns();
    let isolated = pawns & !beside(north_fill(pawns) | south_fill(pawns));
    let backward = pawns & !isolated & !north_fill(beside(pawns)) & them.attacks(Pawn).south();
    tally.add(terms::ISOLATED, count(isolated));
    tally.add(terms::BACKWARD, count(backward));
    tally.add(terms::DOUBLED, count(pawns & south_fill(pawns.south())));
    for pawn in pawns & us.attacks(Pawn) {
        tally.add(terms::SUPPORTED + pawn.rank().index(), 1);
    }
    for pawn in pawns & pawns.east() {
        tally.add(terms::PHALANX + pawn.rank().index(), 1);
    }
}

#[inline(always)]
pub fn count_passers(us: &Army, them: &Army, tally: &mut impl Tally) {
    let held_back = south_fill((us.pawns() | them.pawns()).south() | them.attacks(Pawn));
    for pawn in us.pawns() & !held_back {
        let (rank, next) = (pawn.rank().index(), pawn.bitboard().north().lsb_unchecked());
        tally.add(terms::PASSER + rank, 1);
        if (us.all | them.all).intersects(next) {
            tally.add(terms::BLOCKED_PASSER + rank, 1);
        } else if !them.attacked.intersects(next) {
            tally.add(terms::FREE_PASSER + rank, 1);
        }
        let progress = (rank as i32 - 2).max(0);
        tally.add(terms::PASSER_KING_DISTANCE, progress * distance(us.king(), next).min(5));
        tally.add(terms::PASSER_KING_DISTANCE + 1, progress * distance(them.king(), next).min(5));
        if them.pieces().is_empty() {
            let goal = Square::new(pawn.file(), Rank::EIGHT);
            tally.add(
                terms::RUNAWAY,
                i32::from(distance(them.king(), goal) - 1 > distance(pawn, goal).min(5)),
            );
        }
    }
}
