//! Which pieces are on the board, which is what names a table.

use std::fmt;

use super::{MAX_PIECES, Metric};
use crate::rules::{Board, Color, Piece, PieceKind};

/// In the order of a table's name, and of [`PieceKind::index`] from the top down.
const LETTERS: &str = "KQRBNP";

/// A count of each piece in four bits: White's in the low half, with the king highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material(u64);

impl Material {
    /// The board must hold fewer than sixteen of each piece.
    pub(super) fn of(board: &Board) -> Material {
        Material::from_pieces(board.iter().map(|(_, piece)| piece))
    }

    pub(super) fn from_pieces(pieces: impl IntoIterator<Item = Piece>) -> Material {
        Material(pieces.into_iter().map(|piece| 1 << shift(piece)).sum())
    }

    /// Reads a name such as `KRPvKR`.
    pub(super) fn from_name(name: &str) -> Option<Material> {
        let (white, black) = name.split_once('v').filter(|_| name.len() <= MAX_PIECES + 1)?;
        let mut pieces = Vec::new();
        for (color, letters) in [(Color::White, white), (Color::Black, black)] {
            if letters.rfind('K') != Some(0) {
                return None;
            }
            for letter in letters.chars() {
                pieces.push(Piece::new(color, kind_lettered(LETTERS.find(letter)?)));
            }
        }
        Some(Material::from_pieces(pieces))
    }

    pub(super) fn count(self, piece: Piece) -> usize {
        (self.0 >> shift(piece)) as usize & 15
    }

    pub(super) fn pieces(self) -> usize {
        self.counts().sum()
    }

    /// How many pieces have no twin, the kings included.
    pub(super) fn unique_pieces(self) -> usize {
        self.counts().filter(|&count| count == 1).count()
    }

    pub(super) fn pawns(self, color: Color) -> usize {
        self.count(Piece::new(color, PieceKind::Pawn))
    }

    pub(super) fn has_pawns(self) -> bool {
        self.pawns(Color::White) + self.pawns(Color::Black) > 0
    }

    pub(super) fn with_colors_swapped(self) -> Material {
        Material(self.0.rotate_left(32))
    }

    pub(super) fn is_symmetric(self) -> bool {
        self == self.with_colors_swapped()
    }

    /// The same for both colourings, and quick to find.
    pub(super) fn colorless(self) -> Material {
        self.min(self.with_colors_swapped())
    }

    pub fn file_name(self, metric: Metric) -> String {
        format!("{self}.{}", metric.extension())
    }

    fn counts(self) -> impl Iterator<Item = usize> {
        (0..16).map(move |nibble| (self.0 >> (4 * nibble)) as usize & 15)
    }

    fn side_name(self, color: Color) -> String {
        let count = |place| self.count(Piece::new(color, kind_lettered(place)));
        LETTERS.char_indices().flat_map(|(place, letter)| std::iter::repeat_n(letter, count(place))).collect()
    }
}

/// The table's name, which starts with the side that has more pieces, or else the better ones.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (white, black) = (self.side_name(Color::White), self.side_name(Color::Black));
        if (white.len(), self.0 as u32) >= (black.len(), (self.0 >> 32) as u32) {
            write!(f, "{white}v{black}")
        } else {
            write!(f, "{black}v{white}")
        }
    }
}

fn shift(piece: Piece) -> usize {
    32 * piece.color().index() + 4 * piece.kind().index()
}

fn kind_lettered(place: usize) -> PieceKind {
    PieceKind::all()[LETTERS.len() - 1 - place]
}
