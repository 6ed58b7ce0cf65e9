//! The database file: games as written, and beside them what lets a query skip work.
//!
//! `format` has the file's parts, each with its writer and its reader. `import` adds games, and `search` answers
//! queries. All of `search` but the reading of games is an accelerator for the selector.

mod format;
mod import;
mod listing;
mod search;

use std::path::Path;
use std::sync::Arc;

pub use format::header::{HEAD_BYTES, is_database};
pub use import::{Encode, Encoded, Import, SegmentLimits};
pub use listing::Numbers;
pub use search::Search;

use crate::file_bytes::FileError;
use crate::pgn::input::Poll;
use format::directory::Directory;
use format::file::Blocks;
use format::header::Header;
use format::segment::Segment;

type Result<T, E = FileError> = std::result::Result<T, E>;

/// The file as one import left it. Later ones change nothing of that.
///
/// It takes no lock and has no file position, so threads and forked processes can share it.
pub struct Database {
    blocks: Arc<Blocks>,
    header: Header,
    /// Each with the number of its first game.
    segments: Vec<(u64, Arc<Segment>)>,
    size: u64,
    /// How many games the imports before the last one added.
    earlier_games: u64,
}

impl Database {
    pub fn open(path: &Path) -> Result<Database> {
        let blocks = Arc::new(Blocks::open(path)?);
        Database::load(Header::read(&blocks)?, blocks, &[])
    }

    /// [`Database::open`], which keeps what has been read of the segments that the two files share.
    pub fn reopened(&self, path: &Path) -> Result<Database> {
        let blocks = Arc::new(Blocks::open(path)?);
        Database::load(Header::read(&blocks)?, blocks, &self.segments)
    }

    /// For a fuzzer, which could not otherwise get past the checksums.
    pub fn open_unverified(path: &Path) -> Result<Database> {
        let blocks = Arc::new(Blocks::open(path)?.unverified());
        Database::load(Header::read(&blocks)?, blocks, &[])
    }

    /// The file as it is now. What has been read of it already is kept.
    pub fn refreshed(self: &Arc<Database>) -> Result<Arc<Database>> {
        let header = Header::read(&self.blocks)?;
        if header == self.header {
            return Ok(Arc::clone(self));
        }
        Database::load(header, Arc::clone(&self.blocks), &self.segments).map(Arc::new)
    }

    fn load(header: Header, blocks: Arc<Blocks>, known: &[(u64, Arc<Segment>)]) -> Result<Database> {
        let directory = Directory::read(&blocks, header.directory)?;
        let (mut segments, mut size) = (Vec::new(), 0);
        for &extent in &directory.segments {
            let segment = match known.get(segments.len()).filter(|(_, known)| known.extent == extent) {
                Some((_, known)) => Arc::clone(known),
                None => Arc::new(Segment::open(Arc::clone(&blocks), extent)?),
            };
            let first = size;
            size += u64::from(segment.head.games);
            segments.push((first, segment));
        }
        Ok(Database { blocks, header, segments, size, earlier_games: directory.earlier_games })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Reads every byte, against one checksum of them all. Gives how many more the file has after its end.
    pub fn verify(&self, poll: Poll) -> Result<u64> {
        if self.header.is_whole(&self.blocks, poll)? {
            return Ok(self.blocks.length()?.saturating_sub(self.header.end()));
        }
        let mut lost: Vec<(u64, u64)> = Vec::new();
        for (first, segment) in &self.segments {
            for games in segment.lost_games(poll)? {
                let (start, end) = (first + u64::from(games.start), first + u64::from(games.end));
                match lost.last_mut().filter(|(_, last)| *last == start) {
                    Some((_, last)) => *last = end,
                    None => lost.push((start + 1, end)),
                }
            }
        }
        let list = Vec::from_iter(lost.iter().map(|(first, last)| format!("{first}-{last}"))).join(",");
        Err(self.blocks.refuse(match lost[..] {
            [] => "the database is damaged, but its games are whole. Import it into a new file to mend it"
                .into(),
            _ => format!(
                "the database is damaged, and games {list} are lost. The others can still be imported"
            ),
        }))
    }
}
