//! Distances between squares, and the board seen from the other side.

use chessie::{Bitboard, Board, Piece, Square, knight_attacks};

use super::Setup;

/// The moves that a king needs on an empty board.
pub fn distance(from: Square, to: Square) -> u8 {
    from.distance_files(to).max(from.distance_ranks(to))
}

/// The steps along files and ranks.
pub fn manhattan_distance(from: Square, to: Square) -> u8 {
    from.distance_files(to) + from.distance_ranks(to)
}

/// The moves that a knight needs on an empty board.
pub fn knight_distance(from: Square, to: Square) -> u8 {
    let (mut reached, mut moves) = (from.bitboard(), 0);
    while !reached.intersects(to) {
        reached = reached.iter().fold(reached, |all, square| all | knight_attacks(square));
        moves += 1;
    }
    moves
}

impl Setup {
    /// The colours swapped and the ranks flipped, with the same counters.
    #[must_use]
    pub fn mirror(&self) -> Setup {
        let mut board = Board::new();
        for square in self.board.occupied() {
            if let Some(piece) = self.board.piece_at(square) {
                board.place(Piece::new(piece.color().opponent(), piece.kind()), square.flipped_rank());
            }
        }
        Setup {
            board,
            turn: self.turn.opponent(),
            castling: Bitboard::new(self.castling.inner().swap_bytes()),
            en_passant: self.en_passant.map(|square| square.flipped_rank()),
            ..*self
        }
    }
}
