//! Moving whole sets of pieces at once, with no table and no branch.
//!
//! A direction is the number that one step adds to a square.

use super::lanes::Lanes;

pub const NORTH: i32 = 8;
pub const EAST: i32 = 1;
pub const NORTH_EAST: i32 = 9;
pub const NORTH_WEST: i32 = 7;

const FILE_A: u64 = 0x0101_0101_0101_0101;

/// The squares where a step or a knight's leap can land without having wrapped round the board.
#[inline(always)]
fn landing<L: Lanes>(direction: i32) -> L {
    L::splat(match direction.rem_euclid(8) {
        1 => !FILE_A,
        2 => !(FILE_A | FILE_A << 1),
        6 => !(FILE_A << 6 | FILE_A << 7),
        7 => !(FILE_A << 7),
        _ => u64::MAX,
    })
}

#[inline(always)]
pub fn step<L: Lanes>(pieces: L, direction: i32) -> L {
    pieces.shift(direction) & landing(direction)
}

/// The squares that `sliders` attack in one direction, by a Kogge-Stone fill: one step, then two, then four.
#[inline(always)]
pub fn slide<L: Lanes>(sliders: L, empty: L, direction: i32) -> L {
    let one_free = empty & landing(direction);
    let two_free = one_free & one_free.shift(direction);
    let four_free = two_free & two_free.shift(2 * direction);
    let mut reached = sliders;
    reached = reached | one_free & reached.shift(direction);
    reached = reached | two_free & reached.shift(2 * direction);
    reached = reached | four_free & reached.shift(4 * direction);
    step(reached, direction)
}

#[inline(always)]
pub fn knight_attacks<L: Lanes>(knights: L) -> L {
    let one_aside = step(knights, EAST) | step(knights, -EAST);
    let two_aside = step(knights, 2 * EAST) | step(knights, -2 * EAST);
    one_aside.shift(2 * NORTH)
        | one_aside.shift(-2 * NORTH)
        | two_aside.shift(NORTH)
        | two_aside.shift(-NORTH)
}

/// The squares that the king attacks, and its own.
#[inline(always)]
pub fn king_zone<L: Lanes>(king: L) -> L {
    let row = king | step(king, EAST) | step(king, -EAST);
    row | row.shift(NORTH) | row.shift(-NORTH)
}

#[inline(always)]
pub fn pawn_attacks<L: Lanes>(pawns: L, forward: i32) -> L {
    step(pawns, forward + EAST) | step(pawns, forward - EAST)
}
