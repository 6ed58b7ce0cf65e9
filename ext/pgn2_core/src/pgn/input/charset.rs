//! Turning UTF-16, or an encoding that the caller names, into UTF-8 before it is tokenized.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};

use super::stream::Stream;
use super::utf16::Utf16;
use crate::pgn::text::BOM;

const CHUNK_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, Default)]
pub enum Charset {
    /// UTF-16 by its first bytes. Otherwise each game is UTF-8 or Windows-1252.
    #[default]
    Detect,
    Named(&'static Encoding),
    /// A single-byte encoding, by the characters of its upper half.
    Table(Vec<char>),
}

pub(super) fn utf16_of(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xFF, 0xFE, ..] | [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => None,
    }
}

impl Charset {
    pub fn named(label: &str) -> Option<Charset> {
        Encoding::for_label_no_replacement(label.as_bytes()).map(Charset::Named)
    }

    /// An archive's members need not share an encoding, so what one says of itself comes first.
    pub(super) fn for_member(&self, head: &[u8]) -> Charset {
        if head.starts_with(BOM) || utf16_of(head).is_some() { Charset::Detect } else { self.clone() }
    }

    pub(super) fn decode(self, head: &[u8], stream: Stream) -> Box<dyn Read> {
        let conversion = match (self, utf16_of(head)) {
            (Charset::Detect, None) => return Box::new(stream),
            (Charset::Detect, Some(encoding)) => return Box::new(Utf16::new(stream, encoding)),
            (Charset::Named(encoding), _) => Conversion::Decoder(encoding.new_decoder()),
            (Charset::Table(table), _) => Conversion::Table(table),
        };
        Box::new(Transcoder {
            stream: Some(stream),
            conversion,
            chunk: vec![0; CHUNK_BYTES],
            text: String::new(),
            given: 0,
        })
    }
}

enum Conversion {
    Decoder(Decoder),
    Table(Vec<char>),
}

struct Transcoder {
    /// `None` once it has ended.
    stream: Option<Stream>,
    conversion: Conversion,
    chunk: Vec<u8>,
    text: String,
    given: usize,
}

impl Read for Transcoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = self.stream.as_mut().filter(|_| self.given == self.text.len()) {
            let length = stream.read(&mut self.chunk)?;
            let chunk = &self.chunk[..length];
            self.text.clear();
            self.given = 0;
            match &mut self.conversion {
                Conversion::Decoder(decoder) => {
                    self.text.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
                    // With that much room it takes the whole chunk, and replaces what is malformed.
                    let _ = decoder.decode_to_string(chunk, &mut self.text, length == 0);
                }
                Conversion::Table(table) => self.text.extend(chunk.iter().map(|&byte| match byte {
                    0..0x80 => char::from(byte),
                    _ => table.get(usize::from(byte - 0x80)).copied().unwrap_or(char::REPLACEMENT_CHARACTER),
                })),
            }
            if length == 0 {
                self.stream = None;
            }
        }
        let length = (&self.text.as_bytes()[self.given..]).read(buffer)?;
        self.given += length;
        Ok(length)
    }
}
