//! Who attacks what, on any board: none of this needs a legal position.

use chessie::{
    Bitboard, Board, Color, Piece, PieceKind, Square, bishop_attacks, bishop_rays, king_attacks,
    knight_attacks, pawn_attack_map, rook_attacks, rook_rays,
};
pub use chessie::{ray_between, ray_containing};

/// chessie's table wraps a pawn on the last rank round to the first, and a diagram may have one there.
#[inline(always)]
fn pawn_attacks(square: Square, color: Color) -> Bitboard {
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
    rook_rays(square) & board.orthogonal_sliders(by) | bishop_rays(square) & board.diagonal_sliders(by)
}

/// The pieces of `color` that alone shield its king on `king` from a slider.
#[inline(always)]
pub fn pinned(board: &Board, king: Square, color: Color) -> Bitboard {
    let mut pinned = Bitboard::EMPTY_BOARD;
    for sniper in snipers(board, king, color.opponent()) {
        let shield = ray_between(king, sniper) & board.occupied();
        if !has_several(shield) {
            pinned |= shield;
        }
    }
    pinned & board.color(color)
}

#[inline(always)]
pub fn has_several(squares: Bitboard) -> bool {
    squares.inner() & squares.inner().wrapping_sub(1) != 0
}
