//! Any arrangement of pieces in any variant, and what can be asked of one, playable or not.

use std::ops::Deref;

use super::{AnyMove, AnyPosition, Variant, VariantPosition};
use crate::rules::zobrist::{self, split_mix};
use crate::rules::{Bitboard, Color, PASS, Piece, PieceKind, Problem, Problems, Setup, Square};

/// What a variant keeps beside the fields of a FEN. It is all zeros where the variant has no use for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// How many of each kind each side holds.
    pub pockets: [[u8; PieceKind::COUNT]; Color::COUNT],
    /// The pieces that turn back into pawns when they are captured.
    pub promoted: Bitboard,
    /// How many checks each side has yet to give.
    pub remaining_checks: [u8; Color::COUNT],
}

/// A method here takes the place of the [`Setup`]'s with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VariantSetup {
    pub standard: Setup,
    pub variant: Variant,
    pub extras: Extras,
}

impl Deref for VariantSetup {
    type Target = Setup;

    #[inline(always)]
    fn deref(&self) -> &Setup {
        &self.standard
    }
}

impl From<Setup> for VariantSetup {
    #[inline]
    fn from(standard: Setup) -> VariantSetup {
        VariantSetup { standard, variant: Variant::Standard, extras: Extras::default() }
    }
}

impl VariantSetup {
    /// The playable position, with stale castling rights and en passant square dropped.
    pub fn into_position(mut self) -> Result<AnyPosition, Problems> {
        if self.variant.is_standard() {
            return self.standard.into_position().map(AnyPosition::Standard);
        }
        let problems = self.problems();
        if !problems.is_empty() {
            return Err(Problems(problems));
        }
        (self.standard.castling, self.standard.en_passant) = (self.live_castling(), self.live_en_passant());
        Ok(AnyPosition::Variant(VariantPosition::from_sound_setup(self)))
    }

    /// With other fields. A piece that has not changed stays promoted.
    #[must_use]
    pub fn with_fields(mut self, fields: Setup) -> VariantSetup {
        let stays = |square: &Square| self.board.piece_at(*square) == fields.board.piece_at(*square);
        self.extras.promoted = self.extras.promoted.iter().filter(stays).collect();
        VariantSetup { standard: fields, ..self }
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.variant.rules().problems(self)
    }

    pub fn live_castling(&self) -> Bitboard {
        if self.variant.rules().has_castling() {
            self.standard.live_castling()
        } else {
            Bitboard::EMPTY_BOARD
        }
    }

    pub fn has_stale_castling(&self) -> bool {
        self.castling != self.live_castling()
    }

    /// The pieces that check a king of `side`.
    pub fn checkers_of(&self, side: Color) -> Bitboard {
        let (board, rules) = (&self.board, self.variant.rules());
        let checkers = |king| rules.checkers(board, king, side, board.occupied());
        board.king(side).iter().fold(Bitboard::EMPTY_BOARD, |all, king| all | checkers(king))
    }

    pub fn checking_pieces(&self) -> Bitboard {
        self.checkers_of(self.turn)
    }

    pub fn pinned_pieces(&self, side: Color) -> Bitboard {
        if self.can_be_checked(side) { self.standard.pinned_pieces(side) } else { Bitboard::EMPTY_BOARD }
    }

    pub fn pin_ray(&self, square: Square) -> Bitboard {
        let can_be_pinned = self.board.color_at(square).is_some_and(|side| self.can_be_checked(side));
        if can_be_pinned { self.standard.pin_ray(square) } else { Bitboard::EMPTY_BOARD }
    }

    pub fn push_mask(&self) -> Bitboard {
        if self.can_be_checked(self.turn) { self.standard.push_mask() } else { Bitboard::FULL_BOARD }
    }

    pub fn capture_mask(&self) -> Bitboard {
        if self.can_be_checked(self.turn) { self.standard.capture_mask() } else { Bitboard::FULL_BOARD }
    }

    pub fn cannot_win(&self, side: Color) -> bool {
        self.variant.rules().cannot_win(self, side)
    }

    pub fn is_insufficient_material(&self) -> bool {
        self.cannot_win(Color::White) && self.cannot_win(Color::Black)
    }

    /// The colours swapped and the ranks flipped, with the same counters.
    #[must_use]
    pub fn mirror(&self) -> VariantSetup {
        let mut extras =
            Extras { promoted: Bitboard::new(self.extras.promoted.inner().swap_bytes()), ..self.extras };
        extras.pockets.reverse();
        extras.remaining_checks.reverse();
        VariantSetup { standard: self.standard.mirror(), extras, ..*self }
    }

    /// The fields that tell positions apart: live rights, en passant only if it is legal, and no counters.
    pub fn key(&self) -> String {
        let (identity, mut text) = (self.identity(), Vec::with_capacity(80));
        identity.write_epd(&mut text);
        String::from_utf8(text).expect("FEN is ASCII")
    }

    /// The Zobrist key, which for a playable set-up is that of its position.
    pub fn identity_key(&self) -> u64 {
        let identity = self.identity();
        zobrist::placement(&identity) ^ zobrist::en_passant(identity.en_passant) ^ self.extras_key()
    }

    /// Whether the two count as one position for repetition.
    pub fn is_same_position(&self, other: &VariantSetup) -> bool {
        let essence = |setup: VariantSetup| (setup.board, setup.turn, setup.castling, setup.en_passant);
        (self.variant, self.extras) == (other.variant, other.extras)
            && essence(self.identity()) == essence(other.identity())
    }

    /// What a move does in any variant.
    #[inline(always)]
    pub(super) fn make(&mut self, mv: AnyMove) {
        let us = self.turn;
        self.standard.make(if let AnyMove::Drop(..) = mv { PASS } else { mv.on_board() });
        match mv {
            AnyMove::Usual(_) => {}
            AnyMove::KingPromotion(mv) => {
                self.standard.board.clear(mv.to());
                self.standard.board.place(Piece::new(us, PieceKind::King), mv.to());
            }
            AnyMove::Drop(kind, to) => self.standard.board.place(Piece::new(us, kind), to),
        }
    }

    /// Whether an attack on the king of `side` would be a check.
    fn can_be_checked(&self, side: Color) -> bool {
        self.variant.rules().can_check(&self.board, side)
    }

    fn identity(&self) -> VariantSetup {
        let en_passant = self.en_passant.and_then(|_| self.into_position().ok()?.legal_en_passant());
        VariantSetup {
            standard: Setup { castling: self.live_castling(), en_passant, ..self.standard },
            ..*self
        }
    }

    /// It is 0 in standard chess. Users store these keys, so they must never change.
    fn extras_key(&self) -> u64 {
        if self.variant.is_standard() {
            return 0;
        }
        let Extras { pockets, promoted, remaining_checks } = self.extras;
        let counts = pockets.as_flattened().iter().chain(&remaining_checks).map(|&count| u64::from(count));
        counts
            .chain([promoted.inner() >> 32, promoted.inner() & 0xFFFF_FFFF])
            .fold(self.variant as u64 + (1 << 32), |key, part| split_mix(split_mix(key >> 1) >> 1 ^ part))
    }
}
