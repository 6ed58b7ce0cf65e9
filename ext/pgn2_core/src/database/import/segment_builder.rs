//! Gathering a segment. Its texts and lines are written as they come, and the rest is held until it is full.

use std::io;

use super::Encoded;
use crate::database::format::columns::ColumnsBuilder;
use crate::database::format::facts::Facts;
use crate::database::format::file::{BlockWriter, Extent};
use crate::database::format::index_builder::IndexBuilder;
use crate::database::format::lines::LinesBuilder;
use crate::database::format::segment::{GAME_BITS, Head};
use crate::database::format::texts::TextsBuilder;
use crate::pgn::input::Poll;

/// When a segment is full. They bound the memory of an import, and every segment adds to the time of a search.
#[derive(Clone, Copy)]
pub struct SegmentLimits {
    pub games: u32,
    /// Of sixteen bytes each.
    pub index_entries: usize,
    pub column_bytes: usize,
}

impl Default for SegmentLimits {
    fn default() -> SegmentLimits {
        SegmentLimits { games: 1 << GAME_BITS, index_entries: 30 << 20, column_bytes: 128 << 20 }
    }
}

#[derive(Default)]
pub struct SegmentBuilder {
    head: Head,
    facts: Facts,
    texts: TextsBuilder,
    lines: LinesBuilder,
    columns: ColumnsBuilder,
    index: IndexBuilder,
}

impl SegmentBuilder {
    pub fn add(&mut self, game: &Encoded, text: &[u8], writer: &mut BlockWriter) -> io::Result<()> {
        let (record, rest) = text.split_at(game.record_bytes);
        let (line, tags) = rest.split_at(game.line_bytes);
        self.texts.add(record, writer)?;
        self.lines.add(line, writer)?;
        let is_regular = self.columns.add(tags);
        self.facts.push(if is_regular { game.facts } else { game.facts.irregular() });
        self.index.add(self.head.games, &game.entries)?;

        let head = &mut self.head;
        head.games += 1;
        head.irregular_games += u32::from(!is_regular);
        head.variant_games += u32::from(game.facts.is_variant());
        head.text_bytes += record.len() as u64;
        head.longest_game = head.longest_game.max(game.body_bytes as u64);
        head.deepest_variation = head.deepest_variation.max(game.depth as u64);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.head.games == 0
    }

    pub fn is_full(&self, limits: SegmentLimits) -> bool {
        self.head.games >= limits.games.min(1 << GAME_BITS)
            || self.index.entries >= limits.index_entries
            || self.columns.bytes_held >= limits.column_bytes
    }

    /// Gives the segment's head and its length in text, and starts on the next one.
    pub fn finish(&mut self, writer: &mut BlockWriter, poll: Poll) -> io::Result<(Extent, u64)> {
        let facts = std::mem::take(&mut self.facts);
        let head = Head {
            texts: std::mem::take(&mut self.texts).finish(writer)?,
            lines: std::mem::take(&mut self.lines).finish(writer)?,
            columns: std::mem::take(&mut self.columns).finish(writer)?,
            facts: writer.write(facts.bytes())?,
            index: self.index.finish(&facts, writer, poll)?,
            ..std::mem::take(&mut self.head)
        };
        Ok((head.write(writer)?, head.text_bytes))
    }
}
