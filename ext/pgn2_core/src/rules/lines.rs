//! Line of sight from tables of a few kilobytes.
//!
//! chessie's magic tables are faster while they stay in the cache. A file streaming through pushes them out.

use std::hint::select_unpredictable;

use chessie::{Bitboard, Board, Color, PieceKind, Square};

use crate::bits::{lowest_bit, without_lowest_bit};

/// The squares from which each kind of piece would attack one square of an empty board, in one line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Reach {
    /// By their colour.
    pawns: [Bitboard; 2],
    knights: Bitboard,
    kings: Bitboard,
    diagonals: Bitboard,
    straights: Bitboard,
}

impl Reach {
    const fn of(square: Square) -> Reach {
        Reach {
            pawns: [chessie::pawn_attacks(square, Color::Black), chessie::pawn_attacks(square, Color::White)],
            knights: chessie::knight_attacks(square),
            kings: chessie::king_attacks(square),
            diagonals: chessie::bishop_rays(square),
            straights: chessie::rook_rays(square),
        }
    }
}

static REACH: [Reach; 64] = {
    let mut table = [Reach::of(Square::A1); 64];
    let mut square = 0;
    while square < 64 {
        table[square] = Reach::of(Square::from_bits_unchecked(square as u8));
        square += 1;
    }
    table
};

/// The place in [`BETWEEN`] of a square and itself.
const NO_DIFFERENCE: usize = 128;

/// The squares between two that share a line, by their difference on a 16-file board. The bits are rotated to put the
/// first square at a1.
static BETWEEN: [u64; 256] = {
    let mut between = [0; 256];
    let steps = [(1, 1), (15, 7), (16, 8), (17, 9)];
    let mut index = 0;
    while index < steps.len() * 6 {
        let ((wide_step, step), length) = (steps[index / 6], index % 6 + 2);
        let (near, far, distance) = (wide_step * (length - 1), wide_step * length, step * (length - 1));
        between[NO_DIFFERENCE + far] = between[NO_DIFFERENCE + near] | 1 << distance;
        between[NO_DIFFERENCE - far] = between[NO_DIFFERENCE - near] | 1 << (64 - distance);
        index += 1;
    }
    between
};

/// A square's index on a board of 16 files, where a difference tells both direction and distance.
#[inline(always)]
fn index_0x88(square: usize) -> usize {
    square + (square & 56)
}

/// Those of the `men` who have nothing of `occupied` on a line between them and `square`.
#[inline(always)]
pub fn unblocked(men: Bitboard, square: Square, occupied: Bitboard) -> Bitboard {
    let square = square.index() & 63;
    let (ways, seen) =
        (&BETWEEN[NO_DIFFERENCE - index_0x88(square)..], occupied.inner().rotate_right(square as u32));
    let (mut rest, mut clear) = (men.inner(), 0);
    // There is seldom more than one, and trying one that is not there costs less than a branch.
    loop {
        let is_clear = ways[index_0x88(rest.trailing_zeros() as usize)] & seen == 0;
        clear |= select_unpredictable(is_clear, lowest_bit(rest), 0);
        rest = without_lowest_bit(rest);
        if rest == 0 {
            return Bitboard::new(clear);
        }
    }
}

/// Whether one of the `enemies`, who are `by`'s, attacks `square` when exactly `occupied` blocks the sliders.
#[inline(always)]
pub fn is_attacked(board: &Board, square: Square, by: Color, enemies: Bitboard, occupied: Bitboard) -> bool {
    let (reach, queens) = (&REACH[square.index() & 63], board.kind(PieceKind::Queen));
    let leapers = reach.pawns[by.index()] & board.kind(PieceKind::Pawn)
        | reach.knights & board.kind(PieceKind::Knight)
        | reach.kings & board.kind(PieceKind::King);
    let sliders = reach.diagonals & (board.kind(PieceKind::Bishop) | queens)
        | reach.straights & (board.kind(PieceKind::Rook) | queens);
    unblocked((leapers | sliders) & enemies, square, occupied).is_nonempty()
}
