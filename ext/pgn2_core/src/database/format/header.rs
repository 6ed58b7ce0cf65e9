//! The first bytes: what the file is, and where the last whole import ended. Writing them is what commits one.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::thread;
use std::time::Duration;

use super::bytes::Cursor;
use super::file::{Blocks, Extent};
use crate::database::Result;
use crate::file_bytes::FileError;
use crate::pgn::input::{self, Poll};

const SIGNATURE: &[u8; 16] = b"pgn2 database\0\x1a\n";
const VERSION: u32 = 1;
/// Enough of a file for [`is_database`].
pub const HEAD_BYTES: usize = 8 << 10;
/// A header that is read while it is being written may be half old and half new.
const ATTEMPTS: u32 = 4;
const VERIFIED_AT_ONCE: u64 = 1 << 20;

/// Whether a file that starts with `head` is a database, whole or damaged. `is_so_named` says what its name promises.
pub fn is_database(head: &[u8], is_so_named: bool) -> bool {
    let in_place = head.iter().zip(SIGNATURE).filter(|(byte, expected)| byte == expected).count();
    // No text has either of the two control characters, so a file that only talks of a pgn2 database is not one.
    let is_signed = in_place >= 12 && (13..15).any(|at| head.get(at) == Some(&SIGNATURE[at]));
    let is_binary = || head.contains(&0) && input::is_plain(&head[..head.len().min(input::HEAD_BYTES)]);
    is_signed
        || SIGNATURE.starts_with(head) && (is_so_named || !head.is_empty())
        || is_so_named && is_binary()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The last block. Anything after it is what is left of an import that did not end.
    pub directory: Extent,
    /// Of all blocks, in a row.
    pub checksum: u32,
}

impl Header {
    pub const BYTES: usize = 44;

    pub fn read(blocks: &Blocks) -> Result<Header> {
        let mut outcome = Header::read_once(blocks);
        for attempt in 1..ATTEMPTS {
            if outcome.is_err() {
                thread::sleep(Duration::from_micros(10_u64.pow(attempt)));
                outcome = Header::read_once(blocks);
            }
        }
        let header = outcome?;
        if blocks.length()? < header.end() { Err(blocks.cut_short(header.end())) } else { Ok(header) }
    }

    fn read_once(blocks: &Blocks) -> Result<Header> {
        let mut bytes = [0; Header::BYTES];
        if let Err(failure) = blocks.fill(0, &mut bytes) {
            let head = &mut bytes[..blocks.length()?.min(SIGNATURE.len() as u64) as usize];
            let is_foreign = blocks.fill(0, head).is_ok() && !SIGNATURE.starts_with(head);
            return Err(if is_foreign { foreign(blocks) } else { failure });
        }
        if !is_database(&bytes, false) {
            return Err(foreign(blocks));
        }
        let word = |at: usize| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
        let (version, is_sound) = (word(16), blocks.matches(crc32fast::hash(&bytes[..40]), word(40)));
        if version > VERSION {
            let doubt = if is_sound { "" } else { "is damaged, or " };
            return Err(blocks.refuse(format!(
                "the database {doubt}was written by a later release of pgn2, in format version {version}. \
                 This release reads version {VERSION}"
            )));
        }
        let directory = Extent::take(&mut Cursor(&bytes[20..])).filter(|_| is_sound && version == VERSION);
        let directory = directory.ok_or_else(|| blocks.damaged_between(0, Header::BYTES as u64))?;
        Ok(Header { directory, checksum: word(36) })
    }

    /// One write within one sector, which neither a kill nor a power cut can leave half done.
    pub fn write(self, mut file: &File) -> io::Result<()> {
        let mut bytes = [&SIGNATURE[..], &VERSION.to_le_bytes()].concat();
        self.directory.put(&mut bytes);
        bytes.extend(self.checksum.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        file.seek(SeekFrom::Start(0))?;
        file.write_all(&bytes)
    }

    pub fn end(self) -> u64 {
        self.directory.end()
    }

    pub fn is_whole(self, blocks: &Blocks, poll: Poll) -> Result<bool> {
        let (mut hasher, mut bytes) = (crc32fast::Hasher::new(), Vec::new());
        for offset in (Header::BYTES as u64..self.end()).step_by(VERIFIED_AT_ONCE as usize) {
            blocks.poll(poll)?;
            bytes.resize((self.end() - offset).min(VERIFIED_AT_ONCE) as usize, 0);
            blocks.fill(offset, &mut bytes)?;
            hasher.update(&bytes);
        }
        Ok(blocks.matches(hasher.finalize(), self.checksum))
    }
}

fn foreign(blocks: &Blocks) -> FileError {
    blocks.refuse("this is not a pgn2 database, or its first bytes are damaged".into())
}
