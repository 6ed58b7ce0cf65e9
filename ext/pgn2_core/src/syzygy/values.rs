//! Finds the value with a given index, among a table's compressed blocks.

use std::ops::Range;

use super::cursor::Cursor;
use super::error::Damage;
use super::symbols::Symbols;

const BLOCK_ALIGNMENT: usize = 64;

#[derive(Debug)]
pub(super) enum Values {
    Constant(u16),
    Compressed(Blocks),
}

/// The three kinds of section. A file holds the first kind for all its parts, then the second.
#[derive(Clone, Copy)]
pub(super) enum Section {
    /// For the middle of each span of indices: its block, and its offset there.
    Signposts,
    /// For each block: its number of values, less one.
    Counts,
    Data,
}

impl Section {
    pub const ALL: [Section; 3] = [Section::Signposts, Section::Counts, Section::Data];
}

#[derive(Debug)]
pub(super) struct Blocks {
    block_bits: u8,
    span_bits: u8,
    symbols: Symbols,
    sizes: [u64; 3],
    sections: [Range<usize>; 3],
}

impl Blocks {
    /// Reads the description of `size` values. Their sections are found later, by `locate`.
    pub fn read(header: &mut Cursor, size: u64) -> Result<Blocks, Damage> {
        let [block_bits, span_bits, spare_counts] = header.array()?;
        if !(1..=16).contains(&block_bits) || !(1..32).contains(&span_bits) {
            return Err("the table's block size is impossible");
        }
        let blocks = u64::from(header.u32()?);
        let sizes =
            [6 * size.div_ceil(1 << span_bits), 2 * (blocks + u64::from(spare_counts)), blocks << block_bits];
        Ok(Blocks {
            block_bits,
            span_bits,
            symbols: Symbols::read(header)?,
            sizes,
            sections: Default::default(),
        })
    }

    fn get(&self, file: &[u8], index: u64) -> Option<u16> {
        let (block, offset) = self.find(file, index)?;
        let data = &self.sections[Section::Data as usize];
        let start =
            data.start.checked_add(block.checked_mul(1 << self.block_bits)?).filter(|&at| at < data.end)?;
        // The checksum at the end of the file gives even the last block its spare bytes.
        self.symbols.value(file.get(start..start + (1 << self.block_bits) + 8)?, offset)
    }

    /// The block that holds `index`, and the offset in it, by walking from the nearest signpost.
    fn find(&self, file: &[u8], index: u64) -> Option<(usize, u32)> {
        let section = |section: Section| file.get(self.sections[section as usize].clone());
        let signposts = section(Section::Signposts)?.as_chunks().0;
        let counts = section(Section::Counts)?.as_chunks().0;
        let count = |block: usize| counts.get(block).map(|&bytes| i64::from(u16::from_le_bytes(bytes)) + 1);

        let span = 1 << self.span_bits;
        let [a, b, c, d, e, f] = *signposts.get(usize::try_from(index >> self.span_bits).ok()?)?;
        let mut block = u32::from_le_bytes([a, b, c, d]) as usize;
        let mut offset = i64::from(u16::from_le_bytes([e, f])) + (index as i64 & (span - 1)) - span / 2;
        while offset < 0 {
            block = block.checked_sub(1)?;
            offset += count(block)?;
        }
        while offset >= count(block)? {
            offset -= count(block)?;
            block += 1;
        }
        Some((block, offset as u32))
    }
}

impl Values {
    /// Takes this part's `section` to be next in the file.
    pub fn locate(&mut self, section: Section, file: &mut Cursor) -> Result<(), Damage> {
        if let Section::Data = section {
            file.align(BLOCK_ALIGNMENT)?;
        }
        if let Values::Compressed(blocks) = self {
            blocks.sections[section as usize] = file.skip(blocks.sizes[section as usize])?;
        }
        Ok(())
    }

    /// Only damage gives `None`.
    pub fn get(&self, file: &[u8], index: u64) -> Option<u16> {
        match self {
            Values::Constant(value) => Some(*value),
            Values::Compressed(blocks) => blocks.get(file, index),
        }
    }
}
