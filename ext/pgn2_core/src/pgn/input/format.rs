//! Knowing compressed data and archives by their first bytes.

use std::io;

use super::codec::Method;
use super::stream::Stream;
use super::tar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Compressed(Method),
    Zip,
    Tar,
}

impl Format {
    /// `head` is the first [`HEAD_BYTES`](super::HEAD_BYTES) of a file, or all of a shorter one.
    pub fn of(head: &[u8]) -> Option<Format> {
        match head {
            // A tar header starts with a name, which may look like any other format.
            _ if tar::is_header(head) => Some(Format::Tar),
            [0x1F, 0x8B, ..] => Some(Format::Compressed(Method::Gzip)),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Some(Format::Compressed(Method::Zstd))
            }
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Format::Compressed(Method::Bzip2)),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => Some(Format::Zip),
            [b'P', b'K', b'0', b'0', b'P', b'K', ..] => Some(Format::Zip),
            _ => None,
        }
    }

    /// Waits for no more bytes than it needs, because a pipe may not have them yet.
    pub fn detect(stream: &mut Stream) -> io::Result<Option<Format>> {
        let mut least = 6;
        loop {
            let head = stream.head(least)?;
            if head.len() < least || !tar::may_become_header(head) {
                return Ok(Format::of(head));
            }
            least = head.len() + 1;
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Format::Compressed(Method::Gzip | Method::Deflate) => "gzip",
            Format::Compressed(Method::Bzip2) => "bzip2",
            Format::Compressed(Method::Zstd) => "zstd",
            Format::Zip => "zip",
            Format::Tar => "tar",
        }
    }
}
