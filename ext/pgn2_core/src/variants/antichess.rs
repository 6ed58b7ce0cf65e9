//! Antichess: captures are forced, the king is a piece like any other, and whoever cannot move wins.

use super::rules::Step;
use super::{End, Rules, VariantPosition, VariantSetup};
use crate::rules::attacks::{attacked_squares, pawn_attacks};
use crate::rules::{Bitboard, Board, Color, IllegalMove, OtherProblem, PieceKind, Problem, Square};

const EMPTY_BOARD: OtherProblem = OtherProblem { name: "empty_board", reason: "the board is empty" };

pub struct Antichess;

impl Rules for Antichess {
    fn has_castling(&self) -> bool {
        false
    }

    fn has_royal_kings(&self) -> bool {
        false
    }

    fn problems(&self, setup: &VariantSetup) -> Vec<Problem> {
        let mut problems = setup.standard.problems();
        problems.retain(|&problem| problem == Problem::PawnOnBackRank);
        problems.extend(setup.board.occupied().is_empty().then_some(Problem::Other(&EMPTY_BOARD)));
        problems
    }

    fn checkers(&self, _: &Board, _: Square, _: Color, _: Bitboard) -> Bitboard {
        Bitboard::EMPTY_BOARD
    }

    fn allows(&self, setup: &VariantSetup, step: Step) -> bool {
        setup.board.has(step.victim) || !can_capture(setup)
    }

    fn refusal(&self, _: &VariantSetup, _: Step) -> Option<IllegalMove> {
        Some(IllegalMove::Forbidden(&"a capture is possible, and must be played"))
    }

    fn end(&self, setup: &VariantSetup) -> Option<End> {
        End::by(|side| setup.board.color(side).is_empty())
    }

    fn end_without_moves(&self, position: &VariantPosition) -> Option<End> {
        (!position.has_moves()).then_some(End::Win(position.turn))
    }

    fn cannot_win(&self, setup: &VariantSetup, side: Color) -> bool {
        let board = &setup.board;
        let (ours, theirs) = (board.color(side), board.color(side.opponent()));
        let shades = [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES];
        if ours.is_empty() || theirs.is_empty() {
            ours.is_nonempty()
        } else if board.occupied() == board.kind(PieceKind::Bishop) {
            // A bishop that no other can reach is never lost.
            shades.into_iter().any(|shade| ours.intersects(shade) && theirs.is_disjoint(shade))
        } else if board.occupied() == board.kind(PieceKind::Knight) && board.occupied().population() == 2 {
            // Each move changes a knight's shade, so only one of the two can ever be on move and attack the other.
            let share_shade = shades.into_iter().any(|shade| board.occupied().is_subset(shade));
            share_shade == (side != setup.turn)
        } else {
            false
        }
    }
}

fn can_capture(setup: &VariantSetup) -> bool {
    let (board, us) = (&setup.board, setup.turn);
    attacked_squares(board, us, board.occupied()).intersects(board.color(us.opponent()))
        || setup.en_passant.is_some_and(|to| pawn_attacks(to, us.opponent()).intersects(board.pawns(us)))
}
