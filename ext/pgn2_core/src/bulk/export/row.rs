//! Rows of CSV and of JSON Lines, in which text stays text.

use std::time::Duration;

use crate::rules::{MoveName, Position, fen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Csv,
    JsonLines,
}

pub(super) enum Cell<'a> {
    Null,
    Integer(i64),
    /// The point is always written, which gives the column its type.
    Seconds(Duration),
    /// Always in quotes: a program that finds none in the first rows may decide that there are none.
    Text(&'a str),
    /// Text that is the same in most rows, so it has quotes only if it needs them.
    Label(&'a str),
    // These two need no escapes, which saves a look at most of the output.
    Fen(&'a Position),
    Move(MoveName),
}

pub struct Column {
    pub name: String,
    /// What stands before each of its cells.
    lead: Vec<u8>,
}

impl Column {
    pub(super) fn new(syntax: Syntax, name: &str, is_first: bool) -> Column {
        let mut lead = if is_first { Vec::new() } else { vec![b','] };
        if syntax == Syntax::JsonLines {
            lead.extend(is_first.then_some(b'{'));
            write_json(name, &mut lead);
            lead.push(b':');
        }
        Column { name: name.into(), lead }
    }
}

pub(super) struct Row<'a> {
    syntax: Syntax,
    columns: std::slice::Iter<'a, Column>,
    out: &'a mut Vec<u8>,
}

impl<'a> Row<'a> {
    pub fn new(syntax: Syntax, columns: &'a [Column], out: &'a mut Vec<u8>) -> Row<'a> {
        Row { syntax, columns: columns.iter(), out }
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        let (out, is_json) = (&mut *self.out, self.syntax == Syntax::JsonLines);
        out.extend_from_slice(&self.columns.next().expect("a column for each cell").lead);
        let quote = is_json.then_some(b'"');
        match cell {
            Cell::Null if is_json => out.extend_from_slice(b"null"),
            Cell::Null => {}
            Cell::Integer(number) => write_integer(number, out),
            Cell::Seconds(time) => write_seconds(time, out),
            Cell::Text(text) | Cell::Label(text) if is_json => write_json(text, out),
            Cell::Label(text) if is_bare(text) => out.extend_from_slice(text.as_bytes()),
            Cell::Text(text) | Cell::Label(text) => write_csv(text, out),
            Cell::Fen(position) => {
                out.extend(quote);
                fen::write(position, out);
                out.extend(quote);
            }
            Cell::Move(name) => {
                out.extend(quote);
                out.extend_from_slice(name.as_bytes());
                out.extend(quote);
            }
        }
    }

    pub fn end(&mut self) {
        self.out.extend_from_slice(if self.syntax == Syntax::JsonLines { b"}\n" } else { b"\n" });
    }
}

fn write_integer(number: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn write_seconds(time: Duration, out: &mut Vec<u8>) {
    write_integer(time.as_secs() as i64, out);
    match time.subsec_nanos() {
        0 => out.extend_from_slice(b".0"),
        nanos => out.extend_from_slice(format!(".{nanos:09}").trim_end_matches('0').as_bytes()),
    }
}

fn write_json(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a Vec takes any string");
}

fn write_csv(text: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(if is_formula(text) { b"\"'" } else { b"\"" });
    for (index, part) in text.split('"').enumerate() {
        out.extend_from_slice(if index > 0 { b"\"\"" } else { b"" });
        out.extend_from_slice(part.as_bytes());
    }
    out.push(b'"');
}

/// Where the comma is the decimal sign, spreadsheets split at semicolons.
fn is_bare(text: &str) -> bool {
    !is_formula(text) && !text.bytes().any(|byte| matches!(byte, b'"' | b',' | b';' | ..b' '))
}

/// PGN's lone `-`, for a tag that does not apply, computes nothing.
fn is_formula(text: &str) -> bool {
    let visible = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter.is_control());
    text.starts_with(['\t', '\r'])
        || visible.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && text != "-"
}
