//! A playable position of standard chess or of a variant, which is what a game is made of.

use std::ops::Deref;
use std::sync::LazyLock;

use super::{AnyMove, End, Variant, VariantPosition, VariantSetup};
use crate::cpu::Cpu;
use crate::rules::endings::{self, Decisive, Ending};
use crate::rules::{
    FenError, IllegalMove, Legality, MoveName, MovePattern, Position, Setup, Square, fen, spelling,
};

/// Each method is that of a [`Position`] with its name. Ask [`AnyPosition::setup`] what a [`Setup`] would answer by
/// the standard rules alone.
// With this layout the fields of a FEN lie in one place, so that reading them takes no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, u8)]
pub enum AnyPosition {
    Standard(Position),
    Variant(VariantPosition),
}

impl Deref for AnyPosition {
    type Target = Setup;

    #[inline(always)]
    fn deref(&self) -> &Setup {
        match self {
            AnyPosition::Standard(position) => position,
            AnyPosition::Variant(position) => position,
        }
    }
}

impl From<Position> for AnyPosition {
    #[inline(always)]
    fn from(position: Position) -> AnyPosition {
        AnyPosition::Standard(position)
    }
}

/// The same call on either kind of position.
macro_rules! either {
    ($any:expr, $position:ident => $call:expr) => {
        match $any {
            AnyPosition::Standard($position) => $call,
            AnyPosition::Variant($position) => $call,
        }
    };
}

impl Variant {
    #[inline]
    pub fn start(self) -> AnyPosition {
        static STARTS: LazyLock<[AnyPosition; 8]> = LazyLock::new(|| {
            let start = |variant: Variant| AnyPosition::from_fen(variant.rules().start(), variant, false);
            Variant::ALL.map(|variant| start(variant).expect("the starting position is sound"))
        });
        if self.is_standard() { Position::start().into() } else { STARTS[self as usize] }
    }
}

impl AnyPosition {
    pub fn from_fen(text: &str, variant: Variant, chess960: bool) -> Result<AnyPosition, FenError> {
        Ok(VariantSetup::parse(text, variant, chess960)?.into_position()?)
    }

    #[inline(always)]
    pub fn standard(&self) -> Option<&Position> {
        if let AnyPosition::Standard(position) = self { Some(position) } else { None }
    }

    #[inline(always)]
    pub fn variant(&self) -> Variant {
        match self {
            AnyPosition::Standard(_) => Variant::Standard,
            AnyPosition::Variant(position) => position.setup().variant,
        }
    }

    #[inline]
    pub fn setup(&self) -> VariantSetup {
        match self {
            AnyPosition::Standard(position) => (**position).into(),
            AnyPosition::Variant(position) => *position.setup(),
        }
    }

    pub fn fen(&self) -> String {
        self.setup().fen()
    }

    #[inline(always)]
    pub fn write_fen(&self, out: &mut Vec<u8>) {
        match self {
            AnyPosition::Standard(position) => fen::write(position, out),
            AnyPosition::Variant(position) => position.setup().write_fen(out),
        }
    }

    /// Appends all but the counters.
    #[inline(always)]
    pub fn write_epd(&self, out: &mut Vec<u8>) {
        match self {
            AnyPosition::Standard(position) => fen::write_four_fields(position, position.en_passant, out),
            AnyPosition::Variant(position) => position.setup().write_epd(out),
        }
    }

    pub fn parse_move(&self, text: &str) -> Result<AnyMove, IllegalMove> {
        self.resolve(spelling::parse_given(text).ok_or(IllegalMove::Unreadable)?)
    }

    #[inline]
    pub fn resolve(&self, pattern: MovePattern) -> Result<AnyMove, IllegalMove> {
        match self {
            AnyPosition::Standard(position) => position.resolve(pattern).map(AnyMove::Usual),
            AnyPosition::Variant(position) => position.resolve(pattern),
        }
    }

    /// Whether going `from` `to` is a legal move once a promotion piece is named.
    pub fn promotes(&self, from: Square, to: Square) -> bool {
        self.resolve(MovePattern::between(from, to, None)) == Err(IllegalMove::MustPromote)
    }

    #[inline(always)]
    pub fn play_written(&mut self, pattern: MovePattern, cpu: Cpu) -> Result<AnyMove, IllegalMove> {
        match self {
            AnyPosition::Standard(position) => position.play_written(pattern, cpu).map(AnyMove::Usual),
            AnyPosition::Variant(position) => position.play_written(pattern),
        }
    }

    #[inline]
    pub fn play(&mut self, mv: AnyMove) {
        match self {
            AnyPosition::Standard(position) => position.play(mv.on_board()),
            AnyPosition::Variant(position) => position.play(mv),
        }
    }

    #[inline]
    #[must_use]
    pub fn after(mut self, mv: AnyMove) -> AnyPosition {
        self.play(mv);
        self
    }

    pub fn legal_moves(&self) -> Vec<AnyMove> {
        match self {
            AnyPosition::Standard(position) => position.legal_moves().iter().map(|&mv| mv.into()).collect(),
            AnyPosition::Variant(position) => position.legal_moves().collect(),
        }
    }

    pub fn pseudo_legal_moves(&self) -> Vec<AnyMove> {
        match self {
            AnyPosition::Standard(position) => {
                position.pseudo_legal_moves().into_iter().map(AnyMove::Usual).collect()
            }
            AnyPosition::Variant(position) => position.pseudo_legal_moves(),
        }
    }

    #[inline]
    pub fn san(&self, mv: AnyMove) -> MoveName {
        match self {
            AnyPosition::Standard(position) => position.san(mv.on_board()),
            AnyPosition::Variant(position) => position.san(mv),
        }
    }

    #[inline]
    pub fn lan(&self, mv: AnyMove) -> MoveName {
        match self {
            AnyPosition::Standard(position) => position.lan(mv.on_board()),
            AnyPosition::Variant(position) => position.lan(mv),
        }
    }

    #[inline]
    pub fn uci(&self, mv: AnyMove) -> MoveName {
        match self {
            AnyPosition::Standard(position) => position.uci(mv.on_board()),
            AnyPosition::Variant(position) => position.uci(mv),
        }
    }

    #[inline(always)]
    pub fn check_sign(&self) -> Option<char> {
        either!(self, position => position.check_sign())
    }

    pub fn in_check(&self) -> bool {
        either!(self, position => position.in_check())
    }

    #[inline]
    pub fn legal_en_passant(&self) -> Option<Square> {
        either!(self, position => position.legal_en_passant())
    }

    pub fn has_impossible_check(&self) -> bool {
        either!(self, position => position.has_impossible_check())
    }

    #[inline]
    pub fn is_checkmate(&self) -> bool {
        either!(self, position => position.is_checkmate())
    }

    #[inline]
    pub fn is_stalemate(&self) -> bool {
        either!(self, position => position.is_stalemate())
    }

    /// How the variant's own rule has ended the game.
    #[inline]
    pub fn variant_end(&self) -> Option<End> {
        if let AnyPosition::Variant(position) = self { position.end() } else { None }
    }

    /// How the game has ended by the variant's own rule, or else by mate.
    #[inline]
    pub fn end(&self) -> Option<End> {
        self.variant_end().or_else(|| self.is_checkmate().then_some(End::Win(self.turn.opponent())))
    }

    pub fn is_fifty_move_draw(&self) -> bool {
        endings::is_fifty_moves(self.idle_plies()) && self.end().is_none()
    }

    /// See [`endings::repetition_window`].
    pub fn repetition_window(&self) -> usize {
        if self.variant().has_pockets() {
            u32::MAX as usize
        } else {
            endings::repetition_window(self.halfmove)
        }
    }
}

impl Decisive for AnyPosition {
    fn ending(&self) -> Option<Ending> {
        either!(self, position => position.ending())
    }

    fn idle_plies(&self) -> u32 {
        if self.variant().has_pockets() { 0 } else { self.halfmove }
    }

    fn repeats(&self, other: &AnyPosition) -> bool {
        match (self, other) {
            (AnyPosition::Standard(one), AnyPosition::Standard(other)) => one.repeats(other),
            _ => self.board == other.board && self.setup().is_same_position(&other.setup()),
        }
    }

    fn zobrist(&self) -> u64 {
        self.standard().map_or_else(|| self.setup().identity_key(), Position::zobrist)
    }
}
