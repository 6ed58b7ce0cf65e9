//! The 960 starting positions.

use chessie::PieceKind;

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
