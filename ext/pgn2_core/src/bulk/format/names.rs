//! A table of old and new names, as a spreadsheet saves it.

use std::borrow::Cow;
use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

use crate::pgn::text::{decode, is_unknown_code_page};

/// The words of a row that is taken for a header. Any other header renames nobody.
const OLD_WORDS: &str = "old from original alias before wrong incorrect bad current existing source find variant typo \
                         misspelled misspelt misspelling alt alter ancien antiguo";
const NEW_WORDS: &str = "new to correct canonical after right good corrected fixed target replace replacement standard \
                         preferred neu neuer nouveau nuevo";
const OTHER_WORDS: &str = "name names player event spelling value with rename change nom nombre";
const CERTAIN_WORDS: [&str; 5] = ["name", "spell", "correct", "canonical", "alias"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Old,
    New,
    /// Such as `Name`, which is the opposite of the other column.
    Either,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NamesFault {
    #[error("a row needs two columns, the old name and the new, but this has {0}")]
    Columns(usize),
    #[error("the old name is missing")]
    NoOldName,
    #[error("the new name is missing")]
    NoNewName,
    #[error("this is a workbook or an archive: save the table as CSV")]
    Workbook,
    #[error("this is neither UTF-8 nor Western text: save the table as UTF-8, or give its encoding")]
    CodePage,
    #[error("a name holds a line break or another control character, or a quote is not closed")]
    Control,
    #[error("text follows a closing quote: put quotes round the whole name, and double those in it")]
    AfterQuote,
    #[error("{old:?} is renamed to {new:?}, but an earlier row renames it to {earlier:?}")]
    Conflict { old: String, new: String, earlier: String },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {fault}")]
pub struct NamesError {
    pub line: usize,
    pub fault: NamesFault,
}

/// A name must match whole, but for what cannot be seen: see [`key`]. It is renamed once, so two rows can swap two names.
#[derive(Debug, Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    /// Reads CSV with commas or semicolons, or TSV.
    pub fn read(bytes: &[u8]) -> Result<Names, NamesError> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(NamesError { line: 1, fault: NamesFault::Workbook });
        }
        let text = text_of(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        let (delimiter, start) = match text.as_bytes() {
            // Excel takes this line for the delimiter's name.
            [b's', b'e', b'p', b'=', delimiter, b'\n', ..] => (*delimiter, 6),
            _ => (delimiter_of(&text), 0),
        };
        let text = without_spaces_before_quotes(&text, delimiter);
        let table = &text.as_bytes()[start..];
        let mut reader =
            ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(table);
        let (mut names, mut row) = (Names::default(), StringRecord::new());
        let (mut is_first, mut is_swapped) = (true, false);
        while reader.read_record(&mut row).expect("text in memory, with rows of any length") {
            let at = start + row.position().map_or(0, |position| position.byte() as usize);
            let refuse = |fault| NamesError { line: line_of(&text, at), fault };
            if has_text_after_quote(
                &text.as_bytes()[at..start + reader.position().byte() as usize],
                delimiter,
            ) {
                return Err(refuse(NamesFault::AfterQuote));
            }
            let Some((left, right)) = pair_in(&row).map_err(refuse)? else { continue };
            if std::mem::take(&mut is_first)
                && let Some((left, right)) = header(left, right)
            {
                is_swapped = left != right && (left == Heading::New || right == Heading::Old);
                continue;
            }
            match if is_swapped { (right, left) } else { (left, right) } {
                ("", _) => Err(NamesFault::NoOldName),
                (_, "") => Err(NamesFault::NoNewName),
                (old, new) => names.add(old, new),
            }
            .map_err(refuse)?;
        }
        Ok(names)
    }

    pub fn add(&mut self, old: &str, new: &str) -> Result<(), NamesFault> {
        match self.0.insert(key(old).into(), new.into()) {
            Some(earlier) if earlier != new => {
                Err(NamesFault::Conflict { old: old.into(), new: new.into(), earlier })
            }
            _ => Ok(()),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(&*key(name)).map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Without the spaces round it, and with one form of each accent, space and apostrophe, which typing changes unseen.
fn key(name: &str) -> Cow<'_, str> {
    let plain = |letter| match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{A0}' | '\u{202F}' => ' ',
        _ => letter,
    };
    let name = name.trim();
    if name.is_ascii() { name.into() } else { name.nfc().map(plain).collect() }
}

fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, NamesError> {
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    Ok(match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding == UTF_16LE || encoding == UTF_16BE => encoding.decode(bytes).0,
        Some((_, length)) => decode(&bytes[length..]),
        // UTF-16 without its mark shows by the zero in each delimiter and line end.
        None if zeros(1) > zeros(0) => UTF_16LE.decode(bytes).0,
        None if zeros(0) > 0 => UTF_16BE.decode(bytes).0,
        None if is_unknown_code_page(bytes) => {
            let line = bytes.split(|&byte| byte == b'\n').position(is_unknown_code_page).unwrap_or(0) + 1;
            return Err(NamesError { line, fault: NamesFault::CodePage });
        }
        None => decode(bytes),
    })
}

/// Names hold commas, so those are the last choice. A few may hold a semicolon, and none a tab.
fn delimiter_of(text: &str) -> u8 {
    // Something stands for each quoted name, or the tab after it would be trimmed.
    let unquoted = text.split('"').step_by(2).collect::<Vec<_>>().join("\"");
    let rows = || unquoted.lines().map(str::trim).filter(|row| !row.is_empty());
    if rows().any(|row| row.contains('\t')) {
        return b'\t';
    }
    // The first row breaks a tie.
    let votes = rows().chain(rows().take(1)).map(|row| if row.contains(';') { 1 } else { -1 });
    match votes.sum::<i64>() {
        1.. => b';',
        0 if rows().next().is_some_and(|row| row.contains(';')) => b';',
        _ => b',',
    }
}

/// `None` for an empty row. Empty columns after the second do not count.
fn pair_in(row: &StringRecord) -> Result<Option<(&str, &str)>, NamesFault> {
    let mut cells: Vec<_> = row.iter().map(str::trim).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    match cells[..] {
        [] => Ok(None),
        _ if row.iter().any(|cell| cell.trim_matches('\t').contains(char::is_control)) => {
            Err(NamesFault::Control)
        }
        [left] if row.len() > 1 => Ok(Some((left, ""))),
        [left, right] => Ok(Some((left, right))),
        _ => Err(NamesFault::Columns(cells.len())),
    }
}

/// The parser knows a quote only right after a delimiter.
fn without_spaces_before_quotes(text: &str, delimiter: u8) -> String {
    let parts = text.split('"').enumerate().map(|(index, part)| match part.trim_end_matches(' ') {
        trimmed if index % 2 == 0 && trimmed.ends_with([char::from(delimiter), '\n']) => trimmed,
        _ => part,
    });
    parts.collect::<Vec<_>>().join("\"")
}

/// The parser would drop the quotes of `"Rapid" Open`.
fn has_text_after_quote(row: &[u8], delimiter: u8) -> bool {
    let (mut at_start, mut began_with_quote, mut is_quoted) = (true, false, false);
    for &byte in row {
        let ends_cell = !is_quoted && (byte == delimiter || byte == b'\n');
        began_with_quote = if at_start { byte == b'"' } else { began_with_quote };
        is_quoted ^= began_with_quote && byte == b'"';
        if began_with_quote && !is_quoted && !ends_cell && byte != b'"' && !byte.is_ascii_whitespace() {
            return true;
        }
        at_start = ends_cell;
    }
    false
}

/// One heading is enough if it cannot be a name itself, as `New Event` can.
fn header(left: &str, right: &str) -> Option<(Heading, Heading)> {
    let is_certain = |cell: &str| CERTAIN_WORDS.iter().any(|word| cell.to_lowercase().contains(word));
    match (heading(left), heading(right)) {
        (Some(one @ (Heading::Old | Heading::New)), None) if is_certain(left) => Some((one, Heading::Either)),
        (None, Some(one @ (Heading::Old | Heading::New))) if is_certain(right) => {
            Some((Heading::Either, one))
        }
        (left, right) => left.zip(right),
    }
}

/// `None` unless each of the cell's words belongs in a header.
fn heading(cell: &str) -> Option<Heading> {
    let cell = cell.to_lowercase();
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let mut found = None;
    for word in cell.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()) {
        found = Some(match word.strip_suffix("name").filter(|rest| !rest.is_empty()).unwrap_or(word) {
            word if is_in(OLD_WORDS, word) => Heading::Old,
            word if is_in(NEW_WORDS, word) => Heading::New,
            word if is_in(OTHER_WORDS, word) => found.unwrap_or(Heading::Either),
            _ => return None,
        });
    }
    found
}

/// The parser places a row before the blank lines that precede it.
fn line_of(text: &str, offset: usize) -> usize {
    let (before, after) = text.as_bytes().split_at(offset);
    let is_line_end = |byte: &&u8| **byte == b'\n';
    1 + before.iter().filter(is_line_end).count() + after.iter().take_while(is_line_end).count()
}
