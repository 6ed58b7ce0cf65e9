//! An accelerator for `resolve`: the ordinary move, found and played almost without a branch.
//!
//! Which piece moves next is unpredictable, so tables stand in for `match`. Anything unusual, and
//! anything wrong, is left to the plain code, against which this is property-tested.

use std::hint::select_unpredictable;

use chessie::{Bitboard, Move, MoveKind, PieceKind, Square};

use super::lines::{is_attacked, unblocked};
use super::{IllegalMove, MovePattern, Mover, Position};
use crate::cpu::Cpu;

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

/// For each mover, without and with a capture, and each colour: the kind of piece and its row of [`ORIGINS`].
static MOVERS: [[[(PieceKind, u8); 2]; 2]; Mover::Drop as usize + 1] = {
    let mut table = [[[(PieceKind::Pawn, 0); 2]; 2]; Mover::Drop as usize + 1];
    let mut kind = 1;
    while kind < PieceKind::COUNT {
        table[kind] = [[(PieceKind::all()[kind], kind as u8); 2]; 2];
        kind += 1;
    }
    let (pawn, row) = (PieceKind::Pawn, PAWN_ROWS as u8);
    let captures = [(pawn, row + 1), (pawn, row + 3)];
    table[Mover::Pawn as usize] = [[(pawn, row), (pawn, row + 2)], captures];
    table[Mover::PawnOrBishop as usize][1] = captures;
    table
};

impl Position {
    /// Makes the move that `pattern` means, and gives it. An illegal one changes nothing.
    #[inline(always)]
    pub fn play_written(&mut self, pattern: MovePattern, cpu: Cpu) -> Result<Move, IllegalMove> {
        if cpu.accelerates()
            && let Some(mv) = self.play_ordinary(pattern)
        {
            return Ok(mv);
        }
        // Passing the result on whole would make the ordinary move go through memory too.
        let mv = self.play_unusual(pattern)?;
        Ok(mv)
    }

    #[cold]
    #[inline(never)]
    fn play_unusual(&mut self, pattern: MovePattern) -> Result<Move, IllegalMove> {
        self.resolve(pattern).inspect(|&mv| self.play(mv))
    }

    #[inline(always)]
    fn play_ordinary(&mut self, pattern: MovePattern) -> Option<Move> {
        let (board, us, occupied) = (&self.board, self.turn, self.board.occupied());
        let to = Square::from_bits_unchecked(pattern.to.inner() & 63);
        let (kind, row) = MOVERS[pattern.mover as usize][usize::from(pattern.capture)][us.index()];
        let reach = Bitboard::new(ORIGINS[usize::from(row & 15)][to.index()]);
        let movers = unblocked(reach & board.piece_parts(us, kind) & pattern.origins(), to, occupied);
        let targets = select_unpredictable(pattern.capture, board.color(us.opponent()), !occupied);
        if movers.population() != 1 || targets.is_disjoint(to) || pattern.promotion.is_some() {
            return None;
        }
        let from = movers.lsb_unchecked();
        let king = select_unpredictable(kind == PieceKind::King, to, self.king(us));
        let enemies = board.color(us.opponent()) & !to.bitboard();
        if is_attacked(board, king, us.opponent(), enemies, occupied ^ movers | to) {
            return None;
        }
        let is_double_push = (kind == PieceKind::Pawn) & (from.inner() ^ to.inner() == 16);
        self.shift(kind, from, to, is_double_push);
        let quiet = select_unpredictable(is_double_push, MoveKind::PawnDoublePush, MoveKind::Quiet);
        Some(Move::new(from, to, select_unpredictable(pattern.capture, MoveKind::Capture, quiet)))
    }
}
