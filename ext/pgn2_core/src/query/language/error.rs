//! A mistake in a query, shown with a caret under its place.

use std::fmt;

/// How many characters of a long line are shown on each side of the caret.
const MARGIN: usize = 60;

pub(super) type Parsed<T> = Result<T, Mistake>;

pub(super) struct Mistake {
    /// In bytes.
    at: usize,
    reason: String,
}

impl Mistake {
    pub fn new(at: usize, reason: impl Into<String>) -> Mistake {
        Mistake { at, reason: reason.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueryError {
    pub line: usize,
    /// In characters. Both count from 1.
    pub column: usize,
    pub reason: String,
    /// The line as it is shown, up to the place and from there on.
    before: String,
    after: String,
}

impl QueryError {
    pub(super) fn new(text: &str, Mistake { at, reason }: Mistake) -> QueryError {
        let (head, tail) = text.split_at(at);
        let before = head.rsplit(['\n', '\r']).next().unwrap_or("").trim_start_matches('\u{FEFF}');
        let after = tail.split(['\n', '\r']).next().unwrap_or("");
        let (width, is_long) = (before.chars().count(), after.chars().nth(MARGIN).is_some());
        let dots = |is_cut| if is_cut { "..." } else { "" }.chars();
        QueryError {
            line: 1 + head.replace("\r\n", "\n").matches(['\n', '\r']).count(),
            column: 1 + width,
            reason: printable(reason.chars()),
            before: printable(dots(width > MARGIN).chain(before.chars().skip(width.saturating_sub(MARGIN)))),
            after: printable(after.chars().take(MARGIN).chain(dots(is_long))),
        }
    }
}

/// A tab would shift the caret, and other control characters would speak to the terminal.
fn printable(letters: impl Iterator<Item = char>) -> String {
    letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let QueryError { line, column, reason, before, after } = self;
        let indent = " ".repeat(before.chars().count());
        write!(f, "line {line}, column {column}: {reason}\n  {before}{after}\n  {indent}^")
    }
}

impl std::error::Error for QueryError {}

/// Some of the query's text, for a message.
pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("\"{start}{}\"", if start.len() < text.len() { "..." } else { "" })
}
