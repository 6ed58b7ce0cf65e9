//! Castling by the Chess960 rules, of which the standard ones are a special case.

use chessie::{Bitboard, Color, Move, MoveKind, Square, ray_between};

use super::attacks::attackers;
use super::{IllegalMove, Position, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastlingSide {
    Short,
    Long,
}

impl CastlingSide {
    pub const BOTH: [CastlingSide; 2] = [CastlingSide::Short, CastlingSide::Long];

    #[inline(always)]
    pub fn of(mv: Move) -> Option<CastlingSide> {
        match mv.kind() {
            MoveKind::ShortCastle => Some(CastlingSide::Short),
            MoveKind::LongCastle => Some(CastlingSide::Long),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn towards(king: Square, square: Square) -> CastlingSide {
        if square.file() > king.file() { CastlingSide::Short } else { CastlingSide::Long }
    }

    #[inline(always)]
    pub fn king_target(self, color: Color) -> Square {
        match self {
            CastlingSide::Short => Square::king_short_castle(color),
            CastlingSide::Long => Square::king_long_castle(color),
        }
    }

    #[inline(always)]
    pub fn rook_target(self, color: Color) -> Square {
        match self {
            CastlingSide::Short => Square::rook_short_castle(color),
            CastlingSide::Long => Square::rook_long_castle(color),
        }
    }

    /// Of the `rooks` on this side of `king` and on its rank, the one farthest from it.
    #[inline(always)]
    pub fn outermost(self, king: Square, rooks: Bitboard) -> Option<Square> {
        let rooks = (rooks & king.rank().bitboard()).inner();
        let queenside = king.bitboard().inner() - 1;
        match self {
            CastlingSide::Short => {
                (rooks & !queenside).checked_ilog2().map(|bit| Square::from_bits_unchecked(bit as u8))
            }
            CastlingSide::Long => Bitboard::new(rooks & queenside).lsb(),
        }
    }
}

impl Position {
    /// The move that castles on `side`, or why there is none.
    #[inline(always)]
    pub fn castle(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        let them = self.turn.opponent();
        self.castle_unless(
            side,
            #[inline(always)]
            |square, occupied| attackers(&self.board, square, them, occupied).is_nonempty(),
        )
    }
}

impl Setup {
    /// [`Position::castle`], where `attacked` tells whether the king would be in check on a square among some pieces.
    /// The rights must be live.
    #[inline(always)]
    pub(crate) fn castle_unless(
        &self,
        side: CastlingSide,
        attacked: impl Fn(Square, Bitboard) -> bool,
    ) -> Result<Move, IllegalMove> {
        let us = self.turn;
        let king = self.board.king(us).lsb().ok_or(IllegalMove::NoCastlingRight)?;
        let rights = self.castling & Bitboard::first_rank(us);
        let rook = side.outermost(king, rights).ok_or(IllegalMove::NoCastlingRight)?;
        let (king_target, rook_target) = (side.king_target(us), side.rook_target(us));
        let others = self.board.occupied() ^ king.bitboard() ^ rook.bitboard();
        let crossed = ray_between(king, king_target);
        if others.intersects(crossed | king_target | ray_between(rook, rook_target) | rook_target) {
            return Err(IllegalMove::CastlingBlocked);
        }
        if attacked(king, self.board.occupied()) {
            return Err(IllegalMove::CastlingOutOfCheck);
        }
        if let Some(square) = crossed.iter().find(|&square| attacked(square, others | rook)) {
            return Err(IllegalMove::CastlingThroughCheck(square));
        }
        if attacked(king_target, others | rook_target) {
            return Err(IllegalMove::CastlingIntoCheck);
        }
        let kind = if side == CastlingSide::Short { MoveKind::ShortCastle } else { MoveKind::LongCastle };
        Ok(Move::new(king, rook, kind))
    }
}
