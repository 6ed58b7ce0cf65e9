//! Three-check: the third check wins.

use super::{AnyMove, End, Rules, VariantSetup};
use crate::rules::Color;

pub struct ThreeCheck;

impl Rules for ThreeCheck {
    fn counts_checks(&self) -> bool {
        true
    }

    fn has_standard_moves(&self) -> bool {
        true
    }

    fn play(&self, setup: &mut VariantSetup, mv: AnyMove) {
        let us = setup.turn;
        setup.make(mv);
        setup.extras.remaining_checks[us.index()] -= u8::from(setup.standard.checking_pieces().is_nonempty());
    }

    fn end(&self, setup: &VariantSetup) -> Option<End> {
        End::by(|side| setup.extras.remaining_checks[side.index()] == 0)
    }

    fn cannot_win(&self, setup: &VariantSetup, side: Color) -> bool {
        setup.board.color(side) == setup.board.king(side)
    }
}
