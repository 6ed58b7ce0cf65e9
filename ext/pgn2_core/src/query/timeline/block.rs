//! Sixteen positions in a row, each in its own lane.

use crate::rules::{Bitboard, Board, Color, Move, PASS, Piece, PieceKind, Setup, Square};

pub const LANES: usize = Mask::BITS as usize;

/// A bit for each lane.
pub type Mask = u16;
/// A bitboard for each lane.
pub type Squares = [u64; LANES];

#[repr(align(64))]
pub struct Block {
    pub colors: [Squares; Color::COUNT],
    pub kinds: [Squares; PieceKind::COUNT],
    pub castling: Squares,
    /// The move that led to each position.
    pub moves: [Move; LANES],
    /// The square's number, or 0 for none. Copying the `Option` whole would stall on the two stores that made it.
    en_passant: [u8; LANES],
}

impl Block {
    pub const EMPTY: Block = Block {
        colors: [[0; LANES]; Color::COUNT],
        kinds: [[0; LANES]; PieceKind::COUNT],
        castling: [0; LANES],
        moves: [PASS; LANES],
        en_passant: [0; LANES],
    };

    #[inline(always)]
    pub fn store(&mut self, lane: usize, position: &Setup, mv: Move) {
        for color in Color::all() {
            self.colors[color.index()][lane] = position.board.color(color).inner();
        }
        for kind in PieceKind::all() {
            self.kinds[kind.index()][lane] = position.board.kind(kind).inner();
        }
        self.castling[lane] = position.castling.inner();
        self.moves[lane] = mv;
        self.en_passant[lane] = position.en_passant.map_or(0, |square| square.inner());
    }

    pub fn en_passant(&self, lane: usize) -> Option<Square> {
        Some(self.en_passant[lane]).filter(|&square| square > 0).map(Square::from_bits_unchecked)
    }

    /// The board and the rights.
    pub fn setup(&self, lane: usize) -> Setup {
        let mut board = Board::new();
        for color in Color::all() {
            for kind in PieceKind::all() {
                for square in Bitboard::new(self.pieces(color, kind, lane)) {
                    board.place(Piece::new(color, kind), square);
                }
            }
        }
        let (castling, en_passant) = (Bitboard::new(self.castling[lane]), self.en_passant(lane));
        Setup { castling, en_passant, ..Setup::new(board) }
    }

    #[inline(always)]
    pub fn color(&self, color: Color, lane: usize) -> u64 {
        self.colors[color.index()][lane]
    }

    #[inline(always)]
    pub fn kind(&self, kind: PieceKind, lane: usize) -> u64 {
        self.kinds[kind.index()][lane]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind, lane: usize) -> u64 {
        self.color(color, lane) & self.kind(kind, lane)
    }

    #[inline(always)]
    pub fn occupied(&self, lane: usize) -> u64 {
        self.color(Color::White, lane) | self.color(Color::Black, lane)
    }
}

/// `array::from_fn`, but sure to be inlined into the code for this CPU.
#[inline(always)]
pub fn each_lane<T: Copy + Default>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
    let mut values = [T::default(); LANES];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

/// Asks every lane, without a branch.
#[inline(always)]
pub fn lanes_where(mut holds: impl FnMut(usize) -> bool) -> Mask {
    let mut mask = 0;
    for lane in 0..LANES {
        mask |= Mask::from(holds(lane)) << lane;
    }
    mask
}

/// Asks only the lanes of `mask`.
#[inline(always)]
pub fn keep_lanes(mask: Mask, mut holds: impl FnMut(usize) -> bool) -> Mask {
    let mut kept = 0;
    for lane in lanes_of(mask) {
        kept |= Mask::from(holds(lane)) << lane;
    }
    kept
}

#[inline(always)]
pub fn lanes_of(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask ^= 1 << lane;
        Some(lane)
    })
}
