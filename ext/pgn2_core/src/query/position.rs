//! What a game can be asked to pass through: a position, or a balance of material.

use crate::rules::{Bitboard, Board, Color, FenError, PieceKind, Setup, Square, spelling};
use crate::variants::{AnyPosition, Extras, PositionRef, Variant, VariantSetup};

#[derive(Clone, Debug)]
pub enum PositionTest {
    Is(Box<Target>),
    Has(Material),
}

impl PositionTest {
    #[inline(always)]
    pub fn accepts(&self, position: PositionRef) -> bool {
        match self {
            PositionTest::Is(target) => target.accepts(position),
            PositionTest::Has(material) => material.accepts(&position.board),
        }
    }
}

/// A position, whatever its counters. A field that is `None` may be anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    board: Board,
    turn: Option<Color>,
    /// By the standard rules and by those of Chess960, where `K` may mean another rook.
    castling: Option<[Bitboard; 2]>,
    en_passant: Option<Option<Square>>,
    /// Only if the FEN has pockets or checks.
    extras: Option<(Variant, Extras)>,
}

impl Target {
    /// The fields that `text` leaves out may be anything.
    pub fn from_fen(text: &str) -> Result<Target, FenError> {
        Target::in_variant(text, None)
    }

    /// The variant decides how `text` is read and which set-ups are positions. By default its own form does.
    pub fn in_variant(text: &str, variant: Option<Variant>) -> Result<Target, FenError> {
        let (fields, shown) = (text.split_whitespace().count(), VariantSetup::variant_shown_by(text));
        let variant = variant.or(shown).unwrap_or_default();
        let has_ninth_rank = variant.has_pockets() && text.matches('/').count() == 8;
        let read = |chess960| -> Result<AnyPosition, FenError> {
            let setup = VariantSetup::parse(text, variant, chess960)?;
            Ok(match setup.into_position() {
                Err(_) if fields == 1 => {
                    setup.with_fields(Setup { turn: Color::Black, ..*setup }).into_position()?
                }
                outcome => outcome?,
            })
        };
        let position = read(false)?;
        Ok(Target {
            board: position.board,
            turn: (fields > 1).then_some(position.turn),
            castling: (fields > 2).then_some([position.castling, read(true)?.castling]),
            en_passant: (fields > 3).then(|| position.legal_en_passant()),
            extras: (shown.is_some() || has_ninth_rank).then(|| (variant, position.setup().extras)),
        })
    }

    pub fn men(&self) -> usize {
        self.board.occupied().population().into()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    pub fn accepts<'a>(&self, position: impl Into<PositionRef<'a>>) -> bool {
        let position = position.into();
        position.board.occupied() == self.board.occupied() && self.accepts_details(position)
    }

    #[cold]
    fn accepts_details(&self, position: PositionRef) -> bool {
        let position = position.copied();
        position.board == self.board
            && self.turn.is_none_or(|turn| turn == position.turn)
            && self.castling.is_none_or(|rooks| rooks[usize::from(position.chess960)] == position.castling)
            && self.en_passant.is_none_or(|square| square == position.legal_en_passant())
            && self.extras.is_none_or(|extras| extras == (position.variant(), position.setup().extras))
    }
}

/// The men of two sides, either of which may be White's.
#[derive(Clone, Debug)]
pub struct Material {
    sides: [[u8; PieceKind::COUNT]; 2],
    total: u8,
}

impl Material {
    /// Reads a name such as `KRPvKR`, in any case. Only in a variant may a side have other than one king.
    pub fn parse(name: &str, variant: Variant) -> Option<Material> {
        let name = name.to_ascii_uppercase();
        let (first, second) = name.split_once('V').filter(|_| name.len() <= 65)?;
        let side = |letters: &str| {
            let mut counts = [0; PieceKind::COUNT];
            for letter in letters.bytes() {
                counts[spelling::piece_kind(letter)?.index()] += 1;
            }
            (counts[PieceKind::King.index()] == 1 || !variant.is_standard()).then_some(counts)
        };
        Some(Material { sides: [side(first)?, side(second)?], total: name.len() as u8 - 1 })
    }

    /// How many men of each kind each side has.
    pub fn sides(&self) -> [[u8; PieceKind::COUNT]; 2] {
        self.sides
    }

    /// The same for White and Black on `board`.
    #[inline(always)]
    pub fn sides_on(board: &Board) -> [[u8; PieceKind::COUNT]; 2] {
        let mut sides = [[0; PieceKind::COUNT]; 2];
        for kind in PieceKind::all() {
            sides[0][kind.index()] = board.piece_parts(Color::White, kind).population();
            sides[1][kind.index()] = board.piece_parts(Color::Black, kind).population();
        }
        sides
    }

    #[inline(always)]
    fn accepts(&self, board: &Board) -> bool {
        if board.occupied().population() != self.total {
            return false;
        }
        let [white, black] = Material::sides_on(board);
        self.sides == [white, black] || self.sides == [black, white]
    }
}
