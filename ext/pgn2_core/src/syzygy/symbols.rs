//! A table's compression: a canonical Huffman code over symbols that each stand for a value or for
//! a pair of other symbols.

use super::cursor::Cursor;
use super::error::Damage;

const BAD_CODE: Damage = "the table's Huffman code is damaged";
const BAD_PAIRS: Damage = "the table's dictionary is damaged";

/// In place of a second symbol, this marks the first as a value.
const LEAF: u16 = 0xFFF;
/// What is left of 64 bits read at a byte boundary, wherever in the byte a code starts.
const LONGEST_CODE: u8 = 57;
/// No block holds more values, so no symbol does.
const MOST_VALUES: u32 = 1 << 16;
/// This many leading bits are looked up at once, to spare most of the search for a code's length.
const PREFIX_BITS: u32 = 10;

/// The codes of one length. Longer codes are numerically lower.
#[derive(Clone, Copy, Debug)]
struct Level {
    /// The lowest code, in the top bits.
    floor: u64,
    first_symbol: u16,
    bits: u8,
}

#[derive(Debug)]
pub(super) struct Symbols {
    levels: Vec<Level>,
    /// For each prefix, the first level that can hold a code that starts so.
    first_levels: Box<[u8; 1 << PREFIX_BITS]>,
    pairs: Vec<[u16; 2]>,
    /// How many values each symbol stands for.
    lengths: Vec<u32>,
}

impl Symbols {
    pub fn read(header: &mut Cursor) -> Result<Symbols, Damage> {
        let levels = read_levels(header)?;
        let first_levels = Box::new(std::array::from_fn(|prefix| {
            let highest = (prefix as u64) << (64 - PREFIX_BITS) | u64::MAX >> PREFIX_BITS;
            levels.iter().take_while(|level| level.floor > highest).count() as u8
        }));
        let count = usize::from(header.u16()?);
        let unpack = |&[a, b, c]: &[u8; 3]| {
            [u16::from_le_bytes([a, b]) & 0xFFF, u16::from_le_bytes([b, c]) >> 4] // Twelve bits each.
        };
        let pairs: Vec<_> = header.take(3 * count)?.as_chunks().0.iter().map(unpack).collect();
        header.skip(count as u64 & 1)?;
        let lengths = expanded_lengths(&pairs).ok_or(BAD_PAIRS)?;
        Ok(Symbols { levels, first_levels, pairs, lengths })
    }

    /// The value at `offset` in `block`, which has eight spare bytes at its end.
    pub fn value(&self, block: &[u8], mut offset: u32) -> Option<u16> {
        let mut bit = 0;
        let mut symbol = loop {
            let code = u64::from_be_bytes(*block.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let first = usize::from(self.first_levels[(code >> (64 - PREFIX_BITS)) as usize]);
            let level = self.levels.get(first..)?.iter().find(|level| level.floor <= code)?;
            let symbol =
                usize::from(level.first_symbol) + ((code - level.floor) >> (64 - level.bits)) as usize;
            match offset.checked_sub(*self.lengths.get(symbol)?) {
                Some(rest) => offset = rest,
                None => break symbol,
            }
            bit += usize::from(level.bits);
        };
        // `expanded_lengths` has shown that every pair names real symbols, and that none loops.
        loop {
            let [left, right] = self.pairs[symbol];
            if right == LEAF {
                return Some(left);
            }
            (symbol, offset) = match offset.checked_sub(self.lengths[usize::from(left)]) {
                Some(rest) => (usize::from(right), rest),
                None => (usize::from(left), offset),
            };
        }
    }
}

fn read_levels(header: &mut Cursor) -> Result<Vec<Level>, Damage> {
    let [longest, shortest] = header.array()?;
    if shortest == 0 || shortest > longest || longest > LONGEST_CODE {
        return Err(BAD_CODE);
    }
    let level = |bits| Ok(Level { floor: 0, first_symbol: header.u16()?, bits });
    let mut levels = (shortest..=longest).map(level).collect::<Result<Vec<_>, Damage>>()?;
    let mut lowest_code = 0;
    for longer in (1..levels.len()).rev() {
        let codes =
            levels[longer - 1].first_symbol.checked_sub(levels[longer].first_symbol).ok_or(BAD_CODE)?;
        let level = &mut levels[longer - 1];
        lowest_code = (lowest_code + u64::from(codes)) / 2;
        level.floor = lowest_code.checked_mul(1 << (64 - level.bits)).ok_or(BAD_CODE)?;
    }
    Ok(levels)
}

/// `None` if a symbol names one that is not there, contains itself, or is too long.
fn expanded_lengths(pairs: &[[u16; 2]]) -> Option<Vec<u32>> {
    let mut lengths: Vec<u32> = pairs.iter().map(|pair| u32::from(pair[1] == LEAF)).collect();
    let mut path = Vec::new();
    for root in 0..pairs.len() {
        if lengths[root] == 0 {
            path.push(root);
        }
        while let Some(&symbol) = path.last() {
            let [left, right] = pairs[symbol].map(usize::from);
            match (*lengths.get(left)?, *lengths.get(right)?) {
                _ if path.len() > pairs.len() => return None,
                (0, _) => path.push(left),
                (_, 0) => path.push(right),
                (first, second) => {
                    lengths[symbol] = Some(first + second).filter(|&length| length <= MOST_VALUES)?;
                    path.pop();
                }
            }
        }
    }
    Some(lengths)
}
