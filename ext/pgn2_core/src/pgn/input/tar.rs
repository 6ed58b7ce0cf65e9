//! The members of a tar archive, in the old, ustar, GNU and pax formats.
//!
//! The `tar` crate reads the headers. Its own walk borrows the archive, so it could not be kept between reads.

use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use tar::{EntryType, Header, PaxExtensions};

use super::container::{Container, Next};
use super::stream::Stream;
use crate::pgn::text::decode;

pub const BLOCK: usize = 512;
const NAME: Range<usize> = 0..100;
const MODE: Range<usize> = 100..108;
const CHECKSUM: Range<usize> = 148..156;
/// In a further block of a sparse file's map, this byte says whether yet another follows.
const MAP_GOES_ON: usize = 504;
/// A long name or a pax header is held in memory.
const LONGEST_EXTENSION: u64 = 16 << 20;

pub fn is_header(head: &[u8]) -> bool {
    let Some(block) = head.get(..BLOCK).filter(|block| starts_like_header(block)) else { return false };
    // The field counts as spaces, and some old programs added the bytes up as signed.
    let bytes = || block[..CHECKSUM.start].iter().chain(&[b' '; 8]).chain(&block[CHECKSUM.end..]);
    let sums = [bytes().map(|&byte| i64::from(byte)).sum(), bytes().map(|&byte| i64::from(byte as i8)).sum()];
    Header::from_byte_slice(block).cksum().is_ok_and(|stated| sums.contains(&i64::from(stated)))
}

/// Whether it takes more bytes than `head` to tell.
pub fn may_become_header(head: &[u8]) -> bool {
    head.len() < BLOCK
        && starts_like_header(head)
        && !head.iter().take_while(|&&byte| byte != 0).any(|&byte| byte == b'\n')
}

fn starts_like_header(head: &[u8]) -> bool {
    head.iter().take(MODE.end).skip(NAME.end).all(|byte| matches!(byte, b'0'..=b'7' | b' ' | 0))
}

pub struct Tar {
    archive: Stream,
    /// Of the current member.
    bytes_left: u64,
}

/// What the headers before a member's own say about it.
#[derive(Default)]
struct Extensions {
    name: Option<Vec<u8>>,
    size: Option<u64>,
    is_sparse: bool,
}

fn damaged_header() -> io::Error {
    io::Error::other("a member's header is damaged")
}

impl Extensions {
    fn read_pax(&mut self, records: &[u8]) {
        // A record that the crate cannot read has a line end in its value, which these three never need.
        for record in PaxExtensions::new(records).flatten() {
            match record.key_bytes() {
                b"path" | b"GNU.sparse.name" => self.name = Some(record.value_bytes().to_vec()),
                b"size" => self.size = record.value().ok().and_then(|size| size.parse().ok()),
                key => self.is_sparse |= key.starts_with(b"GNU.sparse."),
            }
        }
    }
}

impl Tar {
    pub fn new(archive: Stream) -> Tar {
        Tar { archive, bytes_left: 0 }
    }

    fn extension(&mut self, size: u64) -> io::Result<Vec<u8>> {
        if size > LONGEST_EXTENSION {
            return Err(damaged_header());
        }
        let mut bytes = self.archive.take_bytes((size as usize).next_multiple_of(BLOCK))?;
        bytes.truncate(size as usize);
        Ok(bytes)
    }

    fn skip_sparse_map(&mut self, header: &Header) -> io::Result<()> {
        let mut goes_on = header.as_gnu().is_some_and(|header| header.is_extended());
        while goes_on {
            goes_on = self.archive.take_bytes(BLOCK)?[MAP_GOES_ON] != 0;
        }
        Ok(())
    }

    fn end(&mut self, remark: Option<&str>) -> Next {
        let remarks = remark.map(String::from).into_iter().collect();
        Next::End { rest: std::mem::take(&mut self.archive), remarks }
    }
}

impl Container for Tar {
    fn next_member(&mut self) -> io::Result<Next> {
        let mut extensions = Extensions::default();
        loop {
            self.archive.skip(std::mem::take(&mut self.bytes_left))?;
            self.archive.skip(self.archive.position().wrapping_neg() % BLOCK as u64)?;
            match self.archive.peek(BLOCK)? {
                [] => return Ok(self.end(Some("the tar archive has no end mark, so it may be cut off"))),
                block if block.iter().take(BLOCK).all(|&byte| byte == 0) => return Ok(self.end(None)),
                _ => {}
            }
            let block = self.archive.take_bytes(BLOCK)?;
            let header =
                is_header(&block).then(|| Header::from_byte_slice(&block)).ok_or_else(damaged_header)?;
            let size = header.entry_size().map_err(|_| damaged_header())?;
            match header.entry_type() {
                EntryType::XHeader => extensions.read_pax(&self.extension(size)?),
                EntryType::GNULongName => {
                    extensions.name = self.extension(size)?.split(|&byte| byte == 0).next().map(Vec::from);
                }
                EntryType::GNULongLink | EntryType::XGlobalHeader => self.bytes_left = size,
                // No data follows these, whatever their size says.
                EntryType::Directory | EntryType::Fifo | EntryType::Char | EntryType::Block => {
                    extensions = Extensions::default();
                }
                kind => {
                    let name =
                        decode(extensions.name.as_deref().unwrap_or(&header.path_bytes())).into_owned();
                    if kind.is_gnu_sparse() {
                        self.skip_sparse_map(header)?;
                    }
                    self.bytes_left = extensions.size.unwrap_or(size);
                    let is_sparse = extensions.is_sparse || kind.is_gnu_sparse();
                    return Ok(match kind.is_hard_link() || kind.is_symlink() {
                        true => Next::Link(name),
                        false => {
                            Next::Member { name, obstacle: is_sparse.then(|| "it is a sparse file".into()) }
                        }
                    });
                }
            }
        }
    }
}

impl Read for Tar {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.archive.by_ref().take(self.bytes_left).read(buffer)?;
        if length == 0 && self.bytes_left > 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        self.bytes_left -= length as u64;
        Ok(length)
    }
}
