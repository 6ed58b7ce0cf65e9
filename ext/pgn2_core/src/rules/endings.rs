//! The ways in which one position ends a game.

use chessie::{Bitboard, Color, PieceKind};

use super::attacks::has_several;
use super::{Position, Setup};

impl Position {
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_moves() == 0
    }

    pub fn is_stalemate(&self) -> bool {
        !self.in_check() && self.count_moves() == 0
    }
}

impl Setup {
    pub fn is_insufficient_material(&self) -> bool {
        self.cannot_mate(Color::White) && self.cannot_mate(Color::Black)
    }

    /// Whether the material rules out a mate by `color`, even with the opponent's help.
    pub fn cannot_mate(&self, color: Color) -> bool {
        let board = &self.board;
        let kind = |kind| board.kind(kind);
        let ours = board.color(color) & !kind(PieceKind::King);
        if ours.intersects(kind(PieceKind::Pawn) | kind(PieceKind::Rook) | kind(PieceKind::Queen)) {
            return false;
        }
        if ours.intersects(kind(PieceKind::Knight)) {
            // A lone knight mates only a king hemmed in by its own men, and a queen would take the knight.
            let blockers = board.color(color.opponent()) & !kind(PieceKind::King) & !kind(PieceKind::Queen);
            return !has_several(ours) && blockers.is_empty();
        }
        let bishops = kind(PieceKind::Bishop);
        let one_shade =
            bishops.is_subset(Bitboard::LIGHT_SQUARES) || bishops.is_subset(Bitboard::DARK_SQUARES);
        ours.is_empty() || one_shade && (kind(PieceKind::Pawn) | kind(PieceKind::Knight)).is_empty()
    }
}
