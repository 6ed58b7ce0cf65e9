//! The PGN files of a zip archive, as one stream.
//!
//! The `zip` crate has to seek when a member's size follows its data, as macOS and Java write it.
//! Reading the local headers here works on a pipe too.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::{Crc, Decompress, FlushDecompress, Status};

use crate::pgn::text::BOM;

const LOCAL_HEADER: [u8; 4] = *b"PK\x03\x04";
const DESCRIPTOR: [u8; 4] = *b"PK\x07\x08";
const ENCRYPTED: u64 = 1;
const SIZE_FOLLOWS: u64 = 1 << 3;
const STORED: u64 = 0;
const DEFLATED: u64 = 8;
const ZIP64_FIELD: u64 = 1;
/// Enough of a member to see if it starts with a tag.
const HEAD_BYTES: u64 = 64;

pub struct Members<R> {
    archive: R,
    member: Option<Member>,
    /// Bytes to give before any more of the member.
    queued: Vec<u8>,
    last_bytes: [u8; 2],
    found_pgn: bool,
    skipped_any: bool,
    ended: bool,
}

struct Member {
    name: String,
    /// `None` for a stored member.
    inflater: Option<Decompress>,
    stored_bytes_left: u64,
    /// `None` when it follows the data.
    checksum: Option<u64>,
    is_zip64: bool,
    crc: Crc,
    ended: bool,
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn read_bytes(archive: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    archive.read_exact(&mut bytes).map(|()| bytes)
}

fn zip64_field(mut fields: &[u8]) -> Option<&[u8]> {
    loop {
        let (header, rest) = fields.split_at_checked(4)?;
        let (field, rest) = rest.split_at_checked(number(&header[2..]) as usize)?;
        if number(&header[..2]) == ZIP64_FIELD {
            return Some(field);
        }
        fields = rest;
    }
}

impl Member {
    /// The next member, or `None` at the archive's directory.
    fn open(archive: &mut impl BufRead) -> io::Result<Option<Member>> {
        match read_bytes(archive, 4)?[..] {
            [b'P', b'K', 1, 2] | [b'P', b'K', 5 | 6, 6] => return Ok(None),
            ref signature if signature == LOCAL_HEADER => {}
            _ => return Err(io::Error::other("a member's header is damaged")),
        }
        let header = read_bytes(archive, 26)?;
        let (flags, method) = (number(&header[2..4]), number(&header[4..6]));
        let name = String::from_utf8_lossy(&read_bytes(archive, number(&header[22..24]))?).into_owned();
        let fields = read_bytes(archive, number(&header[24..26]))?;
        if flags & ENCRYPTED != 0 || !matches!(method, STORED | DEFLATED) {
            return Err(io::Error::other(format!(
                "{name:?} is encrypted, or packed by a method other than deflate"
            )));
        }
        let zip64 = zip64_field(&fields);
        Ok(Some(Member {
            name,
            inflater: (method == DEFLATED).then(|| Decompress::new(false)),
            stored_bytes_left: number(zip64.and_then(|field| field.get(..8)).unwrap_or(&header[14..18])),
            checksum: (flags & SIZE_FOLLOWS == 0).then(|| number(&header[10..14])),
            is_zip64: zip64.is_some(),
            crc: Crc::new(),
            ended: false,
        }))
    }

    fn read(&mut self, archive: &mut impl BufRead, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended {
            let packed = archive.fill_buf()?;
            let is_cut_off = packed.is_empty();
            let (used, length) = match &mut self.inflater {
                Some(inflater) => {
                    let before = (inflater.total_in(), inflater.total_out());
                    self.ended =
                        inflater.decompress(packed, buffer, FlushDecompress::None)? == Status::StreamEnd;
                    ((inflater.total_in() - before.0) as usize, (inflater.total_out() - before.1) as usize)
                }
                None => {
                    let length = packed.take(self.stored_bytes_left).read(buffer)?;
                    self.stored_bytes_left -= length as u64;
                    self.ended = self.stored_bytes_left == 0;
                    (length, length)
                }
            };
            archive.consume(used);
            self.crc.update(&buffer[..length]);
            if length > 0 {
                return Ok(length);
            }
            if !self.ended && (is_cut_off || used == 0) {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(0)
    }

    fn close(self, archive: &mut impl BufRead) -> io::Result<()> {
        let checksum = match self.checksum {
            Some(checksum) => checksum,
            None => {
                let first = read_bytes(archive, 4)?;
                let checksum = if first == DESCRIPTOR { read_bytes(archive, 4)? } else { first };
                let is_huge =
                    self.inflater.is_some_and(|inflater| inflater.total_out() >= u64::from(u32::MAX));
                read_bytes(archive, if self.is_zip64 || is_huge { 16 } else { 8 })?;
                number(&checksum)
            }
        };
        match checksum == u64::from(self.crc.sum()) {
            true => Ok(()),
            false => Err(io::Error::other(format!("{:?} fails its checksum", self.name))),
        }
    }

    /// Archives also hold notes, pictures, and the resource forks that macOS adds.
    fn is_pgn(&self, head: &[u8]) -> bool {
        let name = self.name.rsplit('/').next().unwrap_or_default().to_lowercase();
        let head = head.strip_prefix(BOM).unwrap_or(head).trim_ascii_start();
        let starts_with_tag = matches!(head, [b'[', b'A'..=b'Z', ..]) && head.contains(&b'"');
        !name.starts_with("._") && (name.ends_with(".pgn") || starts_with_tag)
    }
}

impl<R: BufRead> Members<R> {
    pub fn new(archive: R) -> Members<R> {
        let last_bytes = *b"\n\n";
        Members {
            archive,
            member: None,
            queued: Vec::new(),
            last_bytes,
            found_pgn: false,
            skipped_any: false,
            ended: false,
        }
    }

    fn open_next_member(&mut self) -> io::Result<()> {
        let Some(mut member) = Member::open(&mut self.archive)? else {
            self.ended = true;
            let holds_no_pgn = self.skipped_any && !self.found_pgn;
            return if holds_no_pgn { Err(io::Error::other("it holds no PGN file")) } else { Ok(()) };
        };
        let mut content = Content(&mut member, &mut self.archive);
        let mut head = Vec::new();
        content.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        if content.0.is_pgn(&head) {
            // A blank line keeps one file's last game out of the next file's first. UTF-16 ends in NUL.
            let is_apart = self.last_bytes == *b"\n\n" || self.last_bytes.contains(&0);
            self.queued = [if is_apart { &b""[..] } else { b"\n\n" }, &head].concat();
            (self.member, self.found_pgn) = (Some(member), true);
            return Ok(());
        }
        io::copy(&mut content, &mut io::sink())?;
        self.skipped_any = true;
        member.close(&mut self.archive)
    }
}

struct Content<'a, R>(&'a mut Member, &'a mut R);

impl<R: BufRead> Read for Content<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(self.1, buffer)
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended && !buffer.is_empty() {
            let length = match &mut self.member {
                Some(_) if !self.queued.is_empty() => {
                    let length = self.queued.as_slice().read(buffer)?;
                    self.queued.drain(..length);
                    length
                }
                Some(member) => member.read(&mut self.archive, buffer)?,
                None => {
                    self.open_next_member()?;
                    continue;
                }
            };
            if length > 0 {
                for &byte in &buffer[length.saturating_sub(2)..length] {
                    self.last_bytes = [self.last_bytes[1], byte];
                }
                return Ok(length);
            }
            if let Some(member) = self.member.take() {
                member.close(&mut self.archive)?;
            }
        }
        Ok(0)
    }
}
