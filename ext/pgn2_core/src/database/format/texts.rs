//! The games as written, packed a few at a time.

use std::io;
use std::ops::Range;

use zstd::bulk::Decompressor;

use super::bytes::{Cursor, put_bytes, put_number};
use super::file::{BlockWriter, Extent};
use super::segment::Segment;
use crate::database::Result;
use crate::pgn::input::Poll;
use crate::pgn::{Game, Gap, Language, Options, Shape, StoredBatch, StoredGame};

/// Reading one game unpacks this much. Blocks of four times the size save a twentieth of the text's room.
const BLOCK_BYTES: usize = 16 << 10;
const GAPS: [Gap; 3] = [Gap::None, Gap::Games, Gap::Input];
const NEEDS_TRAILER: u8 = 1 << 2;
const HAS_LANGUAGE: u8 = 1 << 3;

pub fn put_game(out: &mut Vec<u8>, shape: &Shape, bytes: &[u8]) {
    let flag = |flag, holds| if holds { flag } else { 0 };
    let gap = GAPS.iter().position(|&gap| gap == shape.gap).expect("every gap is listed") as u8;
    out.push(gap | flag(NEEDS_TRAILER, shape.needs_trailer) | flag(HAS_LANGUAGE, shape.language.is_some()));
    if let Some(language) = shape.language {
        put_bytes(out, language.code().as_bytes());
    }
    put_number(out, shape.body.start as u64);
    put_number(out, (shape.length - shape.body.end) as u64);
    put_bytes(out, bytes);
}

fn take_game<'a>(cursor: &mut Cursor<'a>) -> Option<(Shape, &'a [u8])> {
    let flags = cursor.byte()?;
    let language = if flags & HAS_LANGUAGE == 0 { None } else { Some(Language::named(cursor.text()?)?) };
    let (start, trailer, bytes): (usize, usize, _) = (cursor.number()?, cursor.number()?, cursor.bytes()?);
    let end = bytes.len().checked_sub(trailer).filter(|&end| start < end)?;
    let (gap, needs_trailer) = (*GAPS.get(usize::from(flags & 3))?, flags & NEEDS_TRAILER != 0);
    Some((Shape { length: bytes.len(), body: start..end, needs_trailer, language, gap }, bytes))
}

#[derive(Default)]
pub struct TextsBuilder {
    block: Vec<u8>,
    games_in_block: u64,
    blocks: u64,
    table: Vec<u8>,
}

impl TextsBuilder {
    /// Takes what [`put_game`] wrote.
    pub fn add(&mut self, game: &[u8], writer: &mut BlockWriter) -> io::Result<()> {
        if self.games_in_block > 0 && self.block.len() + game.len() > BLOCK_BYTES {
            self.end_block(writer)?;
        }
        self.block.extend_from_slice(game);
        self.games_in_block += 1;
        Ok(())
    }

    pub fn finish(mut self, writer: &mut BlockWriter) -> io::Result<Extent> {
        if self.games_in_block > 0 {
            self.end_block(writer)?;
        }
        let mut table = Vec::new();
        put_number(&mut table, self.blocks);
        table.extend(self.table);
        writer.write(&table)
    }

    fn end_block(&mut self, writer: &mut BlockWriter) -> io::Result<()> {
        put_number(&mut self.table, std::mem::take(&mut self.games_in_block));
        put_number(&mut self.table, self.block.len() as u64);
        writer.pack(&self.block)?.put(&mut self.table);
        self.block.clear();
        self.blocks += 1;
        Ok(())
    }
}

pub struct TextBlock {
    pub first_game: u32,
    pub end_game: u32,
    pub unpacked_bytes: u32,
    extent: Extent,
}

pub struct TextTable(Vec<TextBlock>);

impl TextTable {
    pub fn parse(bytes: &[u8], games: u32) -> Option<TextTable> {
        let mut end_game = 0_u32;
        let blocks = Cursor(bytes).list(|cursor| {
            let first_game = end_game;
            end_game = first_game.checked_add(cursor.number()?)?;
            Some(TextBlock {
                first_game,
                end_game,
                unpacked_bytes: cursor.number()?,
                extent: Extent::take(cursor)?,
            })
        })?;
        (end_game == games).then_some(TextTable(blocks))
    }

    /// The segment must have the game.
    pub fn block_of(&self, game: u32) -> &TextBlock {
        &self.0[self.0.partition_point(|block| block.end_game <= game)]
    }
}

impl Segment {
    /// The games whose texts cannot be read.
    pub fn lost_games(&self, poll: Poll) -> Result<Vec<Range<u32>>> {
        let Ok(table) = self.text_table() else { return Ok(Vec::from_iter(Some(0..self.head.games))) };
        let mut lost = Vec::new();
        for block in &table.0 {
            self.blocks.poll(poll)?;
            lost.extend(self.blocks.read(block.extent).is_err().then_some(block.first_game..block.end_game));
        }
        Ok(lost)
    }

    /// Reads `games`, which are in order, and shows `visit` each with its number in the segment.
    pub fn each_game(
        &self,
        games: impl IntoIterator<Item = u32>,
        poll: Poll,
        mut visit: impl FnMut(&Game, u32) -> Result<()>,
    ) -> Result<()> {
        let (mut texts, mut games) = (TextReader::default(), games.into_iter().peekable());
        while let Some(&first) = games.peek() {
            self.blocks.poll(poll)?;
            let end = self.text_table()?.block_of(first).end_game;
            let together: Vec<_> = std::iter::from_fn(|| games.next_if(|&game| game < end)).collect();
            let (mut batch, mut outcome) =
                (StoredBatch { options: Options::unlimited(), ..StoredBatch::default() }, Ok(()));
            texts.read(self, &together, &mut batch)?;
            batch.each_game(|reader, number| {
                if outcome.is_ok() {
                    outcome = match reader.game().fault() {
                        None => visit(&reader.game(), number as u32),
                        Some(_) => Err(self.damaged()),
                    };
                }
            });
            outcome?;
        }
        Ok(())
    }
}

/// It keeps the last block that it read.
#[derive(Default)]
pub struct TextReader {
    decompressor: Option<Decompressor<'static>>,
    block: Option<(Extent, Vec<u8>)>,
}

impl TextReader {
    /// Adds `games`, which are in order, under their numbers in the segment.
    pub fn read(&mut self, segment: &Segment, mut games: &[u32], batch: &mut StoredBatch) -> Result<()> {
        while let Some(&first) = games.first() {
            let block = segment.text_table()?.block_of(first);
            let mut cursor = Cursor(self.unpack(segment, block.extent)?);
            for game in block.first_game..block.end_game {
                let Some(&wanted) = games.first().filter(|&&wanted| wanted < block.end_game) else { break };
                let (shape, bytes) =
                    take_game(&mut cursor).ok_or_else(|| segment.blocks.damaged(block.extent))?;
                if game == wanted {
                    batch.games.push(StoredGame { number: game.into(), start: batch.text.len(), shape });
                    batch.text.extend_from_slice(bytes);
                    games = &games[1..];
                }
            }
        }
        Ok(())
    }

    fn unpack(&mut self, segment: &Segment, extent: Extent) -> Result<&[u8]> {
        let bytes = match self.block.take() {
            Some((known, bytes)) if known == extent => bytes,
            _ => segment.blocks.unpack(extent, self.decompressor.get_or_insert_default())?,
        };
        Ok(&self.block.insert((extent, bytes)).1)
    }
}
