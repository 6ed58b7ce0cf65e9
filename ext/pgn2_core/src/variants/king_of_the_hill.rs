//! King of the Hill: a king in the centre wins.

use super::{End, Rules, VariantSetup};
use crate::rules::{Bitboard, Color};

/// d4, e4, d5 and e5.
const HILL: Bitboard = Bitboard::new(0x0000_0018_1800_0000);

pub struct KingOfTheHill;

impl Rules for KingOfTheHill {
    fn has_standard_moves(&self) -> bool {
        true
    }

    fn end(&self, setup: &VariantSetup) -> Option<End> {
        End::by(|side| setup.board.king(side).intersects(HILL))
    }

    fn cannot_win(&self, _: &VariantSetup, _: Color) -> bool {
        false
    }
}
