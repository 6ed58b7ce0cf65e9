//! Rows of CSV, of JSON and for Parquet, in which text stays text.

use std::time::Duration;

use super::cells;
use crate::rules::MoveName;
use crate::variants::AnyPosition;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Csv,
    JsonLines,
    /// The members of an array, each after a comma and on a new line.
    Json,
    /// For [`parquet`](super::parquet).
    Cells,
}

impl Syntax {
    fn is_json(self) -> bool {
        matches!(self, Syntax::JsonLines | Syntax::Json)
    }
}

/// What a column's cells are, when they are not null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Integer,
    Seconds,
    Text,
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
    // These three need no escapes, which saves a look at most of the output.
    Fen(&'a AnyPosition),
    Move(MoveName),
    Moves(&'a [u8]),
}

pub struct Column {
    pub name: String,
    pub(super) kind: Kind,
    /// What stands before each of its cells.
    lead: Vec<u8>,
}

impl Column {
    pub(super) fn new(syntax: Syntax, name: &str, kind: Kind, is_first: bool) -> Column {
        let mut lead = Vec::from(match (syntax, is_first) {
            (Syntax::Cells, _) | (Syntax::Csv, true) => "",
            (Syntax::JsonLines, true) => "{",
            (Syntax::Json, true) => ",\n{",
            (_, false) => ",",
        });
        if syntax.is_json() {
            write_json(name, &mut lead);
            lead.push(b':');
        }
        Column { name: name.into(), kind, lead }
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
        if self.syntax == Syntax::Cells {
            return write_cell(cell, self.out);
        }
        let (out, is_json) = (&mut *self.out, self.syntax.is_json());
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
                position.write_fen(out);
                out.extend(quote);
            }
            // A null move looks like the start of a formula.
            Cell::Moves(moves @ [b'-', ..]) if !is_json => write_csv(&String::from_utf8_lossy(moves), out),
            Cell::Moves(moves) => {
                out.push(b'"');
                out.extend_from_slice(moves);
                out.push(b'"');
            }
            Cell::Move(name) => {
                out.extend(quote);
                out.extend_from_slice(name.as_bytes());
                out.extend(quote);
            }
        }
    }

    pub fn end(&mut self) {
        self.out.extend_from_slice(match self.syntax {
            Syntax::Csv => b"\n",
            Syntax::JsonLines => b"}\n",
            Syntax::Json => b"}",
            Syntax::Cells => b"",
        });
    }
}

fn write_cell(cell: Cell, out: &mut Vec<u8>) {
    let mut push = |bytes: &[u8]| cells::push_with(out, |out| out.extend_from_slice(bytes));
    match cell {
        Cell::Integer(number) => push(&number.to_le_bytes()),
        // One division gives the number nearest to the decimal, as a reader of the CSV gets.
        Cell::Seconds(time) => push(&(time.as_nanos() as f64 / 1e9).to_le_bytes()),
        Cell::Text(text) | Cell::Label(text) => push(text.as_bytes()),
        Cell::Move(name) => push(name.as_bytes()),
        Cell::Moves(moves) => push(moves),
        Cell::Fen(position) => cells::push_with(out, |out| position.write_fen(out)),
        Cell::Null => cells::push_null(out),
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

/// In quotes, and never as a formula.
pub fn write_csv(text: &str, out: &mut Vec<u8>) {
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
