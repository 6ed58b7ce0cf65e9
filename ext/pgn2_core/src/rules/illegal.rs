//! Why a move cannot be played.

use chessie::{Bitboard, Color, PieceKind, Square};

use super::setup::side_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("it is not SAN, long algebraic or UCI")]
    Unreadable,
    #[error("the pieces on {} can each make it", list(*.0))]
    Ambiguous(Bitboard),
    #[error("no such piece: {} has no {} that fits", side_name(*.0), .1.name())]
    NoSuchPiece(Color, PieceKind),
    #[error("no such piece: {} has no piece on {}", side_name(*.0), .1)]
    NoPieceOn(Color, Square),
    #[error("no {} can reach {}", .0.name(), .1)]
    OutOfReach(PieceKind, Square),
    #[error("no {} can reach {}: the way is blocked", .0.name(), .1)]
    Blocked(PieceKind, Square),
    #[error("{} is occupied by {}'s own piece", .1, side_name(*.0))]
    OwnPiece(Color, Square),
    #[error("there is nothing to capture on {0}")]
    NothingToCapture(Square),
    #[error("the {} on {} is pinned to its king", .0.name(), .1)]
    Pinned(PieceKind, Square),
    #[error("the king is in check")]
    InCheck,
    #[error("the king would be in check on {0}")]
    IntoCheck(Square),
    #[error("capturing en passant would leave the king in check")]
    EnPassantUncoversKing,
    #[error("a pawn that reaches the last rank needs a promotion piece")]
    MustPromote,
    #[error("promotion is only for a pawn on the last rank, to a queen, rook, bishop or knight")]
    CannotPromote,
    #[error("there is no castling right on that side")]
    NoCastlingRight,
    #[error("castling is blocked by a piece in the way")]
    CastlingBlocked,
    #[error("castling is not allowed while the king is in check")]
    CastlingOutOfCheck,
    #[error("castling would take the king through check on {0}")]
    CastlingThroughCheck(Square),
    #[error("castling would put the king into check")]
    CastlingIntoCheck,
    #[error("pieces are dropped only in Crazyhouse")]
    NoDrops,
    /// By a variant's own rule. The second reference keeps this type small.
    #[error("{0}")]
    Forbidden(&'static &'static str),
}

impl IllegalMove {
    pub fn is_ambiguous(self) -> bool {
        matches!(self, IllegalMove::Ambiguous(_))
    }

    /// How a message about this move begins.
    pub fn headline(self) -> &'static str {
        if self.is_ambiguous() { "ambiguous move" } else { "illegal move" }
    }
}

fn list(squares: Bitboard) -> String {
    squares.iter().map(Square::to_uci).collect::<Vec<_>>().join(" and ")
}
