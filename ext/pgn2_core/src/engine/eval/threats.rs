//! What each side attacks, and could attack next.

use super::handcrafted::Tally;
use super::side::{ENEMY_HALF, Side, beside, count};
use super::terms;
use crate::rules::Bitboard;
use crate::rules::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::rules::attacks::{bishop_attacks, blockers, knight_attacks, rook_attacks};

#[inline(always)]
pub fn count_threats(us: &Side, them: &Side, to_move: bool, tally: &mut impl Tally) {
    let (side, occupied) = (usize::from(!to_move), us.all | them.all);
    let (by_minors, unguarded) = (us.attacks(Knight) | us.attacks(Bishop), us.attacked & !them.attacked);
    for kind in PieceKind::all_except_king() {
        let victims = if kind == Pawn { them.pawns() & !them.attacks(Pawn) } else { them.men(kind) };
        let index = 5 * side + kind.index();
        tally.add(terms::PAWN_THREAT + index, count(victims & us.attacks(Pawn)));
        tally.add(terms::MINOR_THREAT + index, count(victims & by_minors));
        tally.add(terms::ROOK_THREAT + index, count(victims & us.attacks(Rook)));
        tally.add(terms::HANGING + index, count(victims & unguarded));
    }
    tally.add(terms::SPACE, count(unguarded & ENEMY_HALF));

    let steps = us.pawns().north() & !occupied;
    let pushes = steps | (steps & Bitboard::RANK_3).north() & !occupied;
    let safe_pushes = pushes & !them.attacks(Pawn) & (us.attacked | !them.attacked);
    tally.add(terms::PUSH_THREAT + side, count(beside(safe_pushes.north()) & them.pieces()));

    let by_king =
        blockers(them.king(), us.men(Bishop) | us.men(Queen), us.men(Rook) | us.men(Queen), occupied);
    if by_king.is_nonempty() {
        for kind in PieceKind::all_except_king() {
            tally.add(terms::PIN + kind.index(), count(by_king & them.men(kind)));
        }
        tally.add(terms::DISCOVERY, count(by_king & us.pieces()));
    }

    for queen in them.men(Queen) {
        tally.add(terms::QUEEN_BLOCKER, count(blockers(queen, us.men(Bishop), us.men(Rook), occupied)));
        let by_sliders = bishop_attacks(queen, occupied) & us.attacks(Bishop)
            | rook_attacks(queen, occupied) & us.attacks(Rook);
        let threats = knight_attacks(queen) & us.attacks(Knight) | by_sliders & us.attacked_twice;
        tally.add(
            terms::QUEEN_THREAT + side,
            count(threats & !us.all & !them.attacks(Pawn) & !them.attacked_twice),
        );
    }
}
