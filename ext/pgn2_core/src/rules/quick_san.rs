//! An accelerator for `spelling`: an ordinary move in SAN, read almost without a branch.
//!
//! Such a move is a prefix, a target square and perhaps a sign of check. There are few prefixes, so a table has them all.

use chessie::Square;

use super::{MovePattern, Mover};

const ANYWHERE: u8 = MovePattern::ANYWHERE;
const LONGEST_PREFIX: usize = 3;
const SLOT_BITS: u32 = 9;

/// What stands before the target, such as `N`, `ex` or `R1x`, and what it says.
#[derive(Clone, Copy)]
struct Prefix {
    /// The first is in the lowest byte.
    letters: u32,
    mover: Mover,
    files: u8,
    ranks: u8,
    capture: bool,
}

impl Prefix {
    /// A pawn's push has no letters, and takes its file from its target.
    const PUSH: Prefix = Prefix { letters: 0, mover: Mover::Pawn, files: 0, ranks: ANYWHERE, capture: false };

    const fn followed_by(self, letter: u8) -> Prefix {
        let length = 4 - self.letters.leading_zeros() / 8;
        let longer = Prefix { letters: self.letters | (letter as u32) << (8 * length), ..self };
        match letter {
            b'a'..=b'h' => Prefix { files: 1 << (letter - b'a'), ..longer },
            b'1'..=b'8' => Prefix { ranks: 1 << (letter - b'1'), ..longer },
            b'x' => Prefix { capture: true, ..longer },
            _ => Prefix { files: ANYWHERE, ..longer },
        }
    }

    const fn enter(self, table: &mut [Prefix]) {
        assert!(
            slot(self.letters) != 0 && table[slot(self.letters)].letters == 0,
            "two prefixes share a slot"
        );
        table[slot(self.letters)] = self;
    }
}

/// A perfect hash. Its factor was found by trying random ones.
#[inline(always)]
const fn slot(letters: u32) -> usize {
    (letters.wrapping_mul(0x72D4_E12B) >> (32 - SLOT_BITS)) as usize
}

static PREFIXES: [Prefix; 1 << SLOT_BITS] = {
    const HINTS: &[u8] = b"abcdefgh12345678";
    let mut table = [Prefix::PUSH; 1 << SLOT_BITS];
    let mut file = b'a';
    while file <= b'h' {
        let mover = if file == b'b' { Mover::PawnOrBishop } else { Mover::Pawn };
        Prefix { mover, ..Prefix::PUSH }.followed_by(file).followed_by(b'x').enter(&mut table);
        file += 1;
    }
    let movers = [Mover::Knight, Mover::Bishop, Mover::Rook, Mover::Queen, Mover::King];
    let mut index = 0;
    while index < movers.len() * (HINTS.len() + 1) {
        let (piece, hint) = (index % movers.len(), index / movers.len());
        let mut prefix = Prefix { mover: movers[piece], ..Prefix::PUSH }.followed_by(b"NBRQK"[piece]);
        if hint < HINTS.len() {
            prefix = prefix.followed_by(HINTS[hint]);
        }
        prefix.enter(&mut table);
        prefix.followed_by(b'x').enter(&mut table);
        index += 1;
    }
    table
};

/// Reads the low `length` bytes of `word`, none of them NUL, if they are an ordinary move in SAN.
#[inline(always)]
pub fn parse_san(word: u64, length: usize) -> Option<MovePattern> {
    let last = word.wrapping_shr((8 * length as u32).wrapping_sub(8)) as u8;
    // `#` and `+` differ in one bit.
    let prefix_length = length.wrapping_sub(2 + usize::from(last | 8 == b'+'));
    if prefix_length > LONGEST_PREFIX {
        return None;
    }
    let letters = word as u32 & ((1 << (8 * prefix_length)) - 1);
    let target = ((word >> (8 * prefix_length)) as u32).wrapping_sub(u32::from_le_bytes(*b"a1\0\0"));
    let Prefix { letters: known, mover, files, ranks, capture } = PREFIXES[slot(letters)];
    if target & 0xF8F8 != 0 || known != letters {
        return None;
    }
    let files = files | u8::from(prefix_length == 0) << (target & 7);
    let to = Square::from_bits_unchecked((target | target >> 5) as u8);
    Some(MovePattern { mover, files, ranks, to, promotion: None, capture })
}
