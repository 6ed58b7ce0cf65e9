//! Endings in which the weights mislead, or cannot tell how to make progress.

use super::side::{count, distance, from_edge};
use crate::engine::retrograde::kpk;
use crate::engine::score::{DRAW, Score};
use crate::rules::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::rules::{Bitboard, Board, Color, Position, Square};

enum Ending {
    /// The leader has no pawn and too small a lead to mate with, or cannot clear his pawns' corner.
    Unwinnable,
    /// There is no pawn, and the leader faces a bare king, or has a queen against one lesser piece.
    MopUp,
    OppositeBishops,
}

/// Corrects `score`, which is for the side to move.
#[inline(always)]
pub fn adjust(position: &Position, score: Score) -> Score {
    if let Some(is_won) = kpk::is_won(position) {
        return if is_won { promotion_progress(position) } else { DRAW };
    }
    let leader = if score >= 0 { position.turn } else { position.turn.opponent() };
    match classify(&position.board, leader) {
        None => score,
        Some(Ending::Unwinnable) => score / 16,
        Some(Ending::OppositeBishops) => score / 2,
        // Quiescence lists no quiet moves, so it would not notice.
        Some(Ending::MopUp) if position.is_stalemate() => DRAW,
        Some(Ending::MopUp) => score.signum() * mating_progress(position, leader),
    }
}

/// Whether the weights alone would not explain the evaluation.
pub fn is_special_ending(position: &Position) -> bool {
    kpk::is_won(position).is_some()
        || Color::iter().any(|leader| {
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
        let most_defenders = if board.queens(leader).is_empty() { 1 } else { 2 };
        let is_helpless =
            board.kind(Pawn).is_empty() && count(board.color(leader.opponent())) <= most_defenders;
        return is_helpless.then_some(Ending::MopUp);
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

/// For the mover, in a won king and pawn against king. It stays below what the promotion will score.
fn promotion_progress(position: &Position) -> Score {
    let pawn = position.board.kind(Pawn).lsb_unchecked();
    let is_ours = position.board.color(position.turn).intersects(pawn);
    let owner = if is_ours { position.turn } else { position.turn.opponent() };
    let progress = 700 + 40 * pawn.rank_relative_to(owner).rank().index() as Score;
    if is_ours { progress } else { -progress }
}

/// Grows as the losing king is driven to a corner where he can be mated, with the other king close by.
fn mating_progress(position: &Position, leader: Color) -> Score {
    let (board, prey) = (&position.board, position.king(leader.opponent()));
    let (ours, bishops) = (strength(board, leader), board.kind(Bishop));
    let cornered = if ours == 6 && count(bishops) == 1 {
        // Bishop and knight mate only in a corner of the bishop's shade.
        let prey: Square =
            if bishops.intersects(Bitboard::DARK_SQUARES) { prey } else { prey.flipped_file() };
        60 * (7 - prey.file().index() as i32 - prey.rank().index() as i32).abs()
    } else {
        30 * (6 - (from_edge(prey.file().index()) + from_edge(prey.rank().index())) as i32)
    };
    let lead = ours - strength(board, leader.opponent());
    500 + 150 * lead + cornered - 20 * distance(position.king(leader), prey)
}
