//! Crazyhouse: a captured piece changes sides, and may be dropped on any empty square in place of a move.

use super::rules::Step;
use super::{AnyMove, Rules, VariantSetup};
use crate::rules::{Bitboard, Color, IllegalMove, OtherProblem, PieceKind, Problem, Square};

const TOO_MANY_PIECES: OtherProblem =
    OtherProblem { name: "too_many_pieces", reason: "the board and the pockets hold more than 64 pieces" };

pub struct Crazyhouse;

impl Rules for Crazyhouse {
    fn has_pockets(&self) -> bool {
        true
    }

    fn problems(&self, setup: &VariantSetup) -> Vec<Problem> {
        let mut problems = setup.standard.problems();
        problems.extend((men(setup) > 64).then_some(Problem::Other(&TOO_MANY_PIECES)));
        problems
    }

    fn refuses_drop(&self, setup: &VariantSetup, kind: PieceKind, to: Square) -> Option<IllegalMove> {
        if setup.extras.pockets[setup.turn.index()][kind.index()] == 0 {
            Some(IllegalMove::Forbidden(&"the pocket has no such piece"))
        } else if setup.board.has(to) {
            Some(IllegalMove::Forbidden(&"a piece can be dropped only on an empty square"))
        } else if kind == PieceKind::Pawn && Bitboard::BACK_RANKS.intersects(to) {
            Some(IllegalMove::Forbidden(&"a pawn cannot be dropped on the first or eighth rank"))
        } else {
            (!self.keeps_king_safe(setup, Step { from: to, to, victim: to })).then_some(IllegalMove::InCheck)
        }
    }

    fn play(&self, setup: &mut VariantSetup, mv: AnyMove) {
        let (us, on_board, promoted) = (setup.turn.index(), mv.on_board(), setup.extras.promoted);
        if let Some(square) = setup.victim_square(on_board) {
            let kind = setup.board.kind_at(square).filter(|_| promoted.is_disjoint(square));
            setup.extras.pockets[us][kind.unwrap_or(PieceKind::Pawn).index()] += 1;
        }
        setup.make(mv);
        if let Some(kind) = mv.dropped() {
            setup.extras.pockets[us][kind.index()] -= 1;
        } else if mv != AnyMove::PASS {
            setup.extras.promoted &= !(on_board.from().bitboard() | on_board.to());
            if on_board.is_promotion() || promoted.intersects(on_board.from()) {
                setup.extras.promoted |= on_board.to();
            }
        }
    }

    /// No piece leaves the game, so only a set-up can have too few: the kings, and at most one minor piece.
    fn cannot_win(&self, setup: &VariantSetup, _: Color) -> bool {
        let is_absent = |kind: PieceKind| {
            setup.board.kind(kind).is_empty()
                && setup.extras.pockets.iter().all(|pocket| pocket[kind.index()] == 0)
        };
        men(setup) <= 3
            && setup.extras.promoted.is_empty()
            && [PieceKind::Pawn, PieceKind::Rook, PieceKind::Queen].into_iter().all(is_absent)
    }
}

fn men(setup: &VariantSetup) -> u32 {
    let held: u32 = setup.extras.pockets.as_flattened().iter().map(|&count| u32::from(count)).sum();
    held + u32::from(setup.board.occupied().population())
}
