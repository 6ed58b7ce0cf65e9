//! The members of a zip archive, in the order of their data.
//!
//! The directory says which they are. Without it, as in a download that is cut off or a large archive
//! in a pipe, their local headers are followed. The `zip` crate cannot do that where a member's size
//! comes after its data, as macOS and Java write it.

mod data;
mod directory;
mod header;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};

use flate2::Crc;

use super::codec::{Codec, Packed};
use super::container::{Container, Next};
use super::stream::Stream;
use crate::pgn::text::decode;
use data::{DESCRIPTOR, Data};
use directory::{Directory, END, END_BYTES, ZIP64_END, ZIP64_LOCATOR, ZIP64_LOCATOR_BYTES};
use header::{DIRECTORY_HEADER, Header, LOCAL_HEADER, number};

/// One of these starts an archive that was written to be split, even if it then fitted in one part.
const SPLIT_MARKS: [&[u8]; 2] = [DESCRIPTOR, b"PK00"];

pub struct Zip {
    data: Data,
    /// With the members still to come, if it could be read first.
    directory: Option<Directory>,
    /// Otherwise the name and checksum of each member that was read, to look for in the directory afterwards.
    unconfirmed: Vec<(Vec<u8>, u32)>,
    member: Option<Member>,
}

struct Member {
    name: Vec<u8>,
    /// `None` for a stored member.
    codec: Option<Codec>,
    crc: Crc,
}

impl Zip {
    /// `file` is what `archive` reads, if it is a whole file.
    pub fn new(mut archive: Stream, file: Option<&File>) -> io::Result<Zip> {
        let head = archive.head(4)?;
        let mark_bytes = SPLIT_MARKS.iter().find(|mark| head.starts_with(mark)).map_or(0, |mark| mark.len());
        let directory = directory::read(&mut archive, file, mark_bytes as u64)?;
        archive.consume(mark_bytes);
        Ok(Zip { data: Data::new(archive), directory, unconfirmed: Vec::new(), member: None })
    }

    /// Moves to the data of a member that the directory lists. What lies before it has been deleted.
    fn open_listed(&mut self, header: Header) -> io::Result<Next> {
        let archive = &mut self.data.archive;
        let gap = header.offset.checked_sub(archive.position());
        archive.skip(gap.unwrap_or(0))?;
        if gap.is_none() || !archive.peek(4)?.starts_with(LOCAL_HEADER) {
            let obstacle = Some("its header is damaged".into());
            return Ok(Next::Member { name: decode(&header.name).into_owned(), obstacle });
        }
        Header::read_local(archive)?;
        self.data.begin(Some((header.packed_size, header.checksum)));
        self.open(header)
    }

    fn open_unlisted(&mut self) -> io::Result<Next> {
        self.data.finish()?;
        let head = self.data.archive.peek(4)?;
        if [DIRECTORY_HEADER, ZIP64_END, END].iter().any(|signature| head.starts_with(signature)) {
            return self.end();
        }
        let header = Header::read_local(&mut self.data.archive)?;
        self.data.begin((!header.has_descriptor()).then_some((header.packed_size, header.checksum)));
        self.open(header)
    }

    fn open(&mut self, header: Header) -> io::Result<Next> {
        let name = decode(&header.name).into_owned();
        let method = match header.method() {
            _ if header.is_link => return Ok(Next::Link(name)),
            Ok(method) => method,
            Err(obstacle) => return Ok(Next::Member { name, obstacle: Some(obstacle) }),
        };
        let codec = method.map(Codec::new).transpose()?;
        self.member = Some(Member { name: header.name, codec, crc: Crc::new() });
        Ok(Next::Member { name, obstacle: None })
    }

    /// Reads from the start of the directory to the end of the archive.
    fn end(&mut self) -> io::Result<Next> {
        let archive = &mut self.data.archive;
        let mut listed = HashSet::new();
        loop {
            let head = archive.peek(END_BYTES)?;
            let length = match head.get(..END_BYTES).ok_or(io::ErrorKind::UnexpectedEof)? {
                end if end.starts_with(END) => break,
                end if end.starts_with(ZIP64_END) => number(&end[4..12]).saturating_add(12),
                locator if locator.starts_with(ZIP64_LOCATOR) => ZIP64_LOCATOR_BYTES as u64,
                _ => {
                    let header = Header::read_listed(archive)?;
                    listed.extend(self.directory.is_none().then_some((header.name, header.checksum)));
                    0
                }
            };
            archive.skip(length)?;
        }
        let comment_bytes = number(&archive.take_bytes(END_BYTES)?[20..]) as usize;
        let comment_bytes = archive.peek(comment_bytes)?.len().min(comment_bytes);
        archive.consume(comment_bytes);
        let deleted = self.unconfirmed.iter().filter(|member| !listed.contains(member));
        let remarks = deleted.map(|(name, _)| {
            format!("{:?} was read, but the zip's directory shows that it had been deleted", decode(name))
        });
        Ok(Next::End { remarks: remarks.collect(), rest: std::mem::take(archive) })
    }
}

impl Container for Zip {
    fn next_member(&mut self) -> io::Result<Next> {
        self.member = None;
        let Some(directory) = &mut self.directory else { return self.open_unlisted() };
        if let Some(header) = directory.members.next() {
            return self.open_listed(header);
        }
        let gap = directory.offset.checked_sub(self.data.archive.position()).ok_or_else(header::damaged)?;
        self.data.archive.skip(gap)?;
        self.end()
    }

    fn outlives_damage(&self) -> bool {
        true
    }
}

/// Adds the member's name to what its decompressor found wrong. Other errors come from further out.
fn name_member(error: io::Error, name: &str) -> io::Error {
    match error.kind() {
        io::ErrorKind::InvalidData => io::Error::other(format!("{name:?} is damaged: {error}")),
        _ => error,
    }
}

impl Read for Zip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(member) = &mut self.member else { return Ok(0) };
        let length = match &mut member.codec {
            // Some programs write no data at all for an empty member.
            Some(_) if self.data.is_empty()? => Ok(0),
            Some(codec) => codec.read(&mut self.data, buffer),
            None => self.data.next_bytes()?.read(buffer).inspect(|&length| self.data.advance(length)),
        };
        let name = decode(&member.name);
        let length = length.map_err(|error| name_member(error, &name))?;
        member.crc.update(&buffer[..length]);
        if length == 0 {
            self.data.finish()?;
            if member.crc.sum() != self.data.checksum {
                return Err(io::Error::other(format!("{name:?} fails its checksum")));
            }
            let read =
                self.member.take().filter(|member| self.directory.is_none() && member.crc.amount() > 0);
            self.unconfirmed.extend(read.map(|member| (member.name, self.data.checksum)));
        }
        Ok(length)
    }
}
