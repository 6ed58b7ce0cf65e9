//! Which encoding a game's bytes are in: UTF-8, Windows-1252, Windows-1251, or UTF-8 mixed with one of those.

use std::borrow::Cow;

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

use super::Warning;

/// How to read bytes that are not all UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct Legacy {
    cyrillic: bool,
    /// So much of it is UTF-8 that all that could be, is.
    mostly_utf8: bool,
    has_utf8: bool,
    /// It has what no Western text does, such as three accented letters in a row.
    is_unlikely: bool,
}

/// A run of bytes that are not ASCII.
struct Run<'a> {
    bytes: &'a [u8],
    start: usize,
    /// An ASCII letter stands beside it.
    in_latin_word: bool,
}

fn runs(text: &[u8]) -> impl Iterator<Item = Run<'_>> {
    let mut end = 0;
    text.chunk_by(|a, b| a.is_ascii() == b.is_ascii()).filter_map(move |bytes| {
        let start = end;
        end += bytes.len();
        let in_latin_word =
            text[..start].last().into_iter().chain(text.get(end)).any(u8::is_ascii_alphabetic);
        (!bytes[0].is_ascii()).then_some(Run { bytes, start, in_latin_word })
    })
}

impl Run<'_> {
    fn stray_bytes(&self) -> usize {
        self.bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum()
    }

    /// Legacy text makes valid UTF-8 by chance, but seldom twice in a row, and seldom a character in common use.
    fn is_utf8(&self) -> bool {
        let letters: Vec<char> =
            self.bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).take(2).collect();
        let strays = self.stray_bytes();
        let is_common = |letter| match letter {
            '\u{A0}'..='\u{FF}' | '\u{1E00}'..='\u{27FF}' | '\u{FEFF}' | '\u{1F000}'.. => true,
            '\u{100}'..='\u{17F}' | '\u{218}'..='\u{21B}' => self.in_latin_word,
            _ => false,
        };
        3 * strays <= self.bytes.len()
            && (letters.len() > 1 || letters.first().copied().is_some_and(is_common))
    }

    /// Other code pages give long runs, unused bytes, signs such as `£` and `³` inside words, and a Czech `ř` as `ø`.
    fn is_unlikely_in_1252(&self) -> bool {
        let holds = |bytes: &[u8]| self.bytes.iter().any(|byte| bytes.contains(byte));
        self.bytes.len() > 3
            || self.bytes.iter().filter(|&&byte| byte >= 0xC0).count() > 2
            || holds(b"\x81\x8D\x8F\x90\x9D")
            || self.in_latin_word && holds(b"\xA3\xA5\xAF\xB3\xB9\xBC\xBE")
            || matches!(self.bytes, [0xF8, 0xC0..=0xFF, ..] | [0xC0..=0xFF, 0xF8, ..])
    }

    /// How many Cyrillic letters it has, if it is a word of them in Windows-1251, or a Russian piece's letter.
    fn cyrillic_letters(&self, text: &[u8]) -> usize {
        let letters =
            self.bytes.iter().filter(|byte| matches!(byte, 0xC0..|0xA8| 0xB8 | 0xB2 | 0xB3)).count();
        let is_piece = matches!(self.bytes, [0xCA | 0xD1 | 0xCB | 0xD4] | [0xCA, 0xF0])
            && matches!(
                text[self.start + self.bytes.len()..],
                [b'a'..=b'h', b'1'..=b'8', ..] | [b'x' | b':', b'a'..=b'h', b'1'..=b'8', ..]
            );
        match letters {
            _ if is_piece => 2,
            2.. if !self.in_latin_word => letters,
            4.. => letters,
            _ => 0,
        }
    }
}

impl Legacy {
    pub fn detect(text: &[u8]) -> Legacy {
        let (mut utf8, mut strays, mut cyrillic, mut latin, mut is_unlikely) = (0, 0, 0, 0, false);
        for run in runs(text) {
            strays += run.stray_bytes();
            if run.is_utf8() {
                utf8 += run.bytes.iter().filter(|&&byte| byte >= 0xC0).count();
                continue;
            }
            let letters = run.cyrillic_letters(text);
            cyrillic += letters;
            latin += usize::from(letters == 0 && run.in_latin_word);
            is_unlikely |= run.is_unlikely_in_1252();
        }
        let cyrillic = cyrillic > latin && (cyrillic > 2 || latin == 0);
        Legacy { cyrillic, mostly_utf8: utf8 >= strays && !cyrillic, has_utf8: utf8 > 0, is_unlikely }
    }

    /// Decodes any part of the text that it was detected in.
    pub fn decode(self, text: &[u8]) -> Cow<'_, str> {
        let legacy = |bytes| {
            if self.cyrillic { WINDOWS_1251 } else { WINDOWS_1252 }.decode_without_bom_handling(bytes).0
        };
        if !self.has_utf8 {
            return legacy(text);
        }
        let (mut decoded, mut end) = (String::with_capacity(text.len() + 8), 0);
        for run in runs(text) {
            decoded += &legacy(&text[end..run.start]);
            end = run.start + run.bytes.len();
            if self.mostly_utf8 || run.is_utf8() {
                decoded.extend(
                    run.bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), legacy(chunk.invalid())]),
                );
            } else {
                decoded += &legacy(run.bytes);
            }
        }
        (decoded + &legacy(&text[end..])).into()
    }

    pub fn is_unknown(self) -> bool {
        self.is_unlikely && !self.cyrillic
    }

    /// Windows-1252 extends the Latin-1 of the PGN standard, so by itself it deserves none.
    pub fn warning(self) -> Option<Warning> {
        let name = if self.cyrillic { "Windows-1251" } else { "Windows-1252" };
        match () {
            () if self.has_utf8 => Some(Warning::MixedEncodings(name)),
            () => (self.cyrillic || self.is_unlikely).then_some(Warning::Encoding(name)),
        }
    }
}
