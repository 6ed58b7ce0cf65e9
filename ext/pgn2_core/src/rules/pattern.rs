//! What a written move says, before a position gives it a meaning.

use chessie::{Bitboard, Color, File, PieceKind, Rank, Square};

use super::CastlingSide;
use crate::bits::without_lowest_bit;

/// What the text says about the moving piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mover {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    /// A lower-case `b`: the b-pawn if that is legal, otherwise a bishop.
    PawnOrBishop,
    /// Whatever stands on the origin, as in UCI.
    Any,
    ShortCastle,
    LongCastle,
    Pass,
    /// A piece from a pocket, which the pattern has as its `promotion`.
    Drop,
}

impl From<PieceKind> for Mover {
    #[inline(always)]
    fn from(kind: PieceKind) -> Mover {
        [Mover::Pawn, Mover::Knight, Mover::Bishop, Mover::Rook, Mover::Queen, Mover::King][kind.index()]
    }
}

impl Mover {
    /// The piece that the text names outright.
    #[inline(always)]
    pub fn kind(self) -> Option<PieceKind> {
        PieceKind::all().get(self as usize).copied()
    }

    pub fn castling_side(self) -> Option<CastlingSide> {
        match self {
            Mover::ShortCastle => Some(CastlingSide::Short),
            Mover::LongCastle => Some(CastlingSide::Long),
            _ => None,
        }
    }
}

/// A move as written in SAN, long algebraic or UCI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovePattern {
    pub mover: Mover,
    /// The files that the piece may come from, a bit each. A hint narrows them to one.
    pub files: u8,
    /// Likewise the ranks.
    pub ranks: u8,
    /// Meaningless for castling and a pass.
    pub to: Square,
    pub promotion: Option<PieceKind>,
    /// The text claims a capture. Its absence claims nothing.
    pub capture: bool,
}

/// The squares of each set of ranks.
static ON_RANKS: [u64; 256] = {
    let mut table = [0; 256];
    let mut ranks = 1_usize;
    while ranks < 256 {
        table[ranks] =
            table[without_lowest_bit(ranks as u64) as usize] | 0xFF << (8 * ranks.trailing_zeros());
        ranks += 1;
    }
    table
};

impl MovePattern {
    /// The origin, if the text gives all of it.
    pub fn origin(self) -> Option<Square> {
        let only = |bits: u8| bits.is_power_of_two().then(|| bits.trailing_zeros() as u8);
        Some(Square::new(File::new_unchecked(only(self.files)?), Rank::new_unchecked(only(self.ranks)?)))
    }

    /// Where the piece lands if `color` plays this. In castling that is the king, and a pass has none.
    pub fn destination(self, color: Color) -> Option<Square> {
        let castled = self.mover.castling_side().map(|side| side.king_target(color));
        (self.mover != Mover::Pass).then_some(castled.unwrap_or(self.to))
    }

    /// The value of `files` or `ranks` when the text gives no hint.
    pub const ANYWHERE: u8 = 0xFF;

    pub const fn new(mover: Mover, to: Square) -> MovePattern {
        MovePattern {
            mover,
            files: Self::ANYWHERE,
            ranks: Self::ANYWHERE,
            to,
            promotion: None,
            capture: false,
        }
    }

    pub fn drop(kind: PieceKind, to: Square) -> MovePattern {
        MovePattern { promotion: Some(kind), ..MovePattern::new(Mover::Drop, to) }
    }

    /// The move that UCI would write with these squares.
    pub fn between(from: Square, to: Square, promotion: Option<PieceKind>) -> MovePattern {
        let (files, ranks) = (1 << from.file().inner(), 1 << from.rank().inner());
        MovePattern { files, ranks, promotion, ..MovePattern::new(Mover::Any, to) }
    }

    /// The squares that the hints allow the piece to come from.
    #[inline(always)]
    pub fn origins(&self) -> Bitboard {
        let on_files = u64::from(self.files) * Bitboard::FILE_A.inner();
        Bitboard::new(on_files & ON_RANKS[usize::from(self.ranks)])
    }
}
