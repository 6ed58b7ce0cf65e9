//! The games that a file already has, for an import that drops duplicates.

use std::collections::HashSet;

use crate::cpu::Cpu;
use crate::database::format::index;
use crate::database::format::segment::Segment;
use crate::database::{Database, Result};
use crate::pgn::input::Poll;
use crate::query::{Deduplicator, Fingerprint, Trait};

pub struct KnownGames {
    database: Database,
    /// The keys of the main lines that have been looked for, and found.
    recalled_lines: HashSet<u64>,
    has_recalled_all: bool,
}

impl KnownGames {
    pub fn new(database: Database) -> KnownGames {
        KnownGames { database, recalled_lines: HashSet::new(), has_recalled_all: false }
    }

    /// Makes sure that `deduplicator` knows every old game that could be the same as one with one of these lines.
    /// Where the moves are among the `traits`, the index spares it the others.
    pub fn recall(
        &mut self,
        line_keys: impl Iterator<Item = u64>,
        traits: &[Trait],
        deduplicator: &mut Deduplicator,
        poll: Poll,
    ) -> Result<()> {
        let mut remember = |segment: &Segment, games: Vec<u32>| {
            segment.each_game(games, poll, |game, _| {
                deduplicator
                    .is_new(Fingerprint::of(game, traits, Cpu::detect()).map_err(|_| segment.damaged())?);
                Ok(())
            })
        };
        let mut segments = self.database.segments.iter().map(|(_, segment)| segment);
        if !traits.contains(&Trait::Moves) || !Cpu::detect().accelerates() {
            if std::mem::replace(&mut self.has_recalled_all, true) {
                return Ok(());
            }
            return segments.try_for_each(|segment| remember(segment, (0..segment.head.games).collect()));
        }
        let mut keys: Vec<_> = line_keys.filter(|key| !self.recalled_lines.contains(key)).collect();
        keys.sort_unstable();
        keys.dedup();
        for segment in segments {
            let mut games = Vec::new();
            for &key in &keys {
                let before = games.len();
                index::find(segment, key)?.each_game(segment, |game| games.push(game))?;
                if games.len() > before {
                    self.recalled_lines.insert(key);
                }
            }
            games.sort_unstable();
            games.dedup();
            remember(segment, games)?;
        }
        Ok(())
    }
}
