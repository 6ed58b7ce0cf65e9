//! The list of the segments, in the order of their games.

use std::io;

use super::bytes::{Cursor, put_number};
use super::file::{BlockWriter, Blocks, Extent};
use crate::database::Result;

pub struct Directory {
    /// How many games the imports before the last one added.
    pub earlier_games: u64,
    pub segments: Vec<Extent>,
}

impl Directory {
    pub fn read(blocks: &Blocks, extent: Extent) -> Result<Directory> {
        let parse = |mut cursor: Cursor| {
            Some(Directory { earlier_games: cursor.number()?, segments: cursor.list(Extent::take)? })
        };
        parse(Cursor(&blocks.read(extent)?)).ok_or_else(|| blocks.damaged(extent))
    }

    pub fn write(&self, writer: &mut BlockWriter) -> io::Result<Extent> {
        let mut bytes = Vec::new();
        put_number(&mut bytes, self.earlier_games);
        put_number(&mut bytes, self.segments.len() as u64);
        self.segments.iter().for_each(|segment| segment.put(&mut bytes));
        writer.write(&bytes)
    }
}
