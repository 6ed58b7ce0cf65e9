//! The 960 starting positions.

use chessie::{Bitboard, PieceKind};

use super::{Position, Setup};

impl Position {
    /// The starting position with this Scharnagl number, from 0 to 959. The standard one is 518.
    pub fn chess960_start(number: usize) -> Option<Position> {
        let board = *(number < 960).then(|| chessie::Position::from_960(number))?.board();
        Setup { castling: board.kind(PieceKind::Rook), chess960: true, ..Setup::new(board) }
            .into_position()
            .ok()
    }
}

impl Setup {
    /// The Scharnagl number of a starting position. The counters may be any.
    pub fn chess960_number(&self) -> Option<usize> {
        const HOME_RANKS: Bitboard = Bitboard::new(0xFFFF_0000_0000_FFFF);
        if self.board.occupied() != HOME_RANKS {
            return None;
        }
        (0..960).find(|&number| {
            Position::chess960_start(number).is_some_and(|start| start.is_same_position(self))
        })
    }
}
