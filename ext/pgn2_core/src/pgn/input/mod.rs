//! From any container and encoding to the bytes that the tokenizer reads.
//!
//! `walk` goes through the containers, which may lie inside each other, and finds the texts. An [`Input`]
//! hands those out in turn, with what went wrong or was passed over on the way.

mod charset;
mod codec;
mod compressed;
mod container;
mod content;
mod extras;
mod format;
mod stream;
mod tar;
mod utf16;
mod walk;
mod zip;

use std::fs::File;
use std::io::{self, Read};

pub use charset::Charset;
pub use container::Poll;
use container::{Marked, SourceFailure};
pub use content::Content;
use format::Format;
use stream::Stream;
use walk::Walk;

/// Enough of a file to tell what it is.
pub const HEAD_BYTES: usize = tar::BLOCK;
const BLANK_LINE: [u8; 2] = *b"\n\n";

/// Whether a file that starts with `head` is read as it lies, so that its offsets are the games' own.
pub fn is_plain(head: &[u8]) -> bool {
    Format::of(head).is_none() && charset::utf16_of(head).is_none()
}

/// What an input has next.
#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    /// This many bytes of text, now in the buffer.
    Text(usize),
    /// Something was passed over that may matter.
    Notice(String),
    /// The text so far breaks off, or a whole member is lost. Other members may follow.
    Damage(String),
    /// No game goes on past here. Other members may follow.
    EndOfMember,
    End,
}

pub struct Input {
    walk: Walk,
    text: Option<Box<dyn Read>>,
    last_bytes: [u8; 2],
    /// Members are set apart, so that their text, joined, is a file of the same games.
    owes_blank_line: bool,
}

/// Text that needs no unpacking or decoding.
impl<R: Read + 'static> From<Box<R>> for Input {
    fn from(text: Box<R>) -> Input {
        Input { walk: Walk::new(None), text: Some(text), last_bytes: BLANK_LINE, owes_blank_line: false }
    }
}

impl Input {
    /// Unpacks and decodes `source`, which it knows by its first bytes. Nothing is read yet.
    pub fn new(source: Box<dyn Read>, charset: Charset) -> Input {
        let mut walk = Walk::new(Some(Stream::new(Box::new(Marked(source)))));
        walk.charset = charset;
        Input { walk, text: None, last_bytes: BLANK_LINE, owes_blank_line: false }
    }

    /// Lets a zip archive's directory be read first. The source must read all of `file`, or of a clone of it.
    #[must_use]
    pub fn with_file(mut self, file: Option<File>) -> Input {
        self.walk.file = file;
        self
    }

    /// A few bytes of the source can unpack to gigabytes, so a caller that must stay awake polls here too.
    #[must_use]
    pub fn with_poll(mut self, poll: Poll) -> Input {
        self.walk.poll = poll;
        self
    }

    #[must_use]
    pub fn with_content(mut self, content: Content) -> Input {
        self.walk.content = content;
        self
    }

    /// `buffer` must have room for two bytes. Only a failure of the source itself is an error.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<Piece> {
        let piece = self.next_piece(buffer).map_err(|error| match error.downcast() {
            Ok(SourceFailure(error)) | Err(error) => error,
        })?;
        if let Piece::Text(length) = piece {
            for &byte in &buffer[length.saturating_sub(2)..length] {
                self.last_bytes = [self.last_bytes[1], byte];
            }
        }
        Ok(piece)
    }

    fn next_piece(&mut self, buffer: &mut [u8]) -> io::Result<Piece> {
        loop {
            if std::mem::take(&mut self.owes_blank_line) {
                buffer[..2].copy_from_slice(&BLANK_LINE);
                return Ok(Piece::Text(2));
            }
            if let Some(piece) = self.walk.pieces.pop_front() {
                return Ok(piece);
            }
            match self.text.as_mut().map(|text| text.read(buffer)) {
                None if self.walk.has_ended() => return Ok(Piece::End),
                None => self.open_next_text()?,
                Some(Ok(0)) => {
                    self.open_next_text()?;
                    if self.text.is_some() || !self.walk.pieces.is_empty() {
                        self.walk.pieces.push_front(Piece::EndOfMember);
                    }
                }
                Some(Ok(length)) => return Ok(Piece::Text(length)),
                Some(Err(error)) => {
                    self.text = None;
                    self.walk.fail(error)?;
                }
            }
        }
    }

    fn open_next_text(&mut self) -> io::Result<()> {
        self.text = None;
        self.text = self.walk.next_text()?;
        self.owes_blank_line = self.text.is_some() && self.last_bytes != BLANK_LINE;
        Ok(())
    }
}
