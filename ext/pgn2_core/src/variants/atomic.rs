//! Atomic: a capture blows up the capturer and every piece but the pawns around it. Blowing up the other king wins.

use super::rules::Step;
use super::{AnyMove, End, Rules, VariantSetup};
use crate::rules::attacks::{attackers, king_attacks};
use crate::rules::{Bitboard, Board, Color, IllegalMove, PieceKind, Problem, Square};

pub struct Atomic;

impl Rules for Atomic {
    /// The last move may have blown up the king of the side to move, and then did not have to mind a check.
    fn problems(&self, setup: &VariantSetup) -> Vec<Problem> {
        let mut problems = setup.standard.problems();
        problems.retain(|&problem| match problem {
            Problem::NoKing(side) => side != setup.turn,
            Problem::OpponentInCheck => setup.checkers_of(setup.turn.opponent()).is_nonempty(),
            _ => true,
        });
        problems
    }

    fn can_check(&self, board: &Board, side: Color) -> bool {
        board.king(side).iter().all(|king| is_exposed(board, king, side))
    }

    #[inline(always)]
    fn checkers(&self, board: &Board, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
        if is_exposed(board, square, side) {
            attackers(board, square, side.opponent(), occupied)
        } else {
            Bitboard::EMPTY_BOARD
        }
    }

    fn allows(&self, setup: &VariantSetup, step: Step) -> bool {
        let (board, us) = (&setup.board, setup.turn);
        if !board.has(step.victim) {
            return self.keeps_king_safe(setup, step);
        }
        let gone = blast(board, step.to) | step.from | step.victim;
        let is_safe = |king| (self.checkers(board, king, us, board.occupied() & !gone) & !gone).is_empty();
        (board.king(us) & !gone)
            .lsb()
            .is_some_and(|king| board.king(us.opponent()).intersects(gone) || is_safe(king))
    }

    fn refusal(&self, setup: &VariantSetup, step: Step) -> Option<IllegalMove> {
        let (board, captures) = (&setup.board, setup.board.has(step.victim));
        if captures && board.king(setup.turn).intersects(blast(board, step.to) | step.from) {
            return Some(IllegalMove::Forbidden(&"the capture would blow up the player's own king"));
        }
        captures.then_some(IllegalMove::Forbidden(&"the king would be in check after the explosion"))
    }

    fn play(&self, setup: &mut VariantSetup, mv: AnyMove) {
        setup.make(mv);
        if mv.on_board().is_capture() {
            for square in blast(&setup.board, mv.on_board().to()) {
                setup.standard.board.clear(square);
            }
            setup.standard.castling = setup.standard.live_castling();
        }
    }

    fn end(&self, setup: &VariantSetup) -> Option<End> {
        End::by(|side| setup.board.king(side.opponent()).is_empty())
    }

    fn cannot_win(&self, setup: &VariantSetup, side: Color) -> bool {
        let board = &setup.board;
        let [ours, theirs] = [side, side.opponent()].map(|side| board.color(side) & !board.king(side));
        let are_all = |men: Bitboard, kind| men.is_subset(board.kind(kind));
        if board.king(side.opponent()).is_empty() || ours.is_empty() {
            return board.king(side.opponent()).is_nonempty();
        }
        if theirs.is_nonempty() {
            // Any piece beside the king can be blown up, unless only bishops are left that can never meet.
            let keep_apart = |shade: Bitboard| ours.is_subset(shade) && theirs.is_disjoint(shade);
            return are_all(ours | theirs, PieceKind::Bishop)
                && (keep_apart(Bitboard::LIGHT_SQUARES) || keep_apart(Bitboard::DARK_SQUARES));
        }
        // A bare king must be mated.
        match ours.population() {
            1 => !are_all(ours, PieceKind::Queen) && !are_all(ours, PieceKind::Pawn),
            2 => are_all(ours, PieceKind::Knight),
            _ => false,
        }
    }
}

/// Beside the other king, a king cannot be taken without blowing that one up. Nor does a side that has lost give check.
#[inline(always)]
fn is_exposed(board: &Board, square: Square, side: Color) -> bool {
    let other = board.king(side.opponent());
    other.is_nonempty() && king_attacks(square).is_disjoint(other)
}

#[inline(always)]
fn blast(board: &Board, centre: Square) -> Bitboard {
    king_attacks(centre) & board.occupied() & !board.kind(PieceKind::Pawn) | centre
}
