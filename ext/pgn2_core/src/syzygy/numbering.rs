//! How the format numbers squares and sets of squares. Squares run from 0 (a1) to 63 (h8).

use std::sync::LazyLock;

use super::MAX_PIECES;

/// Placings of two kings, and of three unique pieces, once the board's symmetries are used.
pub(super) const KING_PAIRS: u64 = 462;
pub(super) const TRIPLES: u64 = 31_332;

/// The squares of the a1-d1-d4 triangle, with those on the diagonal last.
const TRIANGLE: [u8; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
const BELOW_DIAGONAL: u64 = 28;

static BINOMIALS: [[u64; 65]; MAX_PIECES] = {
    let mut table = [[0; 65]; MAX_PIECES];
    table[0] = [1; 65];
    let mut k = 1;
    while k < MAX_PIECES {
        let mut n = 1;
        while n <= 64 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

/// The ways to choose `k` of `n` squares.
pub(super) fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[k][n]
}

pub(super) fn file(square: u8) -> u8 {
    square & 7
}

pub(super) fn rank(square: u8) -> u8 {
    square >> 3
}

pub(super) fn on_diagonal(square: u8) -> bool {
    rank(square) == file(square)
}

/// Files from the nearer edge: 0 for a and h, 3 for d and e.
pub(super) fn edge_distance(square: u8) -> u8 {
    file(square).min(7 - file(square))
}

/// From 47 for a2 down to 0 for e7: nearer an edge is higher, and then further back.
pub(super) fn pawn_number(square: u8) -> usize {
    usize::from(47 - 12 * edge_distance(square) - 2 * (rank(square) - 1) - file(square) / 4)
}

/// Placings of `count` like pawns whose highest-numbered one is on `file`, short of `rank`.
pub(super) fn pawn_placings(count: usize, file: u8, rank: u8) -> u64 {
    (1..rank).map(|behind| choose(pawn_number(8 * behind + file), count - 1)).sum()
}

/// The number of two kings, if they are apart and the board has been turned to suit them.
pub(super) fn king_pair(first: u8, second: u8) -> Option<u64> {
    static NUMBERS: LazyLock<[[Option<u16>; 64]; 28]> = LazyLock::new(|| {
        let touch = |a, b| file(a).abs_diff(file(b)) <= 1 && rank(a).abs_diff(rank(b)) <= 1;
        let mut pairs: Vec<(u8, u8)> = TRIANGLE.iter().flat_map(|&a| (0..64).map(move |b| (a, b))).collect();
        pairs.retain(|&(a, b)| !touch(a, b) && (!on_diagonal(a) || rank(b) <= file(b)));
        pairs.sort_by_key(|&(a, b)| on_diagonal(a) && on_diagonal(b));
        let mut numbers = [[None; 64]; 28];
        for (number, (a, b)) in (0..).zip(pairs) {
            numbers[usize::from(a)][usize::from(b)] = Some(number);
        }
        numbers
    });
    NUMBERS.get(usize::from(first))?[usize::from(second)].map(u64::from)
}

/// The number of three unique pieces, once the board has been turned to suit them.
/// Placings are in four runs, by how many of the pieces, from the first, are on the diagonal.
pub(super) fn triple(a: u8, b: u8, c: u8) -> Option<u64> {
    const ONE_ON: u64 = 6 * 63 * 62;
    const TWO_ON: u64 = ONE_ON + 4 * BELOW_DIAGONAL * 62;
    const ALL_ON: u64 = TWO_ON + 4 * 7 * BELOW_DIAGONAL;
    let (b_skips, c_skips) = (u8::from(b > a), u8::from(c > a) + u8::from(c > b));
    let wide = u64::from;
    Some(if !on_diagonal(a) {
        let corner = TRIANGLE.iter().position(|&square| square == a)? as u64;
        (corner * 63 + wide(b - b_skips)) * 62 + wide(c - c_skips)
    } else if !on_diagonal(b) {
        ONE_ON + (wide(rank(a)) * BELOW_DIAGONAL + below_diagonal(b)) * 62 + wide(c - c_skips)
    } else if !on_diagonal(c) {
        TWO_ON + wide(rank(a) * 7 + rank(b) - b_skips) * BELOW_DIAGONAL + below_diagonal(c)
    } else {
        ALL_ON + wide(rank(a) * 7 + rank(b) - b_skips) * 6 + wide(rank(c) - c_skips)
    })
}

/// From 0 for b1 to 27 for h7.
fn below_diagonal(square: u8) -> u64 {
    let rank = rank(square);
    u64::from(square - (rank + 1) * (rank + 2) / 2)
}
