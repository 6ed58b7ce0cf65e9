//! UTF-16 that was known by its first bytes, and so may have a file of another encoding joined on to it.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding};
use memchr::{memmem, memrchr};

use super::stream::Stream;

/// The longest run without a NUL that waits for more bytes to show which encoding it is in.
const LONGEST_UNDECIDED: usize = 4 << 10;

pub struct Utf16 {
    stream: Stream,
    /// `None` once the UTF-16 has ended.
    decoder: Option<Decoder>,
    text: String,
    given: usize,
}

/// Where a tag ends in an encoding with single bytes. As UTF-16 these four are no likely pair of characters.
fn narrow_tag_end(bytes: &[u8]) -> Option<usize> {
    let ends_line = |at: &usize| matches!(bytes[at + 2..], [b'\r' | b'\n', b'\r' | b'\n' | b'[', ..]);
    memmem::find_iter(bytes, b"\"]").find(ends_line)
}

/// The length up to the last character with a NUL in it, as each ASCII character has in UTF-16.
fn surely_wide(bytes: &[u8]) -> usize {
    memrchr(0, bytes).map_or(0, |nul| (nul + 2).min(bytes.len()) / 2 * 2)
}

impl Utf16 {
    pub fn new(stream: Stream, encoding: &'static Encoding) -> Utf16 {
        Utf16 { stream, decoder: Some(encoding.new_decoder()), text: String::new(), given: 0 }
    }

    /// How many of the next bytes are UTF-16, and whether they are the last that are.
    fn measure(&mut self) -> io::Result<(usize, bool)> {
        let mut least = 2;
        loop {
            let bytes = self.stream.peek(least)?;
            match (narrow_tag_end(bytes), surely_wide(bytes)) {
                (Some(at), _) => return Ok((surely_wide(&bytes[..at]), true)),
                _ if bytes.len() < least => return Ok((bytes.len(), true)),
                (None, 0) if bytes.len() < LONGEST_UNDECIDED => least = bytes.len() + 1,
                (None, 0) => return Ok((bytes.len() / 2 * 2, false)),
                (None, length) => return Ok((length, false)),
            }
        }
    }

    fn decode_more(&mut self, mut decoder: Decoder) -> io::Result<()> {
        let (length, is_last) = self.measure()?;
        let bytes = self.stream.peek(0)?;
        self.text.clear();
        self.given = 0;
        self.text.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
        // With that much room it takes all the bytes, and replaces what is malformed.
        let _ = decoder.decode_to_string(&bytes[..length], &mut self.text, is_last);
        if is_last && length < bytes.len() {
            self.text.push_str("\n\n");
        }
        self.stream.consume(length);
        self.decoder = (!is_last).then_some(decoder);
        Ok(())
    }
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.given == self.text.len() {
            let Some(decoder) = self.decoder.take() else { return self.stream.read(buffer) };
            self.decode_more(decoder)?;
        }
        let length = (&self.text.as_bytes()[self.given..]).read(buffer)?;
        self.given += length;
        Ok(length)
    }
}
