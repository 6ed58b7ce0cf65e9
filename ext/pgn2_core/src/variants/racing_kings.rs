//! Racing Kings: no move may give check, and the first king on the eighth rank wins, unless Black's follows at once.

use super::rules::Step;
use super::{End, Rules, VariantSetup};
use crate::rules::attacks::{attackers, attacks_for, king_attacks};
use crate::rules::{Bitboard, Color, IllegalMove, OtherProblem, PieceKind, Problem};

const GOAL: Bitboard = Bitboard::RANK_8;
const PAWNS: OtherProblem = OtherProblem { name: "pawn_in_race", reason: "Racing Kings has no pawns" };
const CHECK: OtherProblem =
    OtherProblem { name: "check_in_race", reason: "no king may be in check in Racing Kings" };

pub struct RacingKings;

impl Rules for RacingKings {
    fn start(&self) -> &'static str {
        "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"
    }

    fn has_castling(&self) -> bool {
        false
    }

    fn problems(&self, setup: &VariantSetup) -> Vec<Problem> {
        let mut problems = setup.standard.problems();
        problems.extend(setup.board.kind(PieceKind::Pawn).is_nonempty().then_some(Problem::Other(&PAWNS)));
        problems.extend(setup.checking_pieces().is_nonempty().then_some(Problem::Other(&CHECK)));
        problems
    }

    fn allows(&self, setup: &VariantSetup, step: Step) -> bool {
        self.keeps_king_safe(setup, step) && !gives_check(setup, step)
    }

    fn refusal(&self, setup: &VariantSetup, step: Step) -> Option<IllegalMove> {
        self.keeps_king_safe(setup, step).then_some(IllegalMove::Forbidden(&"no move may give check"))
    }

    fn end(&self, setup: &VariantSetup) -> Option<End> {
        let end = End::by(|side| setup.board.king(side).intersects(GOAL))?;
        (end != End::Win(Color::White) || !black_may_follow(setup)).then_some(end)
    }

    fn cannot_win(&self, _: &VariantSetup, _: Color) -> bool {
        false
    }
}

fn gives_check(setup: &VariantSetup, step: Step) -> bool {
    let (board, us) = (&setup.board, setup.turn);
    let (king, occupied) = (board.king(us.opponent()), step.occupied_after(board));
    let uncovers = |king| (attackers(board, king, us, occupied) & !step.from.bitboard()).is_nonempty();
    board.piece_at(step.from).is_some_and(|piece| attacks_for(piece, step.to, occupied).intersects(king))
        || king.iter().any(uncovers)
}

fn black_may_follow(setup: &VariantSetup) -> bool {
    let board = &setup.board;
    let steps = |king| king_attacks(king) & GOAL & !board.color(Color::Black);
    let is_safe = |to| setup.attackers_of(to, Color::White).is_empty();
    setup.turn == Color::Black && board.king(Color::Black).iter().any(|king| steps(king).iter().any(is_safe))
}
