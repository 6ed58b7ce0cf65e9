//! What the index is searched by: the XXH3 hash of a board, of a pawn structure, of material or of a main line.
//!
//! Zobrist keys will not do, because anyone can work out two positions that share one.

use twox_hash::XxHash3_64;

use crate::query::Material;
use crate::rules::{Bitboard, Board, Color, PieceKind, Position, Setup, Square, packed};

/// A board with fewer men is indexed by its pawns and material, which change a third as often as it does. By then
/// few games share those, and replaying them is quick.
const FEWEST_MEN_OF_A_BOARD: u8 = 23;

const BOARD_SEED: u64 = 1;
const STRUCTURE_SEED: u64 = 2;
const MATERIAL_SEED: u64 = 3;
const LINE_SEED: u64 = 4;
const VARIANT_BOARD_SEED: u64 = 5;

#[inline(always)]
pub fn has_own_key(board: &Board) -> bool {
    board.occupied().population() >= FEWEST_MEN_OF_A_BOARD
}

#[inline(always)]
pub fn board(board: &Board) -> u64 {
    hash_of_board(board, BOARD_SEED)
}

/// For a board of any variant, with any number of men.
pub fn variant_board(board: &Board) -> u64 {
    hash_of_board(board, VARIANT_BOARD_SEED)
}

#[inline(always)]
fn hash_of_board(board: &Board, seed: u64) -> u64 {
    let mut words = [board.color(Color::White).inner().to_le_bytes(); 1 + PieceKind::COUNT];
    for kind in PieceKind::all() {
        words[1 + kind.index()] = board.kind(kind).inner().to_le_bytes();
    }
    XxHash3_64::oneshot_with_seed(seed, words.as_flattened())
}

#[inline(always)]
pub fn structure(board: &Board) -> u64 {
    let mut bytes = [0; 16 + 2 * PieceKind::COUNT];
    bytes[..8].copy_from_slice(&board.pawns(Color::White).inner().to_le_bytes());
    bytes[8..16].copy_from_slice(&board.pawns(Color::Black).inner().to_le_bytes());
    bytes[16..].copy_from_slice(Material::sides_on(board).as_flattened());
    XxHash3_64::oneshot_with_seed(STRUCTURE_SEED, &bytes)
}

/// The same whichever side is White's.
#[inline(always)]
pub fn material([one, other]: [[u8; PieceKind::COUNT]; 2]) -> u64 {
    let rank = |side: [u8; PieceKind::COUNT]| side.iter().fold(0, |rank, &men| rank << 8 | u64::from(men));
    let sides = if rank(one) <= rank(other) { [one, other] } else { [other, one] };
    XxHash3_64::oneshot_with_seed(MATERIAL_SEED, sides.as_flattened())
}

/// Of its packed moves, or in a variant of their codes.
pub fn line(moves: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(LINE_SEED, moves)
}

/// What tells apart the positions on one board. It is 0 under any other key.
///
/// From the lowest bit: 1, Black's turn, Chess960, a legal en passant capture, three bits for its file, and the
/// rooks that may castle on the first rank and on the eighth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State(pub u32);

impl State {
    pub const BITS: u32 = 23;

    #[inline(always)]
    pub fn of(position: &Position) -> State {
        let en_passant =
            position.legal_en_passant().map_or(0, |square| 1 | u32::from(square.file().inner()) << 1);
        let rooks = position.castling.inner();
        let castling = rooks as u32 & 0xFF | ((rooks >> 56) as u32) << 8;
        let (turn, chess960) = (position.turn.index() as u32, u32::from(position.chess960));
        State(1 | turn << 1 | chess960 << 2 | en_passant << 3 | castling << 7)
    }

    pub fn is_of_position(self) -> bool {
        self.0 & 1 == 1
    }

    /// How many bits a list gives to each game's next move.
    pub fn move_bits(self) -> u32 {
        if self.is_of_position() { packed::BITS } else { 0 }
    }

    pub fn turn(self) -> Color {
        if self.0 & 2 == 0 { Color::White } else { Color::Black }
    }

    /// The position, but for its counters.
    pub fn on(self, board: &Board) -> Option<Position> {
        let (turn, castling) = (self.turn(), u64::from(self.0 >> 7));
        let passed =
            Square::from_bits_unchecked((self.0 >> 4 & 7) as u8 + if turn.is_white() { 40 } else { 16 });
        let setup = Setup {
            turn,
            chess960: self.0 & 4 != 0,
            en_passant: (self.0 & 8 != 0).then_some(passed),
            castling: Bitboard::new(castling & 0xFF | castling >> 8 << 56),
            ..Setup::new(*board)
        };
        setup.into_position().ok().filter(|position| State::of(position) == self)
    }
}
