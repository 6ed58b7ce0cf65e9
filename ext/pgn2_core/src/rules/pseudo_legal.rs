//! Moves that follow each piece's rule, whether or not they leave the king in check.

use chessie::{Bitboard, Color, Move, MoveKind, PieceKind, Square, pawn_attacks};

use super::movegen::PROMOTIONS;
use super::{CastlingSide, Position};

/// The squares that a pawn on `square` may advance to, one or two ahead, stopping short of `occupied`.
pub fn pawn_pushes(square: Square, color: Color, occupied: Bitboard) -> Bitboard {
    let single = square.bitboard().forward_by(color, 1) & !Bitboard::first_rank(color) & !occupied;
    single | (single & Bitboard::third_rank(color)).forward_by(color, 1) & !occupied
}

impl Position {
    /// Castling is included only when it is legal, since its own rule speaks of check.
    pub fn pseudo_legal_moves(&self) -> Vec<Move> {
        let (board, us) = (&self.board, self.turn);
        let mut moves: Vec<Move> =
            CastlingSide::BOTH.iter().filter_map(|&side| self.castle(side).ok()).collect();
        for from in board.color(us) & !board.kind(PieceKind::Pawn) {
            for to in self.attacks_from(from) & !board.color(us) {
                moves.push(Move::new(
                    from,
                    to,
                    if board.has(to) { MoveKind::Capture } else { MoveKind::Quiet },
                ));
            }
        }
        let victims = board.color(us.opponent()) | Bitboard::from_option(self.en_passant);
        for from in board.pawns(us) {
            for to in pawn_pushes(from, us, board.occupied()) | pawn_attacks(from, us) & victims {
                self.add_pawn_moves(from, to, &mut moves);
            }
        }
        moves
    }

    fn add_pawn_moves(&self, from: Square, to: Square, moves: &mut Vec<Move>) {
        let capture = self.board.has(to);
        if Bitboard::BACK_RANKS.intersects(to) {
            let promote = if capture { MoveKind::promotion_capture } else { MoveKind::promotion };
            return moves.extend(PROMOTIONS.map(|piece| Move::new(from, to, promote(piece))));
        }
        let kind = match from.distance_ranks(to) {
            2 => MoveKind::PawnDoublePush,
            _ if capture => MoveKind::Capture,
            _ if from.file() != to.file() => MoveKind::EnPassantCapture,
            _ => MoveKind::Quiet,
        };
        moves.push(Move::new(from, to, kind));
    }
}
