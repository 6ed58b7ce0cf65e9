//! An accelerator for `spelling` and `resolve`: the ordinary move, read and played almost without a branch.
//!
//! Which piece moves next is unpredictable, so tables stand in for `match`. Anything unusual, and
//! anything wrong, is left to the plain code, against which this is property-tested.

use std::hint::select_unpredictable;

use chessie::{Bitboard, Move, MoveKind, PieceKind, Square};

use super::attacks::has_several;
use super::lines::{between, is_attacked};
use super::{IllegalMove, MovePattern, Mover, Position};
use crate::bits::without_lowest_bit;
use crate::cpu::Cpu;

const ANYWHERE: u8 = MovePattern::ANYWHERE;

/// For a move's first letter: who moves, from which files, and the shapes that its SAN may have.
/// A shape is a bit, numbered by twice the letters before the target, plus one for a capture.
static FIRST_LETTERS: [(Mover, u8, u8); 256] = {
    let mut table = [(Mover::Pass, 0, 0); 256];
    let mut file = 0;
    while file < 8 {
        table[b'a' as usize + file] = (Mover::Pawn, 1 << file, 0b00_1001);
        file += 1;
    }
    let pieces = [Mover::Knight, Mover::Bishop, Mover::Rook, Mover::Queen, Mover::King];
    let mut index = 0;
    while index < pieces.len() {
        table[b"NBRQK"[index] as usize] = (pieces[index], ANYWHERE, 0b11_1100);
        index += 1;
    }
    table
};

/// The files and ranks that a disambiguating letter allows. Zero stands for no letter.
static HINTS: [(u8, u8); 256] = {
    let mut table = [(0, 0); 256];
    let mut index = 0;
    while index < 8 {
        table[b'a' as usize + index] = (1 << index, ANYWHERE);
        table[b'1' as usize + index] = (ANYWHERE, 1 << index);
        index += 1;
    }
    table[0] = (ANYWHERE, ANYWHERE);
    table
};

/// Reads the low `length` bytes of `word`, none of them NUL, if they are an ordinary move in SAN.
#[inline(always)]
pub fn parse_san(word: u64, length: usize) -> Option<MovePattern> {
    let (first, second) = (word as u8, (word >> 8) as u8);
    // Read from the end: the last byte goes to the top, and what was past it drops off.
    let mut rest = word.wrapping_shl(64_u32.wrapping_sub(8 * length as u32));
    let checks = usize::from(((rest >> 56) as u8 == b'+') | ((rest >> 56) as u8 == b'#'));
    rest <<= 8 * checks;
    let (rank, file) = (((rest >> 56) as u8).wrapping_sub(b'1'), ((rest >> 48) as u8).wrapping_sub(b'a'));
    let capture = (rest >> 40) as u8 == b'x';
    let letters = length.wrapping_sub(checks + 2 + usize::from(capture));
    let (mover, files, shapes) = FIRST_LETTERS[usize::from(first)];
    let (hinted_files, ranks) = HINTS[usize::from(select_unpredictable(letters == 2, second, 0))];
    let has_shape = u32::from(shapes).wrapping_shr((letters as u32).wrapping_mul(2) | u32::from(capture)) & 1;
    if (letters > 2) | (rank | file > 7) | (has_shape == 0) | (ranks == 0) {
        return None;
    }
    let mover = select_unpredictable(capture & (first == b'b'), Mover::PawnOrBishop, mover);
    let to = Square::from_bits_unchecked(rank << 3 | file);
    Some(MovePattern { mover, files: files & hinted_files, ranks, to, promotion: None, capture })
}

const PAWN_ROWS: usize = 8;

/// The squares from which a piece reaches each target on an empty board. A row for each kind of piece is
/// followed by rows for pawns, by colour and capture, which leave out promotions. Other rows are empty.
static ORIGINS: [[u64; 64]; 16] = {
    let mut table = [[0; 64]; 16];
    let mut index = 0;
    while index < 2 * 64 {
        let (side, to) = (index / 64, Square::from_bits_unchecked(index as u8 % 64));
        let color = chessie::Color::from_bits_unchecked(side as u8);
        let mut kind = 1;
        while kind < PieceKind::COUNT {
            let piece = chessie::Piece::new(color, PieceKind::all()[kind]);
            table[kind][to.index()] = chessie::attacks_for(piece, to, Bitboard::EMPTY_BOARD).inner();
            kind += 1;
        }
        if to.bitboard().and(Bitboard::BACK_RANKS).is_empty() {
            let behind = to.bitboard().backward_by(color, 1);
            let pushes = behind.or(behind.and(Bitboard::third_rank(color)).backward_by(color, 1));
            table[PAWN_ROWS + 2 * side][to.index()] = pushes.inner();
            table[PAWN_ROWS + 2 * side + 1][to.index()] = chessie::pawn_attacks(to, color.opponent()).inner();
        }
        index += 1;
    }
    table
};

const KINDS: [PieceKind; 8] = {
    use PieceKind::*;
    [Pawn, Knight, Bishop, Rook, Queen, King, Pawn, Pawn]
};

impl Position {
    /// Makes the move that `pattern` means, and gives it. An illegal one changes nothing.
    #[inline(always)]
    pub fn play_written(&mut self, pattern: MovePattern, cpu: Cpu) -> Result<Move, IllegalMove> {
        match if cpu.accelerates() { self.play_ordinary(pattern) } else { None } {
            Some(mv) => Ok(mv),
            None => self.play_unusual(pattern),
        }
    }

    #[inline(never)]
    fn play_unusual(&mut self, pattern: MovePattern) -> Result<Move, IllegalMove> {
        self.resolve(pattern).inspect(|&mv| self.play(mv))
    }

    #[inline(always)]
    fn play_ordinary(&mut self, pattern: MovePattern) -> Option<Move> {
        let (us, occupied) = (self.turn, self.board.occupied());
        let to = Square::from_bits_unchecked(pattern.to.inner() & 63);
        let row = (pattern.mover as usize).min(7);
        let kind = KINDS[row];
        let is_pawn =
            (pattern.mover == Mover::Pawn) | (pattern.mover == Mover::PawnOrBishop) & pattern.capture;
        let pawn_row = PAWN_ROWS + 2 * us.index() + usize::from(pattern.capture);
        let reach = ORIGINS[select_unpredictable(is_pawn, pawn_row, row)][to.index()];
        let candidates = Bitboard::new(reach) & self.board.piece_parts(us, kind) & pattern.origins();
        let bits = candidates.inner();
        if (bits == 0) | has_several(Bitboard::new(without_lowest_bit(bits))) | pattern.promotion.is_some() {
            return None;
        }
        // One candidate or two, of which exactly one must have a clear way.
        let (first, last) = (candidates.lsb_unchecked(), Square::from_bits_unchecked(bits.ilog2() as u8));
        let is_clear = |from| between(to, from).is_disjoint(occupied);
        let from = select_unpredictable(is_clear(first), first, last);
        let is_sole = is_clear(from) & ((from == last) | !is_clear(last));
        let lands_as_written = (self.board.color(us.opponent()).intersects(to) == pattern.capture)
            & self.board.color(us).is_disjoint(to);
        let king = select_unpredictable(kind == PieceKind::King, to, self.king(us));
        let enemies = self.board.color(us.opponent()) & !to.bitboard();
        let is_check = is_attacked(&self.board, king, us.opponent(), enemies, occupied ^ from | to);
        if !is_sole | !lands_as_written | is_check {
            return None;
        }
        let is_double_push = is_pawn & (from.inner() ^ to.inner() == 16);
        self.shift(kind, from, to, is_double_push);
        let kinds = [MoveKind::Quiet, MoveKind::Capture, MoveKind::PawnDoublePush, MoveKind::Capture];
        Some(Move::new(from, to, kinds[usize::from(pattern.capture) + 2 * usize::from(is_double_push)]))
    }
}
