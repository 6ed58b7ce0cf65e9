//! Whether a file may be replaced with the games that are read from it.

use std::io;

use super::{Input, Piece};

const BUFFER_BYTES: usize = 64 << 10;

impl Input {
    /// Whether it is an archive, or holds bytes that reading passes over. Compressed text is read to its end.
    pub fn holds_more_than_text(mut self) -> io::Result<bool> {
        let mut buffer = vec![0; BUFFER_BYTES];
        loop {
            match self.read(&mut buffer)? {
                _ if self.walk.has_archive => return Ok(true),
                Piece::Notice(_) => return Ok(true),
                _ if self.walk.has_ended() && self.walk.pieces.is_empty() => return Ok(false),
                _ => {}
            }
        }
    }
}
