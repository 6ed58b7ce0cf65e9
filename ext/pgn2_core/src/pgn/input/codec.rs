//! The decompressors, behind one interface that takes its input a slice at a time.

use std::io::{self, ErrorKind};

use zstd::stream::raw::{DParameter, InBuffer, Operation, OutBuffer};

const GZIP_WINDOW_LOG: u8 = 15;
/// `zstd --long` needs a window of up to 2 GB, which the decoder allocates only when a frame asks.
const LARGEST_ZSTD_WINDOW_LOG: u32 = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Deflate,
    Gzip,
    Bzip2,
    Zstd,
}

/// Where a codec's input comes from.
pub trait Packed {
    /// Some of the next bytes, or none at the end.
    fn next_bytes(&mut self) -> io::Result<&[u8]>;
    fn advance(&mut self, length: usize);
}

enum Decoder {
    Flate(flate2::Decompress),
    Bzip2(bzip2::Decompress),
    Zstd(zstd::stream::raw::Decoder<'static>),
}

/// Decodes one gzip member, bzip2 stream or zstd frame.
pub struct Codec {
    method: Method,
    decoder: Decoder,
    has_ended: bool,
    /// It waits its turn behind the bytes that came before it.
    failure: Option<io::Error>,
}

impl Codec {
    pub fn new(method: Method) -> io::Result<Codec> {
        let decoder = match method {
            Method::Deflate => Decoder::Flate(flate2::Decompress::new(false)),
            Method::Gzip => Decoder::Flate(flate2::Decompress::new_gzip(GZIP_WINDOW_LOG)),
            Method::Bzip2 => Decoder::Bzip2(bzip2::Decompress::new(false)),
            Method::Zstd => {
                let mut decoder = zstd::stream::raw::Decoder::new()?;
                decoder.set_parameter(DParameter::WindowLogMax(LARGEST_ZSTD_WINDOW_LOG))?;
                Decoder::Zstd(decoder)
            }
        };
        Ok(Codec { method, decoder, has_ended: false, failure: None })
    }

    /// Makes ready for another member, stream or frame.
    pub fn restart(&mut self) -> io::Result<()> {
        match self.method {
            // It goes on by itself, and keeps its window's memory.
            Method::Zstd => self.has_ended = false,
            method => *self = Codec::new(method)?,
        }
        Ok(())
    }

    /// Gives 0 at the end, and `InvalidData` for damage. `buffer` must not be empty.
    pub fn read(&mut self, packed: &mut impl Packed, buffer: &mut [u8]) -> io::Result<usize> {
        // What the decoder still holds comes first: more input may be damaged, or slow to come.
        let mut needs_input = false;
        while !self.has_ended && self.failure.is_none() {
            let input = if needs_input { packed.next_bytes()? } else { &[] };
            if needs_input && input.is_empty() {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            let (used, written, outcome) = self.decoder.decode(input, buffer);
            packed.advance(used);
            match outcome {
                Ok(has_ended) => self.has_ended = has_ended,
                Err(failure) => self.failure = Some(io::Error::new(ErrorKind::InvalidData, failure)),
            }
            if written > 0 {
                return Ok(written);
            }
            if needs_input && used == 0 && !self.has_ended {
                self.failure.get_or_insert_with(|| ErrorKind::InvalidData.into());
            }
            needs_input = true;
        }
        self.failure.take().map_or(Ok(0), Err)
    }
}

impl Decoder {
    /// The bytes used, the bytes written, and whether that was the end.
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> (usize, usize, io::Result<bool>) {
        match self {
            Decoder::Flate(decoder) => {
                let (used, written) = (decoder.total_in(), decoder.total_out());
                let status = decoder.decompress(input, output, flate2::FlushDecompress::None);
                let outcome =
                    status.map(|status| status == flate2::Status::StreamEnd).map_err(io::Error::other);
                ((decoder.total_in() - used) as usize, (decoder.total_out() - written) as usize, outcome)
            }
            Decoder::Bzip2(decoder) => {
                let (used, written) = (decoder.total_in(), decoder.total_out());
                let status = decoder.decompress(input, output);
                let outcome =
                    status.map(|status| status == bzip2::Status::StreamEnd).map_err(io::Error::other);
                ((decoder.total_in() - used) as usize, (decoder.total_out() - written) as usize, outcome)
            }
            Decoder::Zstd(decoder) => {
                let (mut input, mut output) = (InBuffer::around(input), OutBuffer::around(output));
                let outcome = decoder.run(&mut input, &mut output).map(|bytes_wanted| bytes_wanted == 0);
                (input.pos(), output.pos(), outcome)
            }
        }
    }
}
