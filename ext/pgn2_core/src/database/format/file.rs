//! The file as blocks, which are only ever added.
//!
//! Whatever points to a block holds its checksum, so nothing is used that the header does not vouch for. Blocks are
//! read rather than mapped, so a file that shrinks gives an error and no signal.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe;

use super::bytes::Cursor;
use crate::database::Result;
use crate::file_bytes::FileError;
use crate::pgn::input::Poll;

/// Higher levels save a few hundredths of the file, and slow the import by a quarter.
const ZSTD_LEVEL: i32 = 1;
/// The longest game that a reader takes, and room for some more.
const LARGEST_UNPACKED: u64 = 5 << 28;
const WRITE_BYTES: usize = 256 << 10;

/// Where a block lies, and the CRC-32 of its bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub offset: u64,
    pub length: u32,
    pub checksum: u32,
}

impl Extent {
    pub const BYTES: usize = 16;

    pub fn put(self, out: &mut Vec<u8>) {
        out.extend(self.offset.to_le_bytes());
        out.extend(self.length.to_le_bytes());
        out.extend(self.checksum.to_le_bytes());
    }

    #[inline]
    pub fn take(cursor: &mut Cursor) -> Option<Extent> {
        let offset = u64::from_le_bytes(cursor.array()?);
        let (length, checksum) = (u32::from_le_bytes(cursor.array()?), u32::from_le_bytes(cursor.array()?));
        Some(Extent { offset, length, checksum }).filter(|_| offset < 1 << 62)
    }

    /// Out of a table of nothing else.
    #[inline]
    pub fn nth(table: &[u8], index: usize) -> Option<Extent> {
        Extent::take(&mut Cursor(table.get(index * Extent::BYTES..)?))
    }

    pub fn end(self) -> u64 {
        self.offset + u64::from(self.length)
    }
}

pub struct Blocks {
    file: File,
    path: PathBuf,
    verifies: bool,
}

impl Blocks {
    pub fn open(path: &Path) -> Result<Blocks> {
        let failed = |source| FileError::io(path, source);
        // Opening a named pipe would wait for a writer.
        let metadata = fs::metadata(path).map_err(failed)?;
        if !metadata.is_file() && !metadata.is_dir() {
            return Err(FileError::corrupt(path, "not a regular file, which a database must be"));
        }
        Ok(Blocks { file: File::open(path).map_err(failed)?, path: path.into(), verifies: true })
    }

    #[must_use]
    pub fn unverified(self) -> Blocks {
        Blocks { verifies: false, ..self }
    }

    pub fn length(&self) -> Result<u64> {
        Ok(self.file.metadata().map_err(|source| self.failed(source))?.len())
    }

    pub fn fill(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        read_at(&self.file, offset, buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.cut_short(offset + buffer.len() as u64),
            _ => self.failed(error),
        })
    }

    pub fn read(&self, extent: Extent) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_into(extent, &mut bytes).map(|()| bytes)
    }

    /// Replaces what `bytes` holds.
    pub fn read_into(&self, extent: Extent, bytes: &mut Vec<u8>) -> Result<()> {
        if extent.length > 1 << 20 && extent.end() > self.length()? {
            return Err(self.cut_short(extent.end()));
        }
        bytes.resize(extent.length as usize, 0);
        self.fill(extent.offset, bytes)?;
        if self.matches(crc32fast::hash(bytes), extent.checksum) { Ok(()) } else { Err(self.damaged(extent)) }
    }

    /// A block that is one frame of Zstandard.
    pub fn unpack(&self, extent: Extent, decompressor: &mut Decompressor) -> Result<Vec<u8>> {
        let packed = self.read(extent)?;
        let length = zstd_safe::get_frame_content_size(&packed).ok().flatten();
        let length = length.filter(|&length| length <= LARGEST_UNPACKED);
        let bytes = length.and_then(|length| decompressor.decompress(&packed, length as usize).ok());
        bytes.ok_or_else(|| self.damaged(extent))
    }

    pub fn matches(&self, checksum: u32, expected: u32) -> bool {
        checksum == expected || !self.verifies
    }

    pub fn poll(&self, poll: Poll) -> Result<()> {
        poll().map_err(|source| self.failed(source))
    }

    pub fn refuse(&self, reason: String) -> FileError {
        FileError::corrupt(&self.path, reason)
    }

    #[cold]
    pub fn damaged(&self, extent: Extent) -> FileError {
        self.damaged_between(extent.offset, extent.end())
    }

    pub fn damaged_between(&self, start: u64, end: u64) -> FileError {
        self.refuse(format!("the database is damaged between bytes {start} and {end}"))
    }

    pub fn cut_short(&self, least: u64) -> FileError {
        self.refuse(format!("the database is cut short: it should have at least {least} bytes"))
    }

    fn failed(&self, source: io::Error) -> FileError {
        FileError::io(&self.path, source)
    }
}

#[cfg(unix)]
fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    let length = std::os::windows::fs::FileExt::seek_read(file, buffer, offset)?;
    if length == buffer.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

/// Adds blocks to the end of a file.
pub struct BlockWriter {
    /// Not a `BufWriter`, which a forked child would flush when it lets go of it.
    file: File,
    unwritten: Vec<u8>,
    end: u64,
    /// Of every block so far, those of earlier imports too.
    checksum: crc32fast::Hasher,
    compressor: Compressor<'static>,
}

impl BlockWriter {
    /// Drops whatever lies past `end`, where the blocks have this `checksum`.
    pub fn new(mut file: File, end: u64, checksum: u32) -> io::Result<BlockWriter> {
        file.set_len(end)?;
        file.seek(SeekFrom::Start(end))?;
        let (checksum, compressor) =
            (crc32fast::Hasher::new_with_initial(checksum), Compressor::new(ZSTD_LEVEL)?);
        Ok(BlockWriter { file, unwritten: Vec::new(), end, checksum, compressor })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<Extent> {
        let length = u32::try_from(bytes.len()).map_err(|_| io::ErrorKind::FileTooLarge)?;
        let extent = Extent { offset: self.end, length, checksum: crc32fast::hash(bytes) };
        self.unwritten.extend_from_slice(bytes);
        self.checksum.update(bytes);
        self.end = extent.end();
        if self.unwritten.len() >= WRITE_BYTES {
            self.flush()?;
        }
        Ok(extent)
    }

    /// See [`Blocks::unpack`].
    pub fn pack(&mut self, bytes: &[u8]) -> io::Result<Extent> {
        if bytes.len() as u64 > LARGEST_UNPACKED {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let packed = self.compressor.compress(bytes)?;
        self.write(&packed)
    }

    pub fn checksum(&self) -> u32 {
        self.checksum.clone().finalize()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.write_all(&self.unwritten)?;
        self.unwritten.clear();
        Ok(())
    }

    pub fn file(&self) -> &File {
        &self.file
    }
}
