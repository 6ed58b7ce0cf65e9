//! A move of any variant.

use crate::rules::{Move, MoveKind, PASS, PieceKind, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyMove {
    /// One that standard chess has too, or the null move.
    Usual(Move),
    /// With the same promotion to a queen.
    KingPromotion(Move),
    Drop(PieceKind, Square),
}

impl From<Move> for AnyMove {
    #[inline(always)]
    fn from(mv: Move) -> AnyMove {
        AnyMove::Usual(mv)
    }
}

impl AnyMove {
    pub const PASS: AnyMove = AnyMove::Usual(PASS);

    /// Its squares and its kind. A drop goes from its square to the same, and is marked so that none is a pass.
    #[inline(always)]
    pub fn on_board(self) -> Move {
        match self {
            AnyMove::Usual(mv) | AnyMove::KingPromotion(mv) => mv,
            AnyMove::Drop(_, to) => Move::new(to, to, MoveKind::PawnDoublePush),
        }
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<PieceKind> {
        match self {
            AnyMove::Usual(mv) => mv.promotion(),
            AnyMove::KingPromotion(_) => Some(PieceKind::King),
            AnyMove::Drop(..) => None,
        }
    }

    #[inline(always)]
    pub fn dropped(self) -> Option<PieceKind> {
        if let AnyMove::Drop(kind, _) = self { Some(kind) } else { None }
    }

    /// A number that tells it from the other moves of its position: the new piece, the origin and the target.
    #[inline(always)]
    pub fn code(self) -> u16 {
        let new_piece =
            self.promotion().map(|kind| kind as u16).or(self.dropped().map(|kind| 8 + kind as u16));
        let mv = self.on_board();
        new_piece.unwrap_or(0) << 12 | u16::from(mv.from().inner()) << 6 | u16::from(mv.to().inner())
    }
}
