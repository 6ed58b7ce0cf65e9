//! The central directory at a zip archive's end, which says what the archive really holds.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::vec;

use memchr::memmem;

use super::header::{Header, number};
use crate::pgn::input::stream::Stream;

pub const END: &[u8] = b"PK\x05\x06";
pub const END_BYTES: usize = 22;
pub const ZIP64_END: &[u8] = b"PK\x06\x06";
const ZIP64_END_BYTES: usize = 56;
pub const ZIP64_LOCATOR: &[u8] = b"PK\x06\x07";
pub const ZIP64_LOCATOR_BYTES: usize = 20;
/// Room for the longest comment after the directory, and for padding.
const SEARCHED_BYTES: u64 = 256 << 10;
/// Enough for millions of members. A damaged end record may claim the whole file.
const LARGEST_DIRECTORY: u64 = 256 << 20;
/// An archive that is not a file of its own is held in memory up to this size, to see its directory first.
const LARGEST_HELD: usize = 32 << 20;

pub struct Directory {
    /// In the order of their data.
    pub members: vec::IntoIter<Header>,
    pub offset: u64,
}

/// Gives `None` if the directory is damaged, missing or out of reach.
///
/// `file` is the archive, if it is a file of its own. Some offsets leave out a split mark of `mark_bytes`.
pub fn read(archive: &mut Stream, file: Option<&File>, mark_bytes: u64) -> io::Result<Option<Directory>> {
    let Some(mut file) = file else {
        let bytes = archive.head(LARGEST_HELD + 1)?;
        return Ok((bytes.len() <= LARGEST_HELD)
            .then(|| find(&mut Cursor::new(bytes), mark_bytes))
            .flatten());
    };
    // The stream reads through the same descriptor.
    let position = file.stream_position()?;
    let directory = find(&mut file, mark_bytes);
    file.seek(SeekFrom::Start(position))?;
    Ok(directory)
}

fn read_at(archive: &mut (impl Read + Seek), offset: u64, length: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.seek(SeekFrom::Start(offset)).ok()?;
    archive.take(length).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn find(archive: &mut (impl Read + Seek), mark_bytes: u64) -> Option<Directory> {
    let start = archive.seek(SeekFrom::End(0)).ok()?.saturating_sub(SEARCHED_BYTES);
    let tail = read_at(archive, start, SEARCHED_BYTES)?;
    // The end record of an archive inside this one, or joined to it, does not fit its place.
    let (offset, size, shift) = memmem::rfind_iter(&tail, END).find_map(|at| {
        let (at, stated_offset, size) = read_end(&tail, at)?;
        let offset = (start + at as u64).checked_sub(size)?;
        let shift = offset.checked_sub(stated_offset)?;
        ((shift == 0 || shift == mark_bytes) && size <= LARGEST_DIRECTORY).then_some((offset, size, shift))
    })?;
    let mut directory = Stream::new(Box::new(Cursor::new(read_at(archive, offset, size)?)));
    let mut members = Vec::new();
    while directory.position() < size {
        let mut header = Header::read_listed(&mut directory).ok()?;
        header.offset = header.offset.checked_add(shift)?;
        members.push(header);
    }
    members.sort_by_key(|member| member.offset);
    Some(Directory { members: members.into_iter(), offset })
}

/// Where the directory ends in `tail`, and its offset and size as stated by the end record at `at`.
fn read_end(tail: &[u8], at: usize) -> Option<(usize, u64, u64)> {
    let end = tail.get(at..at + END_BYTES)?;
    let zip64 = at.checked_sub(ZIP64_END_BYTES + ZIP64_LOCATOR_BYTES);
    let (at, part, size, offset) = match zip64.map(|at| (at, &tail[at..])) {
        Some((at, end)) if end.starts_with(ZIP64_END) => (at, &end[16..20], &end[40..48], &end[48..56]),
        _ => (at, &end[4..6], &end[12..16], &end[16..20]),
    };
    // In an archive of several parts, offsets count from the start of each.
    (number(part) == 0).then_some((at, number(offset), number(size)))
}
