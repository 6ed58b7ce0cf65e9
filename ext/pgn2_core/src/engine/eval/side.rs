//! One side's men, turned so that they march north. No feature then needs to know a colour.

use crate::rules::attacks::king_attacks;
use crate::rules::{Bitboard, Color, PieceKind, Position, Square, geometry};

pub const ENEMY_HALF: Bitboard = Bitboard::new(u64::MAX << 32);

#[derive(Clone, Copy)]
pub struct Side {
    men: [Bitboard; 6],
    attacks: [Bitboard; 6],
    pub all: Bitboard,
    pub attacked: Bitboard,
    pub attacked_twice: Bitboard,
    pub castling_rights: i32,
}

impl Side {
    /// At first only the attacks of the pawns and the king are known.
    #[inline(always)]
    pub fn new(position: &Position, color: Color) -> Side {
        let (board, none) = (&position.board, Bitboard::EMPTY_BOARD);
        let turned = |squares| if color.is_white() { squares } else { flip(squares) };
        let all = turned(board.color(color));
        let castling_rights = count(position.castling & board.color(color));
        let mut side = Side {
            men: [none; 6],
            attacks: [none; 6],
            all,
            attacked: none,
            attacked_twice: none,
            castling_rights,
        };
        for kind in PieceKind::all() {
            side.men[kind.index()] = turned(board.kind(kind)) & all;
        }
        side.add_attacks(PieceKind::Pawn, side.pawns().north().east());
        side.add_attacks(PieceKind::Pawn, side.pawns().north().west());
        side.add_attacks(PieceKind::King, king_attacks(side.king()));
        side
    }

    /// As the other side sees it.
    #[inline(always)]
    pub fn flipped(&self) -> Side {
        let mut side = *self;
        for index in 0..6 {
            (side.men[index], side.attacks[index]) = (flip(self.men[index]), flip(self.attacks[index]));
        }
        Side {
            all: flip(self.all),
            attacked: flip(self.attacked),
            attacked_twice: flip(self.attacked_twice),
            ..side
        }
    }

    #[inline(always)]
    pub fn add_attacks(&mut self, kind: PieceKind, squares: Bitboard) {
        self.attacks[kind.index()] |= squares;
        self.attacked_twice |= self.attacked & squares;
        self.attacked |= squares;
    }

    #[inline(always)]
    pub fn men(&self, kind: PieceKind) -> Bitboard {
        self.men[kind.index()]
    }

    #[inline(always)]
    pub fn attacks(&self, kind: PieceKind) -> Bitboard {
        self.attacks[kind.index()]
    }

    #[inline(always)]
    pub fn pawns(&self) -> Bitboard {
        self.men(PieceKind::Pawn)
    }

    /// The men other than pawns and the king.
    #[inline(always)]
    pub fn pieces(&self) -> Bitboard {
        self.all ^ self.pawns() ^ self.men(PieceKind::King)
    }

    #[inline(always)]
    pub fn king(&self) -> Square {
        self.men(PieceKind::King).lsb_unchecked()
    }
}

#[inline(always)]
fn flip(squares: Bitboard) -> Bitboard {
    Bitboard::new(squares.inner().swap_bytes())
}

#[inline(always)]
pub fn count(squares: Bitboard) -> i32 {
    squares.population().into()
}

#[inline(always)]
pub fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

/// The squares, and all those north of them.
#[inline(always)]
pub fn north_fill(squares: Bitboard) -> Bitboard {
    Bitboard::new([8, 16, 32].iter().fold(squares.inner(), |bits, shift| bits | bits << shift))
}

/// The squares, and all those south of them.
#[inline(always)]
pub fn south_fill(squares: Bitboard) -> Bitboard {
    flip(north_fill(flip(squares)))
}

/// In king steps.
#[inline(always)]
pub fn distance(from: Square, to: Square) -> i32 {
    geometry::distance(from, to).into()
}

/// Of a file or a rank.
#[inline(always)]
pub fn from_edge(index: usize) -> usize {
    index.min(7 - index)
}
