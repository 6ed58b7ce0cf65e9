//! The members of a gzip file, as one stream. Tapes and old transfer programs pad the last one.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// The current member, or `None` after the last.
pub struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Members<R> {
    pub fn new(packed: R) -> Members<R> {
        Members(Some(GzDecoder::new(packed)))
    }
}

/// Passes over NUL and Ctrl-Z, and tells whether anything follows.
fn skip_padding(packed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = packed.fill_buf()?;
        match bytes.iter().take_while(|byte| matches!(byte, 0 | 0x1A)).count() {
            0 => return Ok(!bytes.is_empty()),
            padding => packed.consume(padding),
        }
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_more = skip_padding(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}
