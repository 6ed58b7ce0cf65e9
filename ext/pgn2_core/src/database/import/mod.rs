//! Adding games to a file, all or none.
//!
//! New blocks go after the old ones and reach the disk before the header points to them. So no journal is needed,
//! and readers take no lock. The caller sees to it that there is one writer at a time.

mod encode;
mod known_games;
mod segment_builder;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use encode::{Encode, Encoded};
use known_games::KnownGames;
use segment_builder::SegmentBuilder;
pub use segment_builder::SegmentLimits;

use super::format::directory::Directory;
use super::format::file::{BlockWriter, Blocks, Extent};
use super::format::header::Header;
use super::format::segment::Segment;
use super::{Database, Result};
use crate::bulk::{Output, Report};
use crate::file_bytes::FileError;
use crate::pgn::Gap;
use crate::pgn::input::Poll;
use crate::query::{Deduplicator, Query};

/// When the last so many segments all have less text than one of the sizes, they are written again as one. So many
/// small imports slow a search only a little, and a game is written again at most three times.
const SEGMENTS_MERGED: usize = 16;
const SMALL_SEGMENTS: [u64; 3] = [40 << 10, 640 << 10, 10 << 20];

pub struct Import {
    path: PathBuf,
    writer: BlockWriter,
    /// What the file held before, if anything.
    old: Option<KnownGames>,
    /// Where the file ends unless the import is committed.
    old_end: u64,
    earlier_games: u64,
    /// Each with its length in text.
    segments: Vec<(Extent, u64)>,
    builder: SegmentBuilder,
    limits: SegmentLimits,
    added: u64,
    poll: Poll,
}

impl Import {
    /// `path` must be an empty file, unless this `appends`. `poll` is called during long work, to stop it.
    pub fn begin(path: &Path, appends: bool, limits: SegmentLimits, poll: Poll) -> Result<Import> {
        let old = appends.then(|| Database::open(path)).transpose()?;
        let (old_end, checksum) =
            old.as_ref().map_or((Header::BYTES as u64, 0), |old| (old.header.end(), old.header.checksum));
        let writer =
            File::options().write(true).open(path).and_then(|file| BlockWriter::new(file, old_end, checksum));
        let segments = old.iter().flat_map(|old| &old.segments);
        Ok(Import {
            path: path.into(),
            writer: writer.map_err(|source| FileError::io(path, source))?,
            segments: segments.map(|(_, segment)| (segment.extent, segment.head.text_bytes)).collect(),
            earlier_games: old.as_ref().map_or(0, Database::size),
            old: old.map(KnownGames::new),
            old_end,
            builder: SegmentBuilder::default(),
            limits,
            added: 0,
            poll,
        })
    }

    /// To be called before `report` is delivered: tells `deduplicator` of the old games that its games may repeat.
    pub fn recall(
        &mut self,
        report: &Report<Encode>,
        query: &Query,
        deduplicator: &mut Deduplicator,
    ) -> Result<()> {
        let Some(old) = self.old.as_mut().filter(|_| !query.unique_by.is_empty()) else { return Ok(()) };
        old.recall(report.items().map(|game| game.line_key), &query.unique_by, deduplicator, self.poll)
    }

    pub fn add(&mut self, game: &Encoded, text: &[u8]) -> Result<()> {
        self.added += 1;
        self.store(game, text)
    }

    /// Writes all but the header, which is the last that can fail for lack of room.
    fn prepare(&mut self) -> Result<Header> {
        self.end_segment()?;
        for size in SMALL_SEGMENTS {
            let small = self.segments.iter().rev().take_while(|(_, bytes)| *bytes < size).count();
            if small >= SEGMENTS_MERGED {
                self.merge_last(small)?;
            }
        }
        let segments = self.segments.iter().map(|(extent, _)| *extent).collect();
        let directory = Directory { earlier_games: self.earlier_games, segments };
        self.attempt(|this| {
            let directory = directory.write(&mut this.writer)?;
            this.writer.flush()?;
            this.writer.file().sync_data()?;
            (this.poll)()?;
            Ok(Header { directory, checksum: this.writer.checksum() })
        })
    }

    /// Gives how many games the file has now.
    pub fn commit(&mut self) -> Result<u64> {
        if self.added > 0 || self.old.is_none() {
            let header = self.prepare()?;
            self.attempt(|this| {
                header.write(this.writer.file())?;
                this.old_end = header.end();
                this.writer.file().sync_data()
            })?;
        }
        Ok(self.earlier_games + self.added)
    }

    /// Gives back the room of what has not been committed. If that fails, the next import does it.
    pub fn close(self) {
        drop(self.writer.file().set_len(self.old_end));
    }

    fn store(&mut self, game: &Encoded, text: &[u8]) -> Result<()> {
        self.attempt(|this| this.builder.add(game, text, &mut this.writer))?;
        if self.builder.is_full(self.limits) { self.end_segment() } else { Ok(()) }
    }

    fn end_segment(&mut self) -> Result<()> {
        if !self.builder.is_empty() {
            let segment = self.attempt(|this| this.builder.finish(&mut this.writer, this.poll))?;
            self.segments.push(segment);
        }
        Ok(())
    }

    /// The old copies stay, because a reader may be using them.
    fn merge_last(&mut self, count: usize) -> Result<()> {
        self.attempt(|this| this.writer.flush())?;
        let (blocks, mut text) = (Arc::new(Blocks::open(&self.path)?), Vec::new());
        for (extent, _) in self.segments.split_off(self.segments.len() - count) {
            let segment = Segment::open(Arc::clone(&blocks), extent)?;
            segment.each_game(0..segment.head.games, self.poll, |game, _| {
                text.clear();
                let encoded = Encode(Gap::None).take(game, &mut text).map_err(|_| segment.damaged())?;
                self.store(&encoded, &text)
            })?;
        }
        self.end_segment()
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Import) -> io::Result<T>) -> Result<T> {
        work(self).map_err(|source| FileError::io(&self.path, source))
    }
}
