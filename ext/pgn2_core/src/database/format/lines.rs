//! The main lines, with their moves already resolved.

use std::io;

use super::bytes::{Cursor, put_bytes};
use super::file::{BlockWriter, Extent};
use super::segment::Segment;
use crate::database::Result;
use crate::rules::Position;
use crate::rules::packed::PackedLine;

const GAMES_PER_PAGE: u32 = 32;

// How a line starts. A FEN follows the last two.
const USUAL_START: u8 = 0;
const DIAGRAM: u8 = 1;
const STANDARD: u8 = 2;
const CHESS960: u8 = 3;

/// `moves` are packed, and `start` is `None` for a diagram or a game of a variant.
pub fn put_line(out: &mut Vec<u8>, start: Option<&Position>, moves: &[u8]) {
    match start {
        None => out.push(DIAGRAM),
        Some(start) if *start == Position::start() => out.push(USUAL_START),
        Some(start) => {
            out.push(if start.chess960 { CHESS960 } else { STANDARD });
            put_bytes(out, start.fen().as_bytes());
        }
    }
    put_bytes(out, moves);
}

struct Record<'a> {
    start: u8,
    fen: &'a [u8],
    moves: &'a [u8],
}

impl<'a> Record<'a> {
    #[inline]
    fn take(cursor: &mut Cursor<'a>) -> Option<Record<'a>> {
        let start = cursor.byte()?;
        let fen = if start >= STANDARD { cursor.bytes()? } else { &[] };
        Some(Record { start, fen, moves: cursor.bytes()? })
    }

    #[inline]
    fn line(self) -> Option<PackedLine<'a>> {
        let start = match self.start {
            USUAL_START => Some(Position::start()),
            DIAGRAM => None,
            STANDARD | CHESS960 => {
                Some(Position::from_fen(str::from_utf8(self.fen).ok()?, self.start == CHESS960).ok()?)
            }
            _ => return None,
        };
        Some(PackedLine { start, moves: self.moves })
    }
}

#[derive(Default)]
pub struct LinesBuilder {
    page: Vec<u8>,
    games: u32,
    table: Vec<u8>,
}

impl LinesBuilder {
    /// Takes what [`put_line`] wrote.
    pub fn add(&mut self, line: &[u8], writer: &mut BlockWriter) -> io::Result<()> {
        self.page.extend_from_slice(line);
        self.games += 1;
        if self.games.is_multiple_of(GAMES_PER_PAGE) { self.end_page(writer) } else { Ok(()) }
    }

    pub fn finish(mut self, writer: &mut BlockWriter) -> io::Result<Extent> {
        if !self.page.is_empty() {
            self.end_page(writer)?;
        }
        writer.write(&self.table)
    }

    fn end_page(&mut self, writer: &mut BlockWriter) -> io::Result<()> {
        writer.write(&self.page)?.put(&mut self.table);
        self.page.clear();
        Ok(())
    }
}

/// Quickest for games in their order.
pub struct LineReader<'a> {
    segment: &'a Segment,
    page: Vec<u8>,
    /// The next game of the page, and where it starts. `None` at the page's end.
    next: Option<(u32, usize)>,
}

impl<'a> LineReader<'a> {
    pub fn new(segment: &'a Segment) -> LineReader<'a> {
        LineReader { segment, page: Vec::new(), next: None }
    }

    #[inline]
    pub fn read(&mut self, game: u32) -> Result<PackedLine<'_>> {
        let (segment, first) = (self.segment, game - game % GAMES_PER_PAGE);
        let (next, offset) = match self.next.take() {
            Some((next, offset)) if (first..=game).contains(&next) => (next, offset),
            _ => {
                let page = Extent::nth(segment.line_table()?, (game / GAMES_PER_PAGE) as usize);
                segment.blocks.read_into(page.ok_or_else(|| segment.damaged())?, &mut self.page)?;
                (first, 0)
            }
        };
        let mut cursor = Cursor(&self.page[offset..]);
        let record = (next..game).try_for_each(|_| Record::take(&mut cursor).map(drop));
        let line =
            record.and_then(|()| Record::take(&mut cursor)?.line()).ok_or_else(|| segment.damaged())?;
        self.next = (game + 1 < first + GAMES_PER_PAGE).then(|| (game + 1, self.page.len() - cursor.0.len()));
        Ok(line)
    }
}
