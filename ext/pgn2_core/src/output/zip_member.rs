//! A zip archive that is no more than one compressed file, and so can be written anew with nothing lost.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Take};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::unfit;

/// The record that ends an archive, when no comment follows it.
const END_BYTES: usize = 22;
const END_SIGNATURE: &[u8] = b"PK\x05\x06";

pub struct ZipMember {
    pub name: String,
    data: Take<File>,
    is_deflated: bool,
    crc: u32,
}

impl ZipMember {
    pub fn only(mut file: File) -> io::Result<ZipMember> {
        let damaged = |error| unfit(format!("it is damaged, or is not a zip archive ({error})"));
        let mut archive = ZipArchive::new(&file).map_err(damaged)?;
        let more = || unfit("the archive is not just one file");
        if archive.len() != 1 || archive.has_duplicate_names() {
            return Err(more());
        }
        let member = archive.by_index_raw(0).map_err(damaged)?;
        let is_deflated = member.compression() == CompressionMethod::Deflated;
        if member.encrypted() || !(is_deflated || member.compression() == CompressionMethod::Stored) {
            return Err(unfit("the archive is encrypted, or packed by another method than deflate"));
        }
        let is_alone = member.is_file() && member.header_start() == 0 && member.comment().is_empty();
        let start = member.data_start().filter(|_| is_alone).ok_or_else(more)?;
        let (name, size, crc) = (member.name()?.into_owned(), member.compressed_size(), member.crc32());
        drop(member);
        let mut end = [0; END_BYTES];
        file.seek(SeekFrom::End(-(END_BYTES as i64)))?;
        file.read_exact(&mut end)?;
        if !end.starts_with(END_SIGNATURE) {
            return Err(more());
        }
        file.seek(SeekFrom::Start(start))?;
        Ok(ZipMember { name, data: file.take(size), is_deflated, crc })
    }

    /// The crate's own reader borrows the archive, and so could not be given to a PGN reader.
    pub(super) fn contents(self) -> Box<dyn Read> {
        let contents: Box<dyn Read> =
            if self.is_deflated { Box::new(DeflateDecoder::new(self.data)) } else { Box::new(self.data) };
        Box::new(Checked { contents: CrcReader::new(contents), crc: self.crc })
    }
}

struct Checked {
    contents: CrcReader<Box<dyn Read>>,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.contents.read(buffer)? {
            0 if !buffer.is_empty() && self.contents.crc().sum() != self.crc => Err(unfit("wrong checksum")),
            length => Ok(length),
        }
    }
}
