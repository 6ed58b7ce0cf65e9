//! Whether the text between games holds anything that its owner would miss.

use std::ops::Range;

use super::Source;
use super::looks::holds_moves;
use crate::pgn::{Fault, Warning, vocabulary};

/// How gzip, zstd, zip, xz, LZMA, 7z, RAR and LZ4 data start.
const MAGIC: &[&[u8]] = &[
    b"\x1F\x8B\x08",
    b"\x28\xB5\x2F\xFD",
    b"PK\x03\x04",
    b"\xFD7zXZ",
    b"]\0\0\x80\0",
    b"7z\xBC\xAF",
    b"Rar!\x1A",
    b"\x04\x22\x4D\x18",
];

pub fn control_bytes(text: &[u8]) -> usize {
    text.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25)).count()
}

pub fn starts_compressed(text: &[u8]) -> bool {
    let is_bzip2 = matches!(text, [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..]);
    is_bzip2 || MAGIC.iter().any(|magic| text.starts_with(magic))
}

/// About the first such thing in the `skipped` part of `text`.
pub fn warning(text: &[u8], skipped: Range<usize>) -> Option<Fault> {
    let source = Source::new(&text[..skipped.end], false);
    let mut at = source.gap(skipped.start).end;
    while at < skipped.end {
        let line = source.rest_of_line(at);
        if let Some(index) = (0..line.len()).find(|&index| starts_compressed(&source.text[at + index..])) {
            return Some(Warning::CompressedData.at(at + index));
        }
        if control_bytes(line) > 2 {
            return Some(Warning::CompressedData.at(at));
        }
        let quoted = || source.excerpt(at, at + line.len());
        // On the result's own line, even one move shows that the result came too early.
        let follows_result = skipped.start > 0
            && memchr::memchr2(b'\n', b'\r', &text[skipped.start..at.min(skipped.start + 64)]).is_none();
        let ends_in_result =
            line.rsplit(u8::is_ascii_whitespace).next().and_then(vocabulary::result).is_some();
        if holds_moves(line, if follows_result || ends_in_result || line.contains(&b'{') { 1 } else { 2 }) {
            return Some(Warning::SkippedMoves(quoted()).at(at));
        }
        let is_fen = |word: &[u8]| word.len() >= 15 && word.iter().filter(|&&byte| byte == b'/').count() == 7;
        if line.split(u8::is_ascii_whitespace).any(is_fen)
            || line.trim_ascii_end().ends_with(b"\"]")
            || memchr::memchr_iter(b'[', line).any(|index| source.has_name_and_quote(at + index))
        {
            return Some(Warning::SkippedTag(quoted()).at(at));
        }
        at = source.gap(at + line.len()).end;
    }
    None
}
