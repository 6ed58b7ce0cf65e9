//! Where a member's packed bytes end: after a known size, or else at the descriptor that counts them.

use std::io::{self, ErrorKind};

use memchr::memmem;

use super::header::{DIRECTORY_HEADER, LOCAL_HEADER, number};
use crate::pgn::input::codec::Packed;
use crate::pgn::input::stream::Stream;

pub const DESCRIPTOR: &[u8] = b"PK\x07\x08";
/// A checksum and two sizes, which have eight bytes each in Zip64.
const DESCRIPTOR_BYTES: [usize; 2] = [12, 20];
/// The longest descriptor, and the signature after it.
const LOOKAHEAD: usize = 28;

/// The archive, as far as the end of the current member's data.
#[derive(Default)]
pub struct Data {
    pub archive: Stream,
    start: u64,
    /// The bytes up to here are known to be data.
    known: u64,
    seeks_descriptor: bool,
    descriptor_bytes: u64,
    pub checksum: u32,
}

impl Data {
    pub fn new(archive: Stream) -> Data {
        Data { archive, ..Data::default() }
    }

    /// Starts on a member. Without its size and checksum, a descriptor must give them.
    pub fn begin(&mut self, stated: Option<(u64, u32)>) {
        let size;
        (size, self.checksum) = stated.unwrap_or_default();
        self.start = self.archive.position();
        self.known = self.start.saturating_add(size);
        (self.seeks_descriptor, self.descriptor_bytes) = (stated.is_none(), 0);
    }

    /// Whether the member has no packed bytes at all.
    pub fn is_empty(&mut self) -> io::Result<bool> {
        Ok(self.archive.position() == self.start && self.next_bytes()?.is_empty())
    }

    /// Passes over the rest of the data, and any descriptor that was looked for.
    pub fn finish(&mut self) -> io::Result<()> {
        while let length @ 1.. = self.next_bytes()?.len() {
            self.advance(length);
        }
        self.archive.skip(std::mem::take(&mut self.descriptor_bytes))
    }

    fn search(&mut self) -> io::Result<()> {
        let (position, taken) = (self.archive.position(), self.archive.position() - self.start);
        let bytes = match self.archive.peek(2 * LOOKAHEAD)? {
            [] => return Err(ErrorKind::UnexpectedEof.into()),
            bytes => bytes,
        };
        let is_last = bytes.len() < 2 * LOOKAHEAD;
        let searched = if is_last { bytes.len() } else { bytes.len() - LOOKAHEAD };
        let found = memmem::find_iter(bytes, b"PK").find_map(|at| descriptor_by(bytes, at, taken, is_last));
        let mut length = searched;
        if let Some((start, end, checksum)) = found {
            (self.seeks_descriptor, self.descriptor_bytes, self.checksum) =
                (false, (end - start) as u64, checksum);
            length = start;
        }
        self.known = position + length as u64;
        Ok(())
    }
}

/// The start, end and checksum of a descriptor that starts or ends with the signature at `at`.
/// It is known by its packed size, which must be the number of bytes before it: `taken`, and those in `bytes`.
fn descriptor_by(bytes: &[u8], at: usize, taken: u64, is_last: bool) -> Option<(usize, usize, u32)> {
    let counts = |start: usize, fields: usize| {
        let size = bytes.get(fields + 4..fields + 8).map(number);
        (size == Some(u64::from((taken + start as u64) as u32)))
            .then(|| number(&bytes[fields..fields + 4]) as u32)
    };
    let starts_header = |at: usize| {
        [LOCAL_HEADER, DIRECTORY_HEADER].iter().any(|&header| bytes.get(at..at + 4) == Some(header))
    };
    if bytes[at..].starts_with(DESCRIPTOR) {
        let checksum = counts(at, at + 4)?;
        let end = DESCRIPTOR_BYTES.iter().map(|length| at + 4 + length).find(|&end| starts_header(end));
        // An archive that is cut off here has still given the whole member.
        let is_cut_off = is_last && at + LOOKAHEAD > bytes.len();
        return end.or(is_cut_off.then_some(bytes.len())).map(|end| (at, end, checksum));
    }
    // The descriptor's own signature is optional.
    let mut starts =
        DESCRIPTOR_BYTES.iter().filter_map(|&length| at.checked_sub(length)).filter(|_| starts_header(at));
    starts.find_map(|start| Some((start, at, counts(start, start)?)))
}

impl Packed for Data {
    fn next_bytes(&mut self) -> io::Result<&[u8]> {
        if self.seeks_descriptor && self.archive.position() == self.known {
            self.search()?;
        }
        let left = self.known.saturating_sub(self.archive.position());
        if left == 0 {
            return Ok(&[]);
        }
        match self.archive.peek(1)? {
            [] => Err(ErrorKind::UnexpectedEof.into()),
            bytes => Ok(&bytes[..left.min(bytes.len() as u64) as usize]),
        }
    }

    fn advance(&mut self, length: usize) {
        self.archive.consume(length);
    }
}
