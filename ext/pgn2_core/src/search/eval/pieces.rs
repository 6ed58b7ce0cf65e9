//! Where the men stand, what they reach, and what they threaten.

use chessie::{bishop_attacks, knight_attacks, rook_attacks};

use super::army::{Army, beside, count, from_edge, south_fill};
use super::{Tally, terms};
use crate::rules::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::rules::{Bitboard, Square};

/// Also completes the attacks of `us`.
#[inline(always)]
pub fn count_activity(us: &mut Army, them: &Army, tally: &mut impl Tally) {
    for square in us.pawns() {
        count_placement(Pawn, square, tally);
    }
    count_placement(King, us.king(), tally);
    let attackers = count_kind(Knight, us, them, tally)
        + count_kind(Bishop, us, them, tally)
        + count_kind(Rook, us, them, tally)
        + count_kind(Queen, us, them, tally);
    tally.add(terms::KING_ATTACKERS + attackers.min(4), i32::from(us.men(Queen).is_nonempty()));

    let (light, dark) = (us.men(Bishop) & Bitboard::LIGHT_SQUARES, us.men(Bishop) & Bitboard::DARK_SQUARES);
    tally.add(terms::BISHOP_PAIR, i32::from(light.is_nonempty() && dark.is_nonempty()));
    tally.add(terms::BISHOP_PAWNS, count(light) * count(us.pawns() & Bitboard::LIGHT_SQUARES));
    tally.add(terms::BISHOP_PAWNS, count(dark) * count(us.pawns() & Bitboard::DARK_SQUARES));

    let advanced = Bitboard::RANK_4 | Bitboard::RANK_5 | Bitboard::RANK_6;
    let outposts = advanced & us.attacks(Pawn) & !south_fill(them.attacks(Pawn));
    tally.add(terms::OUTPOST, count(us.men(Knight) & outposts));
    tally.add(terms::OUTPOST + 1, count(us.men(Bishop) & outposts));

    for rook in us.men(Rook) {
        if !us.pawns().intersects(rook.file()) {
            tally.add(terms::ROOK_FILE + usize::from(!them.pawns().intersects(rook.file())), 1);
        }
    }
}

/// Returns how many of the pieces bear on the enemy king.
#[inline(always)]
fn count_kind(kind: PieceKind, us: &mut Army, them: &Army, tally: &mut impl Tally) -> usize {
    let occupied = us.all | them.all;
    let blocked_pawns = us.pawns() & occupied.south();
    let roomy = !(them.attacks(Pawn) | blocked_pawns | us.men(King));
    let king_zone = them.attacks(King) | them.attacks(King).south();
    let mut attackers = 0;
    for square in us.men(kind) {
        // A slider sees through the friends that would follow it down the line.
        let attacks = match kind {
            Knight => knight_attacks(square),
            Bishop => bishop_attacks(square, occupied ^ us.men(Queen)),
            Rook => rook_attacks(square, occupied ^ us.men(Queen) ^ us.men(Rook)),
            _ => bishop_attacks(square, occupied) | rook_attacks(square, occupied),
        };
        us.add_attacks(kind, attacks);
        count_placement(kind, square, tally);
        let (room, pressure) = (count(attacks & roomy), count(attacks & king_zone));
        tally.add(terms::MOBILITY + kind.index(), room);
        tally.add(terms::CRAMPED + kind.index(), (4 - room).max(0));
        tally.add(terms::KING_PRESSURE + kind.index(), pressure);
        attackers += usize::from(pressure > 0);
    }
    attackers
}

#[inline(always)]
fn count_placement(kind: PieceKind, square: Square, tally: &mut impl Tally) {
    tally.add(terms::MATERIAL + kind.index(), 1);
    tally.add(terms::RANK + 8 * kind.index() + square.rank().index(), 1);
    tally.add(terms::FILE + 4 * kind.index() + from_edge(square.file().index()), 1);
}

#[inline(always)]
pub fn count_threats(us: &Army, them: &Army, tally: &mut impl Tally) {
    let by_minors = us.attacks(Knight) | us.attacks(Bishop);
    for kind in PieceKind::all_except_king() {
        let victims = if kind == Pawn { them.pawns() & !them.attacks(Pawn) } else { them.men(kind) };
        tally.add(terms::PAWN_THREAT + kind.index(), count(victims & us.attacks(Pawn)));
        tally.add(terms::MINOR_THREAT + kind.index(), count(victims & by_minors));
        tally.add(terms::ROOK_THREAT + kind.index(), count(victims & us.attacks(Rook)));
    }
    tally.add(terms::HANGING, count((them.all ^ them.men(King)) & us.attacked & !them.attacked));
    let pushes =
        us.pawns().north() & !(us.all | them.all | them.attacks(Pawn)) & (us.attacked | !them.attacked);
    tally.add(terms::PUSH_THREAT, count(beside(pushes.north()) & them.pieces()));
}
