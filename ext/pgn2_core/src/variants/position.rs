//! A playable position of one of the seven variants: its moves, their names and its endings.

use std::ops::Deref;

use super::rules::{Rules, Step};
use super::{AnyMove, End, VariantSetup};
use crate::rules::attacks::pawn_attacks;
use crate::rules::endings::Ending;
use crate::rules::{
    Bitboard, CastlingSide, IllegalMove, Legality, Move, MoveName, MovePattern, Mover, Naming, PieceKind,
    Resolving, Setup, Square, en_passant_victim, pseudo_legal_moves,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VariantPosition(VariantSetup);

impl Deref for VariantPosition {
    type Target = Setup;

    #[inline(always)]
    fn deref(&self) -> &Setup {
        &self.0.standard
    }
}

impl Legality for VariantPosition {
    fn in_check(&self) -> bool {
        self.0.checking_pieces().is_nonempty()
    }

    #[inline(always)]
    fn allows(&self, from: Square, to: Square, victim: Square) -> bool {
        self.rules().allows(&self.0, Step { from, to, victim })
    }

    fn refusal(&self, kind: PieceKind, from: Square, to: Square) -> IllegalMove {
        let victim = if self.is_en_passant(kind, to) { en_passant_victim(to) } else { to };
        let own_rule = self.rules().refusal(&self.0, Step { from, to, victim });
        own_rule.unwrap_or_else(|| self.why_unsafe(kind, from, to, self.in_check()))
    }

    fn castle(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        let checkers = |square, occupied| self.rules().checkers(&self.board, square, self.turn, occupied);
        self.castle_unless(side, |square, occupied| checkers(square, occupied).is_nonempty())
    }

    #[inline(always)]
    fn passable(&self) -> Bitboard {
        self.rules().passable(self.turn)
    }
}

impl VariantPosition {
    pub(super) fn from_sound_setup(setup: VariantSetup) -> VariantPosition {
        VariantPosition(setup)
    }

    #[inline(always)]
    pub fn setup(&self) -> &VariantSetup {
        &self.0
    }

    #[inline(always)]
    fn rules(&self) -> &'static dyn Rules {
        self.0.variant.rules()
    }

    pub(super) fn resolve(&self, pattern: MovePattern) -> Result<AnyMove, IllegalMove> {
        if self.rules().end(&self.0).is_some() {
            return Err(IllegalMove::Forbidden(&"the game is over"));
        }
        match (pattern.mover, pattern.promotion) {
            (Mover::Drop, Some(kind)) => self
                .rules()
                .refuses_drop(&self.0, kind, pattern.to)
                .map_or(Ok(AnyMove::Drop(kind, pattern.to)), Err),
            (_, Some(PieceKind::King)) if !self.rules().has_royal_kings() => self
                .find_move(MovePattern { promotion: Some(PieceKind::Queen), ..pattern })
                .map(AnyMove::KingPromotion),
            _ => self.find_move(pattern).map(AnyMove::Usual),
        }
    }

    #[inline(always)]
    pub(super) fn play(&mut self, mv: AnyMove) {
        self.rules().play(&mut self.0, mv);
    }

    /// It is kept out of the loops that standard chess runs through.
    #[inline(never)]
    pub(super) fn play_written(&mut self, pattern: MovePattern) -> Result<AnyMove, IllegalMove> {
        self.resolve(pattern).inspect(|&mv| self.play(mv))
    }

    /// With the moves that the variant's rule for kings or captures forbids.
    pub(super) fn pseudo_legal_moves(&self) -> Vec<AnyMove> {
        let mut moves = Vec::new();
        for mv in pseudo_legal_moves(self) {
            moves.push(AnyMove::Usual(mv));
            if mv.promotion() == Some(PieceKind::Queen) && !self.rules().has_royal_kings() {
                moves.push(AnyMove::KingPromotion(mv));
            }
        }
        let pocket = self.0.extras.pockets[self.turn.index()];
        for kind in PieceKind::all().into_iter().filter(|kind| pocket[kind.index()] > 0) {
            let barred = if kind == PieceKind::Pawn { Bitboard::BACK_RANKS } else { Bitboard::EMPTY_BOARD };
            moves.extend((self.board.empty() & !barred).iter().map(|to| AnyMove::Drop(kind, to)));
        }
        moves
    }

    pub(super) fn legal_moves(&self) -> impl Iterator<Item = AnyMove> {
        let moves = if self.rules().end(&self.0).is_some() { Vec::new() } else { self.pseudo_legal_moves() };
        moves.into_iter().filter(|&mv| match (mv, mv.on_board()) {
            (AnyMove::Drop(kind, to), _) => self.rules().refuses_drop(&self.0, kind, to).is_none(),
            (_, mv) => {
                mv.is_castle() || self.allows(mv.from(), mv.to(), self.victim_square(mv).unwrap_or(mv.to()))
            }
        })
    }

    pub(super) fn has_moves(&self) -> bool {
        self.legal_moves().next().is_some()
    }

    pub(super) fn legal_en_passant(&self) -> Option<Square> {
        self.en_passant.filter(|&to| {
            let capturers = pawn_attacks(to, self.turn.opponent()) & self.board.pawns(self.turn);
            capturers.iter().any(|from| self.allows(from, to, en_passant_victim(to)))
                && self.rules().end(&self.0).is_none()
        })
    }

    pub(super) fn end(&self) -> Option<End> {
        self.rules().end(&self.0).or_else(|| self.rules().end_without_moves(self))
    }

    pub(super) fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_moves()
    }

    pub(super) fn is_stalemate(&self) -> bool {
        !self.in_check() && self.rules().end(&self.0).is_none() && !self.has_moves()
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        match () {
            () if self.end().is_some() => Some(Ending::VariantEnd),
            () if self.has_moves() => {
                self.0.is_insufficient_material().then_some(Ending::InsufficientMaterial)
            }
            () => Some(if self.in_check() { Ending::Checkmate } else { Ending::Stalemate }),
        }
    }

    pub(super) fn has_impossible_check(&self) -> bool {
        self.rules().has_standard_moves()
            && self.0.standard.into_position().is_ok_and(|it| it.has_impossible_check())
    }

    /// A win by the variant's own rule has the sign of a mate.
    pub(super) fn check_sign(&self) -> Option<char> {
        if self.end().and_then(End::winner).is_some() || self.is_checkmate() {
            return Some('#');
        }
        self.in_check().then_some('+')
    }

    pub(super) fn san(&self, mv: AnyMove) -> MoveName {
        self.algebraic_name(mv, |mv| self.unsigned_san(mv))
    }

    pub(super) fn lan(&self, mv: AnyMove) -> MoveName {
        self.algebraic_name(mv, |mv| self.unsigned_lan(mv))
    }

    pub(super) fn uci(&self, mv: AnyMove) -> MoveName {
        name(mv, 'k', |mv| Setup::uci(self, mv))
    }

    fn algebraic_name(&self, mv: AnyMove, usual: impl Fn(Move) -> MoveName) -> MoveName {
        let (mut name, mut after) = (name(mv, 'K', usual), *self);
        if mv.dropped() == Some(PieceKind::Pawn) {
            name.remove(0);
        }
        after.play(mv);
        if let Some(sign) = after.check_sign().filter(|_| mv != AnyMove::PASS) {
            name.push(sign);
        }
        name
    }
}

fn name(mv: AnyMove, king: char, usual: impl Fn(Move) -> MoveName) -> MoveName {
    match mv {
        AnyMove::Usual(mv) => usual(mv),
        AnyMove::KingPromotion(mv) => {
            let mut name = usual(mv);
            name.pop();
            name.push(king);
            name
        }
        AnyMove::Drop(kind, to) => {
            let mut name = MoveName::new();
            [kind.char().to_ascii_uppercase(), '@', to.file().char(), to.rank().char()]
                .into_iter()
                .for_each(|letter| name.push(letter));
            name
        }
    }
}
