//! Endings in which counting features misleads.

use super::side::{count, distance, from_edge};
use crate::engine::score::Score;
use crate::rules::PieceKind::{Bishop, Knight, Queen, Rook};
use crate::rules::{Bitboard, Board, Color, Position, Square};

enum Ending {
    /// The leader has no pawn and too small a lead to mate with, or cannot clear his pawns' corner.
    Unwinnable,
    /// The leader has no pawn, and the other side none either, nor any piece.
    BareKing,
    OppositeBishops,
}

/// Corrects `score`, which is for the side to move.
#[inline(always)]
pub fn adjust(position: &Position, score: Score) -> Score {
    let leader = if score >= 0 { position.turn } else { position.turn.opponent() };
    match classify(&position.board, leader) {
        None => score,
        Some(Ending::Unwinnable) => score / 16,
        Some(Ending::OppositeBishops) => score / 2,
        Some(Ending::BareKing) => score.signum() * mating_progress(position, leader),
    }
}

/// Whether the weights alone would not explain the evaluation.
pub fn is_special_ending(position: &Position) -> bool {
    Color::iter().any(|leader| {
        let board = &position.board;
        strength(board, leader) >= strength(board, leader.opponent()) && classify(board, leader).is_some()
    })
}

#[inline(always)]
fn classify(board: &Board, leader: Color) -> Option<Ending> {
    let (ours, theirs) = (strength(board, leader), strength(board, leader.opponent()));
    if board.pawns(leader).is_empty() {
        let has_only_two_knights = ours == 6 && count(board.knights(leader)) == 2;
        if ours - theirs < 4 || has_only_two_knights {
            return Some(Ending::Unwinnable);
        }
        return (count(board.color(leader.opponent())) == 1).then_some(Ending::BareKing);
    }
    if holds_corner(board, leader) {
        return Some(Ending::Unwinnable);
    }
    let bishops = board.kind(Bishop);
    let are_opposite = count(bishops) == 2 && count(bishops & Bitboard::LIGHT_SQUARES) == 1;
    (ours == 3 && theirs == 3 && are_opposite).then_some(Ending::OppositeBishops)
}

/// A king by the queening square of a rook's pawn is driven off only by a piece that can attack it.
#[inline(always)]
fn holds_corner(board: &Board, leader: Color) -> bool {
    [Square::A8, Square::H8].into_iter().any(|corner| {
        let corner = corner.rank_relative_to(leader);
        let shade = if Bitboard::LIGHT_SQUARES.intersects(corner) {
            Bitboard::LIGHT_SQUARES
        } else {
            Bitboard::DARK_SQUARES
        };
        let harmless =
            board.king(leader) | board.pawns(leader) & corner.file().bitboard() | board.kind(Bishop) & !shade;
        let defender = board.color(leader.opponent());
        board.color(leader).is_subset(harmless)
            && count(defender) == 1
            && distance(defender.lsb_unchecked(), corner) <= 1
    })
}

/// Of the pieces, in pawns.
#[inline(always)]
fn strength(board: &Board, color: Color) -> i32 {
    let number = |kind| count(board.piece_parts(color, kind));
    3 * (number(Knight) + number(Bishop)) + 5 * number(Rook) + 9 * number(Queen)
}

/// Grows as the bare king is driven to a corner where he can be mated, with the other king close by.
fn mating_progress(position: &Position, leader: Color) -> Score {
    let (board, prey) = (&position.board, position.king(leader.opponent()));
    let (strength, bishops) = (strength(board, leader), board.kind(Bishop));
    let cornered = if strength == 6 && count(bishops) == 1 {
        // Bishop and knight mate only in a corner of the bishop's shade.
        let prey: Square =
            if bishops.intersects(Bitboard::DARK_SQUARES) { prey } else { prey.flipped_file() };
        60 * (7 - prey.file().index() as i32 - prey.rank().index() as i32).abs()
    } else {
        30 * (6 - (from_edge(prey.file().index()) + from_edge(prey.rank().index())) as i32)
    };
    500 + 150 * strength + cornered - 20 * distance(position.king(leader), prey)
}
