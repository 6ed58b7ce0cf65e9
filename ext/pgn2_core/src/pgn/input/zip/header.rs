//! What a zip archive says of a member, before its data and again in the directory.

use std::io;

use crate::pgn::input::codec::Method;
use crate::pgn::input::stream::Stream;

pub const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
pub const DIRECTORY_HEADER: &[u8] = b"PK\x01\x02";
const LOCAL_BYTES: usize = 30;
const DIRECTORY_BYTES: usize = 46;
const ENCRYPTED: u64 = 1;
const HAS_DESCRIPTOR: u64 = 1 << 3;
const ZIP64_FIELD: u64 = 1;
/// In a size or an offset, this stands for a number in the Zip64 field.
const IN_ZIP64_FIELD: u64 = 0xFFFF_FFFF;
const UNIX_FILE_TYPE: u64 = 0o170_000;
const UNIX_SYMLINK: u64 = 0o120_000;

#[derive(Clone)]
pub struct Header {
    pub name: Vec<u8>,
    flags: u64,
    method: u64,
    pub checksum: u32,
    pub packed_size: u64,
    /// Of the local header. Only the directory gives it.
    pub offset: u64,
    pub is_link: bool,
}

/// A little-endian number of up to eight bytes.
pub fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

pub fn damaged() -> io::Error {
    io::Error::other("a member's header is damaged")
}

fn zip64_field(mut fields: &[u8]) -> Option<&[u8]> {
    loop {
        let (header, rest) = fields.split_at_checked(4)?;
        let (field, rest) = rest.split_at_checked(number(&header[2..]) as usize)?;
        if number(&header[..2]) == ZIP64_FIELD {
            return Some(field);
        }
        fields = rest;
    }
}

impl Header {
    pub fn read_local(archive: &mut Stream) -> io::Result<Header> {
        let fixed = Header::fixed_part(archive, LOCAL_HEADER, LOCAL_BYTES)?;
        Header::read_rest(archive, &fixed[6..], 0)
    }

    pub fn read_listed(directory: &mut Stream) -> io::Result<Header> {
        let fixed = Header::fixed_part(directory, DIRECTORY_HEADER, DIRECTORY_BYTES)?;
        let header = Header::read_rest(directory, &fixed[8..], number(&fixed[42..]))?;
        let comment_bytes = number(&fixed[32..34]);
        directory.skip(comment_bytes)?;
        Ok(Header { is_link: number(&fixed[40..42]) & UNIX_FILE_TYPE == UNIX_SYMLINK, ..header })
    }

    fn fixed_part(archive: &mut Stream, signature: &[u8], length: usize) -> io::Result<Vec<u8>> {
        match archive.peek(length)?.iter().zip(signature).all(|(found, wanted)| found == wanted) {
            true => archive.take_bytes(length),
            false => Err(damaged()),
        }
    }

    /// Both kinds of header have the same fields from the flags on, which is where `shared` starts.
    fn read_rest(archive: &mut Stream, shared: &[u8], offset: u64) -> io::Result<Header> {
        let name = archive.take_bytes(number(&shared[20..22]) as usize)?;
        let fields = archive.take_bytes(number(&shared[22..24]) as usize)?;
        let mut wide = zip64_field(&fields).unwrap_or_default().chunks_exact(8).map(number);
        let [_, packed_size, offset] = [number(&shared[16..20]), number(&shared[12..16]), offset]
            .map(|narrow| if narrow == IN_ZIP64_FIELD { wide.next().unwrap_or(narrow) } else { narrow });
        let (flags, method, checksum) = (number(&shared[..2]), number(&shared[2..4]), number(&shared[8..12]));
        Ok(Header { name, flags, method, checksum: checksum as u32, packed_size, offset, is_link: false })
    }

    /// Whether the checksum and the sizes follow the data, and are not in the local header.
    pub fn has_descriptor(&self) -> bool {
        self.flags & HAS_DESCRIPTOR != 0
    }

    /// How the member is compressed, if it is, or else why it cannot be read.
    pub fn method(&self) -> Result<Option<Method>, String> {
        let unknown = |name: &str| Err(format!("it is packed by {name}, which is not supported"));
        match self.method {
            _ if self.flags & ENCRYPTED != 0 => Err("it is encrypted".into()),
            0 => Ok(None),
            8 => Ok(Some(Method::Deflate)),
            12 => Ok(Some(Method::Bzip2)),
            93 => Ok(Some(Method::Zstd)),
            9 => unknown("Deflate64"),
            14 => unknown("LZMA"),
            95 => unknown("xz"),
            other => unknown(&format!("method {other}")),
        }
    }
}
