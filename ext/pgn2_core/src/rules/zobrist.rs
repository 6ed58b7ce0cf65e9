//! 64-bit keys that are equal for positions that repeat each other.

use chessie::{Bitboard, Piece, Square};

use super::{Position, Setup};
use crate::bits::GOLDEN_RATIO;

const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;

pub const BLACK_TO_MOVE: u64 = split_mix(0);

static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = split_mix(index as u64 + 1);
        index += 1;
    }
    keys
};

/// The `index`th output of SplitMix64. Users store these keys, so they must never change.
pub(crate) const fn split_mix(index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(GOLDEN_RATIO);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

#[inline(always)]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.iter().fold(0, |key, rook| key ^ KEYS[CASTLING_ROW][rook.index()])
}

#[inline(always)]
pub fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| KEYS[EN_PASSANT_ROW][square.index()])
}

/// The key of everything but the en passant square and the counters.
pub fn placement(setup: &Setup) -> u64 {
    let turn = if setup.turn.is_black() { BLACK_TO_MOVE } else { 0 };
    setup.board.iter().fold(turn ^ castling(setup.castling), |key, (square, man)| key ^ piece(man, square))
}

impl Position {
    pub fn zobrist(&self) -> u64 {
        placement(self) ^ en_passant(self.legal_en_passant())
    }
}
