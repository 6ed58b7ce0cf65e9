//! Who attacks what, on any board: none of this needs a legal position.

use chessie::{Bitboard, Board, Color, Piece, PieceKind, Square, bishop_rays, pawn_attack_map, rook_rays};
pub use chessie::{bishop_attacks, king_attacks, knight_attacks, ray_between, ray_containing, rook_attacks};

use crate::bits::without_lowest_bit;

/// chessie's table wraps a pawn on the last rank round to the first, and a diagram may have one there.
#[inline(always)]
pub fn pawn_attacks(square: Square, color: Color) -> Bitboard {
    chessie::pawn_attacks(square, color) & !Bitboard::first_rank(color)
}

/// The squares that `piece` attacks from `square` when exactly `occupied` blocks the sliders.
#[inline(always)]
pub fn attacks_for(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    if piece.is_pawn() {
        pawn_attacks(square, piece.color())
    } else {
        chessie::attacks_for(piece, square, occupied)
    }
}

/// The pieces of `by` that attack `square` when exactly `occupied` blocks the sliders.
#[inline(always)]
pub fn attackers(board: &Board, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
    let queens = board.kind(PieceKind::Queen);
    let attackers = pawn_attacks(square, by.opponent()) & board.kind(PieceKind::Pawn)
        | knight_attacks(square) & board.kind(PieceKind::Knight)
        | king_attacks(square) & board.kind(PieceKind::King)
        | bishop_attacks(square, occupied) & (board.kind(PieceKind::Bishop) | queens)
        | rook_attacks(square, occupied) & (board.kind(PieceKind::Rook) | queens);
    attackers & board.color(by)
}

/// Every square that `by` attacks when exactly `occupied` blocks the sliders.
#[inline(always)]
pub fn attacked_squares(board: &Board, by: Color, occupied: Bitboard) -> Bitboard {
    let mut attacked = pawn_attack_map(board, by);
    for square in board.king(by) {
        attacked |= king_attacks(square);
    }
    for square in board.knights(by) {
        attacked |= knight_attacks(square);
    }
    for square in board.diagonal_sliders(by) {
        attacked |= bishop_attacks(square, occupied);
    }
    for square in board.orthogonal_sliders(by) {
        attacked |= rook_attacks(square, occupied);
    }
    attacked
}

/// The sliders of `by` that would attack `square` on an empty board.
#[inline(always)]
pub fn snipers(board: &Board, square: Square, by: Color) -> Bitboard {
    aimed_at(square, board.diagonal_sliders(by), board.orthogonal_sliders(by))
}

#[inline(always)]
fn aimed_at(square: Square, diagonal: Bitboard, orthogonal: Bitboard) -> Bitboard {
    bishop_rays(square) & diagonal | rook_rays(square) & orthogonal
}

/// The pieces, of either colour, that alone stand between `target` and one of the sliders.
#[inline(always)]
pub fn blockers(target: Square, diagonal: Bitboard, orthogonal: Bitboard, occupied: Bitboard) -> Bitboard {
    let mut blockers = Bitboard::EMPTY_BOARD;
    for sniper in aimed_at(target, diagonal, orthogonal) {
        let between = ray_between(target, sniper) & occupied;
        if !has_several(between) {
            blockers |= between;
        }
    }
    blockers
}

/// The pieces of `color` that alone shield its king on `king` from a slider.
#[inline(always)]
pub fn pinned(board: &Board, king: Square, color: Color) -> Bitboard {
    let them = color.opponent();
    blockers(king, board.diagonal_sliders(them), board.orthogonal_sliders(them), board.occupied())
        & board.color(color)
}

#[inline(always)]
pub fn has_several(squares: Bitboard) -> bool {
    without_lowest_bit(squares.inner()) != 0
}

/// The squares a king's step away from any of `squares`.
#[inline(always)]
pub fn king_steps(squares: Bitboard) -> Bitboard {
    let beside = squares.east() | squares.west();
    beside | (beside | squares).north() | (beside | squares).south()
}
