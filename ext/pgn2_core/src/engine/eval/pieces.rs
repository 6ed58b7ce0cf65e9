//! Where the men stand, and what they reach.

use super::handcrafted::Tally;
use super::side::{Side, count, south_fill};
use super::terms;
use crate::rules::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::rules::attacks::{bishop_attacks, knight_attacks, rook_attacks};
use crate::rules::{Bitboard, Square};

/// Each square's offset from each square of a king.
static OFFSETS: [[u8; 64]; 64] = {
    let mut offsets = [[0; 64]; 64];
    let mut pair = 0_usize;
    while pair < 64 * 64 {
        let (king, square) = (pair / 64, pair % 64);
        offsets[king][square] = (8 * (7 + square / 8 - king / 8) + (square % 8).abs_diff(king % 8)) as u8;
        pair += 1;
    }
    offsets
};

/// Also completes the attacks of `us`.
#[inline(always)]
pub fn count_activity(us: &mut Side, them: &Side, tally: &mut impl Tally) {
    for kind in PieceKind::all_except_king() {
        tally.add(terms::MATERIAL + kind.index(), count(us.men(kind)));
    }
    for square in us.pawns() {
        count_placement(Pawn, square, us, them, tally);
    }
    tally.add(terms::SQUARE + 64 * King.index() + mirrored(us.king(), us), 1);
    count_kind(Knight, us, them, tally);
    count_kind(Bishop, us, them, tally);
    count_kind(Rook, us, them, tally);
    count_kind(Queen, us, them, tally);

    let (light, dark) = (us.men(Bishop) & Bitboard::LIGHT_SQUARES, us.men(Bishop) & Bitboard::DARK_SQUARES);
    tally.add_if(terms::BISHOP_PAIR, light.is_nonempty() && dark.is_nonempty());
    let blocked_pawns = us.pawns() & (us.all | them.all).south();
    for (index, pawns) in [(0, us.pawns()), (1, blocked_pawns)] {
        let (on_light, on_dark) = (pawns & Bitboard::LIGHT_SQUARES, pawns & Bitboard::DARK_SQUARES);
        tally.add(terms::BISHOP_PAWNS + index, count(light) * count(on_light) + count(dark) * count(on_dark));
    }

    let advanced = Bitboard::RANK_4 | Bitboard::RANK_5 | Bitboard::RANK_6;
    let outposts = advanced & us.attacks(Pawn) & !south_fill(them.attacks(Pawn));
    for (index, minors) in [(0, us.men(Knight)), (1, us.men(Bishop))] {
        tally.add(terms::OUTPOST + index, count(minors & outposts));
        tally.add(terms::SHIELDED + index, count(minors.north() & (us.pawns() | them.pawns())));
    }
}

#[inline(always)]
fn count_kind(kind: PieceKind, us: &mut Side, them: &Side, tally: &mut impl Tally) {
    let (occupied, row) = (us.all | them.all, kind.index() - 1);
    let blocked_pawns = us.pawns() & occupied.south();
    let roomy = !(them.attacks(Pawn) | blocked_pawns | us.men(King));
    let king_zone = them.attacks(King) | them.attacks(King).south();
    for square in us.men(kind) {
        // A slider sees through the friends that would follow it down the line.
        let attacks = match kind {
            Knight => knight_attacks(square),
            Bishop => bishop_attacks(square, occupied ^ us.men(Queen)),
            Rook => rook_attacks(square, occupied ^ us.men(Queen) ^ us.men(Rook)),
            _ => bishop_attacks(square, occupied) | rook_attacks(square, occupied),
        };
        us.add_attacks(kind, attacks);
        count_placement(kind, square, us, them, tally);
        tally.add(terms::MOBILITY + 16 * row + count(attacks & roomy).min(15) as usize, 1);
        tally.add(terms::KING_PRESSURE + 4 * row + count(attacks & king_zone).min(3) as usize, 1);
        if kind == Rook {
            let is_open = |side: &Side| !side.pawns().intersects(square.file());
            tally.add_if(terms::ROOK_FILE + usize::from(is_open(them)), is_open(us));
        }
    }
}

#[inline(always)]
fn count_placement(kind: PieceKind, square: Square, us: &Side, them: &Side, tally: &mut impl Tally) {
    let offset = |king: Square| usize::from(OFFSETS[king.index() & 63][square.index() & 63] & 127);
    tally.add(terms::SQUARE + 64 * kind.index() + mirrored(square, us), 1);
    tally.add(terms::FROM_OWN_KING + terms::OFFSETS * kind.index() + offset(us.king()), 1);
    tally.add(terms::FROM_ENEMY_KING + terms::OFFSETS * kind.index() + offset(them.king()), 1);
}

/// The index of `square`, on a board where the king of `us` is on the right.
#[inline(always)]
fn mirrored(square: Square, us: &Side) -> usize {
    (square.index() & 63) ^ (7 * usize::from(us.king().file().index() < 4))
}
