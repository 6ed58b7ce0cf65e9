//! Pawn structure and passed pawns.

use super::handcrafted::Tally;
use super::side::{Side, beside, count, distance, north_fill, south_fill};
use super::terms;
use crate::rules::PieceKind::Pawn;
use crate::rules::{Rank, Square};

#[inline(always)]
pub fn count_structure(us: &Side, them: &Side, tally: &mut impl Tally) {
    let (pawns, opposed) = (us.pawns(), south_fill(them.pawns()));
    let isolated = pawns & !beside(north_fill(pawns) | south_fill(pawns));
    let backward = pawns & !isolated & !north_fill(beside(pawns)) & them.attacks(Pawn).south();
    for (term, weak) in [(terms::ISOLATED, isolated), (terms::BACKWARD, backward)] {
        tally.add(term, count(weak & opposed));
        tally.add(term + 1, count(weak & !opposed));
    }
    tally.add(terms::DOUBLED, count(pawns & south_fill(pawns.south())));
    tally.add(terms::FREE_PAWN, count(pawns.north() & !(us.all | them.all)));
    for pawn in pawns & us.attacks(Pawn) {
        tally.add(terms::SUPPORTED + pawn.rank().index(), 1);
    }
    for pawn in pawns & pawns.east() {
        tally.add(terms::PHALANX + pawn.rank().index(), 1);
    }
}

#[inline(always)]
pub fn count_passers(us: &Side, them: &Side, to_move: bool, tally: &mut impl Tally) {
    let occupied = us.all | them.all;
    for pawn in us.pawns() & !south_fill((us.pawns() | them.pawns()).south()) {
        let (rank, next) = (pawn.rank().index(), pawn.bitboard().north());
        let way = north_fill(next);
        let sentries = beside(way) & them.pawns();
        if sentries.is_nonempty() {
            let helpers = beside(south_fill(pawn.bitboard())) & us.pawns();
            tally.add_if(terms::CANDIDATE + rank, count(helpers) >= count(sentries));
            continue;
        }
        let freedom = usize::from(next.is_disjoint(occupied))
            + usize::from(next.is_disjoint(occupied | them.attacked))
            + usize::from(way.is_disjoint(occupied | them.attacked));
        tally.add(terms::PASSER + 4 * rank + freedom, 1);
        tally.add_if(terms::ESCORTED_PASSER + rank, us.attacked.intersects(next));
        let (progress, next) = ((rank as i32 - 2).max(0), next.lsb_unchecked());
        tally.add(terms::PASSER_KING_DISTANCE, progress * distance(us.king(), next).min(5));
        tally.add(terms::PASSER_KING_DISTANCE + 1, progress * distance(them.king(), next).min(5));
        if them.pieces().is_empty() {
            let goal = Square::new(pawn.file(), Rank::EIGHT);
            let chase = distance(them.king(), goal) - i32::from(!to_move);
            tally.add_if(terms::RUNAWAY, chase > distance(pawn, goal).min(5));
        }
    }
}
