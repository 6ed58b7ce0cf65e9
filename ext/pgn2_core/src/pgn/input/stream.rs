//! A stream of bytes whose next ones can be looked at before they are taken.

use std::io::{self, ErrorKind, Read};

use super::container::Damage;

const BUFFER_BYTES: usize = 128 << 10;

pub struct Stream {
    /// `None` once it has ended.
    source: Option<Box<dyn Read>>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    position: u64,
}

/// Tapes and old transfer programs fill a block with NUL or Ctrl-Z, and editors add a line end.
fn is_padding(byte: u8) -> bool {
    matches!(byte, 0 | 0x1A) || byte.is_ascii_whitespace()
}

impl Stream {
    pub fn new(source: Box<dyn Read>) -> Stream {
        Stream { source: Some(source), buffer: Vec::new(), start: 0, end: 0, position: 0 }
    }

    /// How many bytes have been taken.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The next bytes: at least `least` of them, unless the stream ends first.
    pub fn peek(&mut self, least: usize) -> io::Result<&[u8]> {
        self.fill(least, BUFFER_BYTES)?;
        Ok(self.buffered())
    }

    /// Like [`Stream::peek`], but reads little ahead, and gives what comes before any damage.
    /// The damage shows again when the stream is read that far.
    pub fn head(&mut self, least: usize) -> io::Result<&[u8]> {
        match self.fill(least, super::HEAD_BYTES) {
            Err(error) if Damage::of(&error).is_none() => Err(error),
            _ => Ok(self.buffered()),
        }
    }

    /// Takes `length` of the bytes that have been looked at.
    pub fn consume(&mut self, length: usize) {
        self.start += length;
        self.position += length as u64;
    }

    pub fn take_bytes(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let bytes = self.peek(length)?.get(..length).ok_or(ErrorKind::UnexpectedEof)?.to_vec();
        self.consume(length);
        Ok(bytes)
    }

    pub fn skip(&mut self, mut length: u64) -> io::Result<()> {
        while length > 0 {
            let taken = length.min(self.peek(1)?.len() as u64);
            if taken == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            self.consume(taken as usize);
            length -= taken;
        }
        Ok(())
    }

    /// Passes over padding, and tells whether anything follows.
    pub fn skip_padding(&mut self) -> io::Result<bool> {
        loop {
            let bytes = self.peek(1)?;
            match bytes.iter().take_while(|&&byte| is_padding(byte)).count() {
                0 => return Ok(!bytes.is_empty()),
                padding => self.consume(padding),
            }
        }
    }

    fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn fill(&mut self, least: usize, read_bytes: usize) -> io::Result<()> {
        while let Some(source) = self.source.as_mut().filter(|_| self.end - self.start < least) {
            if self.start > 0 {
                self.buffer.copy_within(self.start..self.end, 0);
                (self.start, self.end) = (0, self.end - self.start);
            }
            let room = read_bytes.max(least.min(2 * self.end));
            if self.buffer.len() < room {
                self.buffer.resize(room, 0);
            }
            match source.read(&mut self.buffer[self.end..])? {
                0 => self.source = None,
                length => self.end += length,
            }
        }
        Ok(())
    }
}

impl Default for Stream {
    fn default() -> Stream {
        Stream::new(Box::new(io::empty()))
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = match &mut self.source {
            Some(source) if self.start == self.end => source.read(buffer)?,
            _ => self.buffered().read(buffer).inspect(|length| self.start += length)?,
        };
        self.position += length as u64;
        Ok(length)
    }
}
