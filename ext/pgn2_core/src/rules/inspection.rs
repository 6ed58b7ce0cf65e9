//! What can be asked of any set-up, playable or not: checks, pins, material and identity.

use chessie::{Bitboard, Color, PieceKind, Square, ray_between};

use super::Setup;
use super::attacks::{attackers, attacks_for, has_several, pinned, snipers};

impl Setup {
    /// In pawns, in the order of [`PieceKind::all`].
    pub const PIECE_VALUES: [i32; 6] = [1, 3, 3, 5, 9, 0];

    pub fn attackers_of(&self, square: Square, by: Color) -> Bitboard {
        attackers(&self.board, square, by, self.board.occupied())
    }

    /// The squares that the piece on `square` attacks or defends.
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let piece = self.board.piece_at(square);
        piece.map_or(Bitboard::EMPTY_BOARD, |piece| attacks_for(piece, square, self.board.occupied()))
    }

    /// The pieces that attack a king of the side to move.
    pub fn checking_pieces(&self) -> Bitboard {
        self.for_each_king(self.turn, |king| self.attackers_of(king, self.turn.opponent()))
    }

    pub fn pinned_pieces(&self, color: Color) -> Bitboard {
        self.for_each_king(color, |king| pinned(&self.board, king, color))
    }

    /// The squares from the king, left out, to the piece that pins `square`. Empty without a pin.
    pub fn pin_ray(&self, square: Square) -> Bitboard {
        let Some(color) = self.board.color_at(square) else { return Bitboard::EMPTY_BOARD };
        self.for_each_king(color, |king| {
            let mut snipers = snipers(&self.board, king, color.opponent()).iter();
            let pinner = snipers
                .find(|&sniper| ray_between(king, sniper) & self.board.occupied() == square.bitboard());
            pinner.map_or(Bitboard::EMPTY_BOARD, |pinner| ray_between(king, pinner) | pinner)
        })
    }

    /// Where a piece other than the king may go without capturing, as far as check is concerned.
    pub fn push_mask(&self) -> Bitboard {
        self.check_mask(|checker| self.for_each_king(self.turn, |king| ray_between(king, checker)))
    }

    /// Where a piece other than the king may capture, as far as check is concerned.
    pub fn capture_mask(&self) -> Bitboard {
        self.check_mask(|checker| checker.bitboard())
    }

    /// White's lead in pawns.
    pub fn material(&self) -> i32 {
        let count = |color, kind| i32::from(self.board.piece_parts(color, kind).population());
        let lead = |kind| count(Color::White, kind) - count(Color::Black, kind);
        PieceKind::all().into_iter().zip(Setup::PIECE_VALUES).map(|(kind, value)| lead(kind) * value).sum()
    }

    /// Whether an en passant square is claimed that no pawn can just have passed.
    pub fn has_stale_en_passant(&self) -> bool {
        self.en_passant != self.live_en_passant()
    }

    /// Whether the two count as one position for repetition.
    pub fn is_same_position(&self, other: &Setup) -> bool {
        let essence = |setup: Setup| (setup.board, setup.turn, setup.castling, setup.en_passant);
        essence(self.identity()) == essence(other.identity())
    }

    fn identity(&self) -> Setup {
        let en_passant = self.en_passant.and_then(|_| self.into_position().ok()?.legal_en_passant());
        Setup { castling: self.live_castling(), en_passant, ..*self }
    }

    fn check_mask(&self, answers: impl FnOnce(Square) -> Bitboard) -> Bitboard {
        let checkers = self.checking_pieces();
        if has_several(checkers) {
            Bitboard::EMPTY_BOARD
        } else {
            checkers.lsb().map_or(Bitboard::FULL_BOARD, answers)
        }
    }

    /// A diagram may have no king, or several.
    fn for_each_king(&self, color: Color, squares: impl Fn(Square) -> Bitboard) -> Bitboard {
        self.board.king(color).iter().fold(Bitboard::EMPTY_BOARD, |all, king| all | squares(king))
    }
}
