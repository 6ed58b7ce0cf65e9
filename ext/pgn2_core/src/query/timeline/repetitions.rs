//! How often each position of a timeline has stood.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use super::Timeline;
use crate::bits::GOLDEN_RATIO;
use crate::rules::endings::Decisive;
use crate::rules::{Color, PieceKind, Square};

/// All that [`Position::repeats`](crate::rules::Position::repeats) compares.
#[derive(PartialEq, Eq)]
struct Identity {
    kinds: [u64; PieceKind::COUNT],
    white: u64,
    castling: u64,
    turn: Color,
    en_passant: Option<Square>,
}

impl Hash for Identity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mix = |hash: u64, bits: &u64| hash.wrapping_mul(GOLDEN_RATIO).rotate_left(32) ^ bits;
        state.write_u64(self.kinds.iter().fold(self.white, mix));
    }
}

impl Timeline<'_, '_> {
    /// How often the position at `ply` has stood, this time included.
    pub(super) fn repetitions(&self, ply: usize) -> u32 {
        self.repetitions.get_or_init(|| self.count_repetitions())[ply]
    }

    /// The same for the last position alone, which needs no table.
    pub fn final_repetitions(&self) -> usize {
        let occupied = self.last.board.occupied().inner();
        let repeats = |&ply: &usize| {
            let (block, lane) = self.place(ply);
            block.occupied(lane) == occupied
                && self.position(ply).is_some_and(|position| position.repeats(&self.last))
        };
        1 + (self.last_ply.saturating_sub(self.last.repetition_window())..self.last_ply)
            .filter(repeats)
            .count()
    }

    fn count_repetitions(&self) -> Vec<u32> {
        if !self.is_standard() {
            let mut seen = HashMap::new();
            let keys = self.recording.history.iter().map(|(position, _)| position.setup().key());
            return keys.map(|key| *seen.entry(key).and_modify(|count| *count += 1).or_insert(1)).collect();
        }
        let (mut seen, mut pawns) = (HashMap::with_capacity(28), 0);
        let count = |ply| {
            let identity = self.identity(ply);
            // No position comes back after a capture or a pawn move.
            let new_pawns = identity.kinds[PieceKind::Pawn.index()];
            if std::mem::replace(&mut pawns, new_pawns) != new_pawns || self.move_to(ply).is_capture() {
                seen.clear();
            }
            *seen.entry(identity).and_modify(|count| *count += 1).or_insert(1)
        };
        (0..=self.last_ply).map(count).collect()
    }

    fn identity(&self, ply: usize) -> Identity {
        let (block, lane) = self.place(ply);
        Identity {
            kinds: PieceKind::all().map(|kind| block.kind(kind, lane)),
            white: block.color(Color::White, lane),
            castling: block.castling[lane],
            turn: self.turn(ply),
            en_passant: block.en_passant(lane).and_then(|_| self.position(ply)?.legal_en_passant()),
        }
    }
}
