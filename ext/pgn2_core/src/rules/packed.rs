//! Moves in twelve bits, which are stored, and replayed without a search for the piece.
//!
//! The low six are the origin and the high six the target, with a1 as 0 and h1 as 7. Castling is the king taking its
//! rook, and the null move is 0. A promotion's target has the new piece in place of its rank: 1 for a knight to 4 for
//! a queen.

use chessie::{Bitboard, Move, MoveKind, PieceKind, Square};

use super::{CastlingSide, MoveList, PASS, Position};
use crate::cpu::Cpu;

pub const BITS: u32 = 12;
/// From h8 to h8, which no move packs to.
pub const NO_MOVE: u16 = (1 << BITS) - 1;

#[inline(always)]
pub fn pack(mv: Move) -> u16 {
    let target = match mv.promotion() {
        Some(kind) => 8 * kind.index() as u8 + mv.to().file().inner(),
        None if mv == PASS => return 0,
        None => mv.to().inner(),
    };
    u16::from(mv.from().inner()) | u16::from(target) << 6
}

#[inline(always)]
fn squares(packed: u16) -> (Square, Square) {
    (Square::from_bits_unchecked(packed as u8 & 63), Square::from_bits_unchecked((packed >> 6) as u8 & 63))
}

impl Position {
    /// The legal move, or the null move, that packs to this.
    #[inline(never)]
    pub fn unpack(&self, packed: u16) -> Option<Move> {
        let (from, to) = squares(packed);
        let found = if packed == 0 {
            Some(PASS).filter(|_| !self.in_check())
        } else if self.is_castling(from, to) {
            self.castle(CastlingSide::towards(from, to)).ok()
        } else {
            let mut moves = MoveList::new();
            self.list_moves(to.file().bitboard(), &mut moves);
            moves.into_iter().find(|&mv| pack(mv) == packed)
        };
        found.filter(|&mv| pack(mv) == packed && !(mv.is_en_passant() && self.board.has(to)))
    }

    #[inline(always)]
    fn is_castling(&self, from: Square, to: Square) -> bool {
        from == self.king(self.turn) && self.castling.intersects(to) && from.rank() == to.rank()
    }

    /// An accelerator for [`Position::unpack`] and [`Position::play`]. It trusts an ordinary move or castling to be
    /// legal, but refuses one that would leave the board unsound.
    #[inline(always)]
    fn play_packed(&mut self, packed: u16) -> Option<Move> {
        let ((from, to), us) = (squares(packed), self.turn);
        let (ours, kind) =
            (self.board.color(us), self.board.piece_at(from).map_or(PieceKind::King, |man| man.kind()));
        let is_pawn = kind == PieceKind::Pawn;
        let is_barred = (ours | self.board.kind(PieceKind::King)).intersects(to) | ours.is_disjoint(from);
        let may_promote =
            Bitboard::second_rank(us.opponent()).intersects(from) | Bitboard::BACK_RANKS.intersects(to);
        if is_barred | is_pawn & (may_promote | (self.en_passant == Some(to))) {
            let mv = match self.is_castling(from, to) {
                true => self.castle_unless(CastlingSide::towards(from, to), |_, _| false).ok()?,
                false => self.unpack(packed)?,
            };
            self.play(mv);
            return Some(mv);
        }
        let is_capture = self.board.color(us.opponent()).intersects(to);
        let is_double_push = is_pawn & (from.inner() ^ to.inner() == 16);
        self.shift(kind, from, to, is_double_push);
        let kinds = [MoveKind::Quiet, MoveKind::Capture, MoveKind::PawnDoublePush, MoveKind::Capture];
        Some(Move::new(from, to, kinds[usize::from(is_capture) + 2 * usize::from(is_double_push)]))
    }
}

/// Packed moves with no bit between them, from the lowest bit of the first byte on.
#[derive(Default)]
pub struct PackedMoves(pub Vec<u8>);

impl PackedMoves {
    #[inline(always)]
    pub fn push(&mut self, packed: u16) {
        match (self.0.len() % 3, self.0.last_mut()) {
            (2, Some(shared)) => {
                *shared |= (packed << 4) as u8;
                self.0.push((packed >> 4) as u8);
            }
            _ => self.0.extend_from_slice(&packed.to_le_bytes()),
        }
    }
}

/// A main line.
pub struct PackedLine<'a> {
    /// `None` for a diagram.
    pub start: Option<Position>,
    /// As in [`PackedMoves`].
    pub moves: &'a [u8],
}

impl PackedLine<'_> {
    #[inline(always)]
    pub fn plies(&self) -> usize {
        2 * self.moves.len() / 3
    }

    /// The move that is played at `ply`, from 0.
    #[inline(always)]
    pub fn get(&self, ply: usize) -> Option<u16> {
        let bytes = self.moves.get(3 * ply / 2..)?.first_chunk()?;
        Some(u16::from_le_bytes(*bytes) >> (ply % 2 * 4) & NO_MOVE)
    }

    /// Shows `visit` each ply, its position and the move that led there, from the start on.
    /// Gives the last position, or `None` if there is no start or a move is impossible.
    #[inline(always)]
    pub fn replay(&self, cpu: Cpu, mut visit: impl FnMut(usize, &Position, Move)) -> Option<Position> {
        cpu.run(
            #[inline(always)]
            || {
                let mut position = self.start?;
                visit(0, &position, PASS);
                for ply in 0..self.plies() {
                    let mv = position.play_packed(self.get(ply)?)?;
                    visit(ply + 1, &position, mv);
                }
                Some(position)
            },
        )
    }
}
