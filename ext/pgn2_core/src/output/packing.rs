//! The ways to compress a file, and reading one back as strictly as other programs would.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use bzip2::read::MultiBzDecoder;
use bzip2::write::BzEncoder;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::{SimpleFileOptions, StreamWriter};

use super::{Encode, Encoder, Sink, ZipMember, unfit};
use crate::pgn::input::{self, Poll};

/// As `zstd --long=31` needs.
const LARGEST_ZSTD_WINDOW_LOG: u32 = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Gzip,
    Zstd,
    Bzip2,
    Zip,
}

impl Packing {
    pub const EXTENSIONS: [(&str, Packing); 4] =
        [("gz", Packing::Gzip), ("zst", Packing::Zstd), ("bz2", Packing::Bzip2), ("zip", Packing::Zip)];

    pub fn named(extension: &str) -> Option<Packing> {
        Packing::EXTENSIONS.iter().find(|(known, _)| *known == extension).map(|&(_, packing)| packing)
    }

    /// At the level that the format's own program has by default, and with no time in it.
    /// Only a zip archive has a `member`.
    pub fn encoder(self, member: &str) -> io::Result<Encoder> {
        Encoder::new(|sink| {
            Ok(match self {
                Packing::Gzip => Box::new(GzEncoder::new(sink, flate2::Compression::default())),
                Packing::Bzip2 => Box::new(BzEncoder::new(sink, bzip2::Compression::best())),
                Packing::Zstd => {
                    let mut encoder = zstd::Encoder::new(sink, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                    encoder.include_checksum(true)?;
                    Box::new(encoder)
                }
                Packing::Zip => {
                    let mut archive = ZipWriter::new_stream(sink);
                    // Room for a size over 4 GB must be made before the size is known.
                    archive.start_file(member, SimpleFileOptions::DEFAULT.large_file(true))?;
                    Box::new(archive)
                }
            })
        })
    }
}

impl Encode for GzEncoder<Sink> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        GzEncoder::finish(*self).map(drop)
    }
}

impl Encode for BzEncoder<Sink> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        BzEncoder::finish(*self).map(drop)
    }
}

impl Encode for zstd::Encoder<'static, Sink> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        zstd::Encoder::finish(*self).map(drop)
    }
}

impl Encode for ZipWriter<StreamWriter<Sink>> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(ZipWriter::finish(*self).map(drop)?)
    }
}

/// The contents of a file, which must be packed in just this way from end to end.
///
/// If `is_text`, they must also be what UTF-8 can follow: neither UTF-16, nor packed once more.
pub fn unpack(path: &Path, packing: Option<Packing>, is_text: bool, poll: Poll) -> io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    let contents: Box<dyn Read> = match packing {
        None => Box::new(file),
        Some(Packing::Gzip) => Box::new(MultiGzDecoder::new(file)),
        Some(Packing::Bzip2) => Box::new(MultiBzDecoder::new(file)),
        Some(Packing::Zip) => ZipMember::only(file)?.contents(),
        Some(Packing::Zstd) => {
            let mut decoder = zstd::Decoder::new(file)?;
            decoder.window_log_max(LARGEST_ZSTD_WINDOW_LOG)?;
            Box::new(decoder)
        }
    };
    let mut contents = Unpacked { contents, poll };
    let mut head = Vec::new();
    contents.by_ref().take(input::HEAD_BYTES as u64).read_to_end(&mut head)?;
    if is_text && !input::is_plain(&head) {
        let is_utf16 = matches!(head[..], [0 | 0xFE | 0xFF, ..] | [_, 0, ..]);
        return Err(unfit(match is_utf16 {
            true => "it is in UTF-16, which UTF-8 cannot follow",
            false => "it is packed in a way that its name does not say",
        }));
    }
    Ok(Box::new(Cursor::new(head).chain(contents)))
}

struct Unpacked {
    contents: Box<dyn Read>,
    poll: Poll,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.poll)()?;
        self.contents.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => unfit(format!("it is damaged, or is not packed as its name says ({error})")),
        })
    }
}
