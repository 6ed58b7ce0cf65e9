//! Bytes that wait for later: in memory while they are few, and then in a file.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use tempfile::SpooledTempFile;

const WRITE_BYTES: usize = 256 << 10;

/// The file has no name, so nothing is left behind however the process ends.
pub struct Scratch {
    file: BufWriter<SpooledTempFile>,
    size: u64,
}

impl Scratch {
    pub fn new(bytes_in_memory: usize) -> Scratch {
        Scratch {
            file: BufWriter::with_capacity(WRITE_BYTES, SpooledTempFile::new(bytes_in_memory)),
            size: 0,
        }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// All writing comes before any reading.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.size += bytes.len() as u64;
        self.file.write_all(bytes)
    }

    /// Puts the bytes of `range` in place of those in `out`.
    pub fn read(&mut self, range: Range<u64>, out: &mut Vec<u8>) -> io::Result<()> {
        out.resize((range.end - range.start) as usize, 0);
        self.file.seek(SeekFrom::Start(range.start))?;
        self.file.get_mut().read_exact(out)
    }
}

/// Reads ahead, for one of several readers that each go forward through a [`Scratch`].
pub struct Window {
    width: u64,
    start: u64,
    bytes: Vec<u8>,
}

impl Window {
    pub fn new(width: usize) -> Window {
        Window { width: width as u64, start: 0, bytes: Vec::new() }
    }

    /// As [`Scratch::read`].
    pub fn read(&mut self, scratch: &mut Scratch, range: Range<u64>, out: &mut Vec<u8>) -> io::Result<()> {
        if range.end - range.start > self.width {
            return scratch.read(range, out);
        }
        if range.start < self.start || range.end > self.start + self.bytes.len() as u64 {
            self.start = range.start;
            scratch.read(range.start..scratch.size.min(range.start + self.width), &mut self.bytes)?;
        }
        out.clear();
        out.extend_from_slice(
            &self.bytes[(range.start - self.start) as usize..(range.end - self.start) as usize],
        );
        Ok(())
    }
}
