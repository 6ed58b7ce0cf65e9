//! Bounds-checked reading of a table's header, which is little-endian.

use std::ops::Range;

use super::error::Damage;

const CUT_SHORT: Damage = "the table is cut short, or its header is damaged";

pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Cursor<'a> {
        Cursor { bytes, offset: 0 }
    }

    /// Steps over `length` bytes, and says where they are.
    pub fn skip(&mut self, length: u64) -> Result<Range<usize>, Damage> {
        let start = self.offset;
        let end = usize::try_from(length).ok().and_then(|length| start.checked_add(length));
        self.offset = end.filter(|&end| end <= self.bytes.len()).ok_or(CUT_SHORT)?;
        Ok(start..self.offset)
    }

    pub fn align(&mut self, multiple: usize) -> Result<(), Damage> {
        self.skip((self.offset.next_multiple_of(multiple) - self.offset) as u64).map(drop)
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Damage> {
        Ok(&self.bytes[self.skip(length as u64)?])
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        self.take(N)?.try_into().map_err(|_| CUT_SHORT)
    }

    pub fn u8(&mut self) -> Result<u8, Damage> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.array().map(u32::from_le_bytes)
    }
}
