//! A draft's tags as export format has them: the roster, then the others in ASCII order.
//!
//! What a value says beyond the standard's form goes into a tag of its own, such as `OriginalDate`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::Draft;
use crate::pgn::{GameResult, standard, starting_position, vocabulary};
use crate::rules::fen;

pub const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
const UNKNOWN: [&str; 7] = ["?", "?", "????.??.??", "?", "?", "?", "*"];
const RESULT: usize = 6;

/// For a FEN that stops after its board.
const LATER_FIELDS: [&str; 5] = ["w", "-", "-", "0", "1"];

struct ExportTags<'a> {
    roster: [Cow<'a, str>; 7],
    others: BTreeMap<Cow<'a, str>, Cow<'a, str>>,
    /// The names of the others that the standard may not allow, in the order of their coming.
    doubtful: Vec<Cow<'a, str>>,
    /// The last number that each name was given.
    suffixes: BTreeMap<String, usize>,
}

/// Appends the tags and a blank line, and gives the result that they name.
pub(super) fn write(draft: &Draft, out: &mut Vec<u8>) -> GameResult {
    let mut tags = ExportTags::of(draft);
    let result = tags.settle_result(draft.result);
    if let Some(written) = draft.tag("FEN") {
        tags.complete_setup(draft, written);
    }
    tags.respell();
    let others = tags.others.iter().map(|(name, value)| (&**name, value));
    for (name, value) in ROSTER.into_iter().zip(&tags.roster).chain(others) {
        push_tag(name, value, out);
    }
    out.push(b'\n');
    result
}

#[inline(always)]
fn push_tag(name: &str, value: &str, out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b" \"");
    if value.bytes().any(|byte| matches!(byte, b'"' | b'\\')) {
        out.extend_from_slice(value.replace('\\', "\\\\").replace('"', "\\\"").as_bytes());
    } else {
        out.extend_from_slice(value.as_bytes());
    }
    out.extend_from_slice(b"\"]\n");
}

impl<'a> ExportTags<'a> {
    fn of(draft: &'a Draft) -> ExportTags<'a> {
        let (mut roster, mut others, mut doubtful) = ([None; 7], BTreeMap::new(), Vec::new());
        for (name, value) in draft.tags.iter().map(|(name, value)| (&**name, &**value)) {
            if let Some(place) = ROSTER.iter().position(|&known| known == name) {
                roster[place].get_or_insert(value);
            } else if let Entry::Vacant(entry) = others.entry(name.into()) {
                entry.insert(value.into());
                if !is_ordinary(name, value) {
                    doubtful.push(name.into());
                }
            }
        }
        let roster = std::array::from_fn(|place| roster[place].unwrap_or(UNKNOWN[place]).into());
        ExportTags { roster, others, doubtful, suffixes: BTreeMap::new() }
    }

    /// The token and the tag must agree. One that names a result beats one that does not.
    fn settle_result(&mut self, token: GameResult) -> GameResult {
        if self.roster[RESULT] == token.as_str() {
            return token;
        }
        let written = std::mem::take(&mut self.roster[RESULT]);
        let tagged = vocabulary::result(written.as_bytes());
        if tagged.is_none() && !matches!(written.trim_matches(is_space), "" | "?") {
            let name = self.add("OriginalResult", written);
            self.doubtful.push(name.into());
        }
        let result = tagged.filter(|_| token == GameResult::Unknown).unwrap_or(token);
        self.roster[RESULT] = result.as_str().into();
        result
    }

    /// Other programs need `SetUp`, all six fields, and no stale right. A diagram keeps the fields that it has.
    fn complete_setup(&mut self, draft: &Draft, written: &str) {
        let (fen, chess960) = match draft.start {
            // A variant's tag cannot say Chess960 too, so its castling rights do.
            Some(start) if start.chess960 && start.standard().is_none() => {
                (start.setup().shredder_fen(), false)
            }
            Some(start) => (start.fen(), start.chess960),
            None => {
                let mut fields: Vec<_> = written.split(is_space).filter(|field| !field.is_empty()).collect();
                fields.extend(LATER_FIELDS.iter().skip(fields.len().saturating_sub(1)));
                (fields.join(" "), fen::parse(written, false).is_ok_and(|board| board.chess960))
            }
        };
        self.others.retain(|name, _| !name.eq_ignore_ascii_case("FEN"));
        self.others.extend([("SetUp".into(), "1".into()), ("FEN".into(), fen.into())]);
        let variant = self.others.get("Variant").map(|name| &**name);
        if chess960 && !starting_position(None, variant).is_ok_and(|start| start.chess960) {
            self.others.insert("Variant".into(), "Chess960".into());
        }
    }

    fn respell(&mut self) {
        for (place, name) in ROSTER.into_iter().enumerate() {
            if is_ordinary(name, &self.roster[place]) {
                continue;
            }
            let value = standard::tag_value(name, &self.roster[place]);
            if value.text != self.roster[place] {
                let (text, is_partial) = (value.text.into_owned(), value.is_partial);
                let original = std::mem::replace(&mut self.roster[place], text.into());
                self.keep_original(name, &original, is_partial);
            }
        }
        let mut names = std::mem::take(&mut self.doubtful);
        names.retain(|name| self.others.get(name).is_some_and(|value| !standard::is_tag(name, value)));
        for name in names {
            let original = self.others.remove(&name).unwrap_or_default();
            let value = standard::tag_value(&name, &original);
            self.add(&standard::tag_name(&name), value.text.into_owned().into());
            self.keep_original(&name, &original, value.is_partial);
        }
    }

    fn keep_original(&mut self, name: &str, value: &str, says_more: bool) {
        if says_more {
            self.add(&format!("Original{name}"), standard::printable(value).into_owned().into());
        }
    }

    /// A name that is taken gets a number. Gives the name that it used.
    fn add(&mut self, name: &str, value: Cow<'a, str>) -> String {
        let mut free = name.to_owned();
        while self.others.contains_key(free.as_str()) {
            let suffix = self.suffixes.entry(name.into()).or_insert(1);
            *suffix += 1;
            free = format!("{name}_{suffix}");
        }
        self.others.insert(free.clone().into(), value);
        free
    }
}

/// A quick test for most of the tags that [`standard::is_tag`] allows.
#[inline(always)]
fn is_ordinary(name: &str, value: &str) -> bool {
    let is_field = |field: &[u8], most: &[u8]| {
        field == b"??" || field.iter().all(u8::is_ascii_digit) && field != b"00" && field <= most
    };
    let is_value = match value.as_bytes() {
        [b'1' | b'2', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'.', _, _, b'.', _, _] => {
            is_field(&value.as_bytes()[5..7], b"12") && is_field(&value.as_bytes()[8..], b"31")
        }
        _ if name.ends_with("Date") => false,
        [] => !ROSTER.contains(&name),
        bytes => bytes[0].is_ascii_graphic() && !bytes.iter().any(u8::is_ascii_control),
    };
    is_value && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\t'..='\r' | '\0')
}
