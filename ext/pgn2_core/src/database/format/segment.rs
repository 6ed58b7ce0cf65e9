//! Some games in a row, with their own columns and index. A segment never changes once it is written.

use std::io;
use std::sync::Arc;

use once_cell::race::OnceBox;
use zstd::bulk::Decompressor;

use super::bytes::{Cursor, put_bytes, put_number};
use super::columns::Column;
use super::facts::Facts;
use super::file::{BlockWriter, Blocks, Extent};
use super::texts::TextTable;
use crate::database::Result;
use crate::file_bytes::FileError;

/// How many bits a game's number in its segment takes.
pub const GAME_BITS: u32 = 19;

#[derive(Default)]
pub struct Head {
    pub games: u32,
    pub irregular_games: u32,
    pub variant_games: u32,
    pub text_bytes: u64,
    /// A reader with a lower limit than one of these two refuses some game.
    pub longest_game: u64,
    pub deepest_variation: u64,
    pub facts: Extent,
    /// These three are tables of blocks.
    pub texts: Extent,
    pub lines: Extent,
    pub index: Extent,
    /// By the tags' names.
    pub columns: Vec<(String, Extent)>,
}

impl Head {
    pub fn write(&self, writer: &mut BlockWriter) -> io::Result<Extent> {
        let mut bytes = Vec::new();
        let Head {
            games, irregular_games, variant_games, text_bytes, longest_game, deepest_variation, ..
        } = *self;
        for number in [
            games.into(),
            irregular_games.into(),
            variant_games.into(),
            text_bytes,
            longest_game,
            deepest_variation,
        ] {
            put_number(&mut bytes, number);
        }
        [self.facts, self.texts, self.lines, self.index].iter().for_each(|extent| extent.put(&mut bytes));
        put_number(&mut bytes, self.columns.len() as u64);
        for (name, extent) in &self.columns {
            put_bytes(&mut bytes, name.as_bytes());
            extent.put(&mut bytes);
        }
        writer.write(&bytes)
    }

    fn parse(cursor: &mut Cursor) -> Option<Head> {
        Some(Head {
            games: cursor.number().filter(|games| (1..=1 << GAME_BITS).contains(games))?,
            irregular_games: cursor.number()?,
            variant_games: cursor.number()?,
            text_bytes: cursor.number()?,
            longest_game: cursor.number()?,
            deepest_variation: cursor.number()?,
            facts: Extent::take(cursor)?,
            texts: Extent::take(cursor)?,
            lines: Extent::take(cursor)?,
            index: Extent::take(cursor)?,
            columns: cursor.list(|cursor| Some((cursor.text()?.into(), Extent::take(cursor)?)))?,
        })
    }
}

/// It reads each table and column on first use, and keeps it. No thread waits for another, which a fork may have lost.
pub struct Segment {
    pub blocks: Arc<Blocks>,
    pub extent: Extent,
    pub head: Head,
    facts: OnceBox<Facts>,
    texts: OnceBox<TextTable>,
    lines: OnceBox<Vec<u8>>,
    index: OnceBox<Vec<u8>>,
    columns: Vec<OnceBox<Column>>,
}

impl Segment {
    pub fn open(blocks: Arc<Blocks>, extent: Extent) -> Result<Segment> {
        let head = Head::parse(&mut Cursor(&blocks.read(extent)?)).ok_or_else(|| blocks.damaged(extent))?;
        let columns = head.columns.iter().map(|_| OnceBox::new()).collect();
        let (facts, texts, lines, index) = Default::default();
        Ok(Segment { blocks, extent, head, facts, texts, lines, index, columns })
    }

    pub fn facts(&self) -> Result<&Facts> {
        self.kept(&self.facts, self.head.facts, |bytes| Facts::parse(bytes, self.head.games))
    }

    pub fn text_table(&self) -> Result<&TextTable> {
        self.kept(&self.texts, self.head.texts, |bytes| TextTable::parse(&bytes, self.head.games))
    }

    pub fn line_table(&self) -> Result<&[u8]> {
        self.kept(&self.lines, self.head.lines, Some).map(Vec::as_slice)
    }

    pub fn index_table(&self) -> Result<&[u8]> {
        self.kept(&self.index, self.head.index, Some).map(Vec::as_slice)
    }

    /// Whether any game has the tag with this name, in any case. An irregular game may have it all the same.
    pub fn has_column(&self, name: &str) -> bool {
        self.find_column(name).is_some()
    }

    pub fn column(&self, name: &str) -> Result<Option<&Column>> {
        let Some(index) = self.find_column(name) else { return Ok(None) };
        let extent = self.head.columns[index].1;
        let read = || {
            let bytes = self.blocks.unpack(extent, &mut Decompressor::default())?;
            Column::parse(&bytes, self.head.games).map(Box::new).ok_or_else(|| self.blocks.damaged(extent))
        };
        self.columns[index].get_or_try_init(read).map(Some)
    }

    /// For parts that are each sound, and do not fit together.
    pub fn damaged(&self) -> FileError {
        self.blocks.damaged_between(0, self.extent.end())
    }

    fn find_column(&self, name: &str) -> Option<usize> {
        self.head.columns.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    fn kept<'a, T>(
        &self,
        slot: &'a OnceBox<T>,
        extent: Extent,
        parse: impl FnOnce(Vec<u8>) -> Option<T>,
    ) -> Result<&'a T> {
        slot.get_or_try_init(|| {
            parse(self.blocks.read(extent)?).map(Box::new).ok_or_else(|| self.blocks.damaged(extent))
        })
    }
}
