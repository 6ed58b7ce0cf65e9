//! The safety of the kings.

use super::handcrafted::Tally;
use super::side::{ENEMY_HALF, Side, beside, count, north_fill, south_fill};
use super::terms;
use crate::rules::Bitboard;
use crate::rules::PieceKind::{Bishop, King, Knight, Queen, Rook};
use crate::rules::attacks::{bishop_attacks, knight_attacks, rook_attacks};

/// What stands between our king and the enemy.
#[inline(always)]
pub fn count_shelter(us: &Side, them: &Side, tally: &mut impl Tally) {
    let (own_file, rank) = (us.king().file().index(), us.king().rank().index());
    let middle = own_file.clamp(1, 6);
    for file in middle - 1..middle + 2 {
        let ahead = Bitboard::FILE_A.inner() << (8 * rank + file);
        let gap = |pawns: Bitboard| {
            let pawns = pawns.inner() & ahead;
            usize::from(pawns != 0) * (pawns.trailing_zeros() as usize / 8 - rank).clamp(1, 4)
        };
        let row = 5 * usize::from(file != own_file);
        tally.add(terms::SHELTER + row + gap(us.pawns()), 1);
        tally.add(terms::STORM + row + gap(them.pawns()), 1);
    }
    tally.add(terms::CASTLING, us.castling_rights);
}

/// Our ways in to their king.
#[inline(always)]
pub fn count_attack(us: &Side, them: &Side, tally: &mut impl Tally) {
    let (king, ring, occupied) = (them.king(), them.attacks(King), us.all | them.all);
    let weak = ring & !them.attacked_twice;
    let safe = !them.attacked | weak & us.attacked_twice;
    let (diagonals, lines) = (bishop_attacks(king, occupied), rook_attacks(king, occupied));
    for (kind, squares) in
        [(Knight, knight_attacks(king)), (Bishop, diagonals), (Rook, lines), (Queen, diagonals | lines)]
    {
        let checks = squares & us.attacks(kind) & !us.all;
        tally.add(terms::SAFE_CHECK + kind.index() - 1, count(checks & safe).min(2));
        tally.add_if(terms::UNSAFE_CHECK + kind.index() - 1, checks.intersects(!safe));
    }
    tally.add(terms::KING_WEAKNESS, count(weak & us.attacked));
    tally.add(terms::EXPOSURE, count((diagonals | lines) & !them.all));
    tally.add(terms::FLIGHT, count(ring & !them.all & !us.attacked));
    tally.add(terms::BODYGUARD, count(ring & them.pawns()));
    tally.add(terms::BODYGUARD + 1, count(ring & (them.men(Knight) | them.men(Bishop))));

    let files = south_fill(ring) & Bitboard::RANK_1;
    tally.add(terms::OPEN_FILE, count(files & !south_fill(them.pawns())));
    let wing = north_fill(files | beside(files)) & ENEMY_HALF;
    for (index, squares) in [us.attacked, us.attacked_twice, them.attacked].into_iter().enumerate() {
        tally.add(terms::WING + index, count(wing & squares));
    }
}
