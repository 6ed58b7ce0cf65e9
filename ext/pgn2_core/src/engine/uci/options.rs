//! The options, and the `setoption` command.

use std::fmt::{self, Display};

use super::split_at_word;

pub const DEFAULT_HASH: usize = 16;
pub const DEFAULT_OVERHEAD: usize = 30;
const EMPTY: &str = "<empty>";

/// An option with its new value.
pub enum Setting {
    Hash(usize),
    ClearHash,
    Threads(usize),
    MultiPv(usize),
    MoveOverhead(usize),
    /// Tells the GUI that it may send `go ponder`, and changes nothing.
    Ponder,
    Chess960(bool),
    AnalyseMode(bool),
    OwnBook(bool),
    BookFile(String),
    SyzygyPath(String),
}

pub enum Kind {
    Spin { default: usize, min: usize, max: usize, set: fn(usize) -> Setting },
    Check { default: bool, set: fn(bool) -> Setting },
    Text(fn(String) -> Setting),
    Button(fn() -> Setting),
}

pub const OPTIONS: [(&str, Kind); 11] = [
    ("Hash", Kind::Spin { default: DEFAULT_HASH, min: 1, max: 16_384, set: Setting::Hash }),
    ("Clear Hash", Kind::Button(|| Setting::ClearHash)),
    ("Threads", Kind::Spin { default: 1, min: 1, max: 256, set: Setting::Threads }),
    ("MultiPV", Kind::Spin { default: 1, min: 1, max: 512, set: Setting::MultiPv }),
    (
        "Move Overhead",
        Kind::Spin { default: DEFAULT_OVERHEAD, min: 0, max: 5000, set: Setting::MoveOverhead },
    ),
    ("Ponder", Kind::Check { default: false, set: |_| Setting::Ponder }),
    ("UCI_Chess960", Kind::Check { default: false, set: Setting::Chess960 }),
    ("UCI_AnalyseMode", Kind::Check { default: false, set: Setting::AnalyseMode }),
    ("OwnBook", Kind::Check { default: true, set: Setting::OwnBook }),
    ("BookFile", Kind::Text(Setting::BookFile)),
    ("SyzygyPath", Kind::Text(Setting::SyzygyPath)),
];

impl Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Kind::Spin { default, min, max, .. } => write!(out, "spin default {default} min {min} max {max}"),
            Kind::Check { default, .. } => write!(out, "check default {default}"),
            Kind::Text(_) => write!(out, "string default {EMPTY}"),
            Kind::Button(_) => write!(out, "button"),
        }
    }
}

/// Reads `name NAME [value VALUE]`. The name may hold spaces, and its case is ignored.
/// Unknown words before `name`, or after a number or a flag, are skipped.
pub fn parse(text: &str) -> Result<Setting, String> {
    let (_, text) = split_at_word(text, "name").ok_or("expected 'name NAME value VALUE'")?;
    let (name, value) = split_at_word(text, "value").unwrap_or((text, ""));
    let (name, value) = (name.split_whitespace().collect::<Vec<_>>().join(" "), value.trim());
    let known = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    let (name, kind) = known.ok_or_else(|| format!("there is no option '{name}'"))?;
    let word = value.split_whitespace().next().unwrap_or_default();
    match *kind {
        Kind::Spin { min, max, set, .. } => {
            let number = word.parse().ok().filter(|number| (min..=max).contains(number));
            number
                .map(set)
                .ok_or_else(|| format!("{name} takes a whole number from {min} to {max}, not '{value}'"))
        }
        Kind::Check { set, .. } => {
            let flag = word.to_ascii_lowercase().parse();
            flag.map(set).map_err(|_| format!("{name} takes true or false, not '{value}'"))
        }
        Kind::Text(set) => Ok(set(if value == EMPTY { "" } else { value }.to_owned())),
        Kind::Button(set) => Ok(set()),
    }
}
