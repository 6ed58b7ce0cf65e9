//! Whether the text between games holds anything that its owner would miss.

use std::ops::Range;

use super::Source;
use super::looks::holds_moves;
use crate::pgn::{Fault, Warning};

/// How gzip, zstd and zip data start.
const MAGIC: [&[u8]; 3] = [b"\x1F\x8B\x08", b"\x28\xB5\x2F\xFD", b"PK\x03\x04"];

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
        let quoted = || source.excerpt(at, at + line.len());
        if holds_moves(line) {
            return Some(Warning::SkippedMoves(quoted()).at(at));
        }
        if line.trim_ascii_end().ends_with(b"\"]")
            || memchr::memchr_iter(b'[', line).any(|index| source.has_name_and_quote(at + index))
        {
            return Some(Warning::SkippedTag(quoted()).at(at));
        }
        at = source.gap(at + line.len()).end;
    }
    None
}
