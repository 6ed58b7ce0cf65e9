//! From a tag's value to a file's name that is safe on any system, and is that value's alone.
//!
//! A name spells its value, with `%` escapes, so a folder's names tell a later run which values have which.
//! Where spelling is not enough, a hash of the value follows a `~`.

use std::collections::HashSet;
use std::fmt::Write;

use unicode_normalization::{UnicodeNormalization, is_nfc};

const LONGEST_NAME: usize = 255;
/// Leaves room for the folder under Windows' limit on a path.
const LONGEST_STEM: usize = 150;
const MISSING: &str = "_missing";
const EMPTY: &str = "_empty";

pub struct FileNames {
    before: String,
    after: String,
    names: HashSet<String>,
    /// The same, as a file system that ignores case and normalisation sees them.
    folded_names: HashSet<String>,
}

impl FileNames {
    /// For names that have `before` and `after` around the value, in a folder that holds `present`.
    pub fn new(before: String, after: String, present: impl IntoIterator<Item = String>) -> FileNames {
        let mut names = FileNames { before, after, names: HashSet::new(), folded_names: HashSet::new() };
        present.into_iter().for_each(|name| names.add(&name));
        names
    }

    /// What stands for `value` in its file's name.
    pub fn stem(&mut self, value: Option<&str>) -> String {
        let spelled = match value {
            None => MISSING.into(),
            Some("") => EMPTY.into(),
            Some(value) => self.spell(&value.nfc().collect::<String>()),
        };
        let value = value.unwrap_or_default();
        let room = LONGEST_STEM.min(LONGEST_NAME.saturating_sub(self.before.len() + self.after.len()));
        let mark = format!("~{:016x}", hash(value));
        let marked = format!("{}{mark}", shorten(&spelled, room.saturating_sub(mark.len())));
        let name = self.name(&spelled);
        let is_anothers = self.folded_names.contains(&fold(&name)) && !self.names.contains(&name);
        let was_marked = self.names.contains(&self.name(&marked));
        let stem = if spelled.len() > room || !is_nfc(value) || is_anothers || was_marked {
            marked
        } else {
            spelled
        };
        self.add(&self.name(&stem));
        stem
    }

    fn name(&self, stem: &str) -> String {
        [&self.before, stem, &self.after].concat().nfc().collect()
    }

    fn add(&mut self, name: &str) {
        self.names.insert(name.nfc().collect());
        self.folded_names.insert(fold(name));
    }

    fn spell(&self, value: &str) -> String {
        let is_device = is_device(&self.name(value));
        let mut spelled = String::new();
        for (index, letter) in value.char_indices() {
            let (is_first, is_last) = (index == 0, index + letter.len_utf8() == value.len());
            let is_safe = match letter {
                _ if is_first && is_device => false,
                // Where the name has no extension of its own, a dot would give it one.
                '.' => !is_first && !is_last && !value[..index].ends_with('.') && self.after.contains('.'),
                ' ' => !is_first && !is_last,
                '-' | '_' => !is_first,
                '/' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|' | '%' | '~' => false,
                _ => !is_invisible(letter),
            };
            if is_safe {
                spelled.push(letter);
            } else {
                let bytes = value[index..index + letter.len_utf8()].bytes();
                bytes.for_each(|byte| write!(spelled, "%{byte:02X}").expect("a String takes any text"));
            }
        }
        spelled
    }
}

/// macOS ignores some of these in a name, and others turn the text around.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
        || matches!(letter, '\u{AD}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Windows keeps these names for devices, whatever their extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    matches!(stem.as_str(), "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}

/// The way through the capitals joins `ß` with `ss`, and the two sigmas.
fn fold(name: &str) -> String {
    let lower = name.nfkd().flat_map(char::to_lowercase);
    lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkd().collect()
}

/// Cuts neither a letter nor an escape.
fn shorten(stem: &str, most: usize) -> &str {
    let is_in_escape = |end: usize| stem.as_bytes()[end.saturating_sub(2)..end].contains(&b'%');
    let end = (0..=most.min(stem.len())).rfind(|&end| stem.is_char_boundary(end) && !is_in_escape(end));
    &stem[..end.unwrap_or(0)]
}

/// FNV-1a. Files are named by it, so it must never change.
fn hash(value: &str) -> u64 {
    value
        .bytes()
        .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
