//! A gzip, bzip2 or zstd file. Its parts may be cut anywhere, so together they are one text.

use std::io::{self, ErrorKind, Read};

use super::codec::{Codec, Method, Packed};
use super::container::{Container, Next};
use super::format::Format;
use super::stream::Stream;

pub struct Compressed {
    packed: Stream,
    method: Method,
    codec: Codec,
    has_ended: bool,
}

impl Packed for Stream {
    fn next_bytes(&mut self) -> io::Result<&[u8]> {
        self.peek(1)
    }

    fn advance(&mut self, length: usize) {
        self.consume(length);
    }
}

impl Compressed {
    pub fn new(packed: Stream, method: Method) -> io::Result<Compressed> {
        Ok(Compressed { packed, method, codec: Codec::new(method)?, has_ended: false })
    }

    fn has_another_part(&mut self) -> io::Result<bool> {
        if !self.packed.skip_padding()? {
            return Ok(false);
        }
        let head = self.packed.peek(4)?;
        let starts: [&[u8]; 3] = [b"\x1F\x8B", b"BZh", b"\x28\xB5\x2F"];
        if starts.iter().any(|start| start.starts_with(head)) {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        Ok(Format::of(&head[..head.len().min(4)]) == Some(Format::Compressed(self.method)))
    }
}

impl Read for Compressed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended {
            match self.codec.read(&mut self.packed, buffer)? {
                0 if self.has_another_part()? => self.codec.restart()?,
                0 => self.has_ended = true,
                length => return Ok(length),
            }
        }
        Ok(0)
    }
}

impl Container for Compressed {
    /// Its one text has been read to the end by now.
    fn next_member(&mut self) -> io::Result<Next> {
        Ok(Next::End { rest: std::mem::take(&mut self.packed), remarks: Vec::new() })
    }
}
