//! One record of a book, and how it spells a move.

use crate::rules::{CastlingSide, Move, Position, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub key: u64,
    pub code: u16,
    pub weight: u16,
    pub learn: u32,
}

impl Record {
    pub const SIZE: usize = 16;

    pub fn from_bytes(bytes: &[u8; Record::SIZE]) -> Record {
        let bits = u128::from_be_bytes(*bytes);
        Record {
            key: (bits >> 64) as u64,
            code: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
            learn: bits as u32,
        }
    }

    pub fn to_bytes(self) -> [u8; Record::SIZE] {
        let low = u64::from(self.code) << 48 | u64::from(self.weight) << 32 | u64::from(self.learn);
        (u128::from(self.key) << 64 | u128::from(low)).to_be_bytes()
    }

    /// The format's code for `mv`. Like [`Move`], it has castling as the king taking its rook.
    pub fn code_of(mv: Move) -> u16 {
        squares_code(mv.from(), mv.to()) | mv.promotion().map_or(0, |kind| (kind.index() as u16) << 12)
    }

    /// The move as it is stored, in UCI's spelling. A header, which has the key 0, and a blank record have none.
    pub fn uci(&self) -> Option<String> {
        let [from, to] = [self.code >> 6, self.code].map(|bits| Square::from_bits_unchecked(bits as u8 & 63));
        let promotion = ["", "n", "b", "r", "q"].get(usize::from(self.code >> 12))?;
        (self.key != 0 && from != to).then(|| format!("{from}{to}{promotion}"))
    }

    /// Which of `position`'s `legal` moves this record means.
    pub(super) fn find_move(&self, position: &Position, legal: &[Move]) -> Option<Move> {
        // Some programs write castling as the king's two steps, which only Chess960 makes unclear.
        let two_steps = |mv: Move| {
            let side = CastlingSide::of(mv).filter(|_| !position.chess960)?;
            Some(squares_code(mv.from(), side.king_target(position.turn)))
        };
        legal.iter().copied().find(|&mv| Record::code_of(mv) == self.code || two_steps(mv) == Some(self.code))
    }
}

fn squares_code(from: Square, to: Square) -> u16 {
    u16::from(from.inner()) << 6 | u16::from(to.inner())
}
