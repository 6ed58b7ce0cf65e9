//! Moves that follow each piece's rule, whether or not they leave the king in check.

use chessie::{Bitboard, Color, Move, MoveKind, PieceKind, Square, pawn_attacks};

use super::movegen::PROMOTIONS;
use super::{CastlingSide, Legality, Position, Setup};

/// The squares that a pawn on `square` may advance to, one or two ahead, stopping short of `occupied`.
pub fn pawn_pushes(square: Square, color: Color, occupied: Bitboard) -> Bitboard {
    pushes(square, color, occupied, Bitboard::third_rank(color))
}

fn pushes(square: Square, color: Color, occupied: Bitboard, passable: Bitboard) -> Bitboard {
    let single = square.bitboard().forward_by(color, 1) & !Bitboard::first_rank(color) & !occupied;
    single | (single & passable).forward_by(color, 1) & !occupied
}

impl Position {
    pub fn pseudo_legal_moves(&self) -> Vec<Move> {
        pseudo_legal_moves(self)
    }
}

/// Castling is included only when it is legal, since its own rule speaks of check.
pub(crate) fn pseudo_legal_moves(position: &impl Legality) -> Vec<Move> {
    let (board, us) = (&position.board, position.turn);
    let mut moves: Vec<Move> =
        CastlingSide::BOTH.iter().filter_map(|&side| position.castle(side).ok()).collect();
    for from in board.color(us) & !board.kind(PieceKind::Pawn) {
        for to in position.attacks_from(from) & !board.color(us) {
            moves.push(Move::new(from, to, if board.has(to) { MoveKind::Capture } else { MoveKind::Quiet }));
        }
    }
    let victims = board.color(us.opponent()) | Bitboard::from_option(position.en_passant);
    for from in board.pawns(us) {
        for to in pushes(from, us, board.occupied(), position.passable()) | pawn_attacks(from, us) & victims {
            position.add_pawn_moves(from, to, &mut moves);
        }
    }
    moves
}

impl Setup {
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
