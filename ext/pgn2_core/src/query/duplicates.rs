//! The decisions that depend on the games before: duplicates, and where to stop.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Query, each_ply};
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, Ply};
use crate::rules::endings::Decisive;

/// Something that two games share if they are the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trait {
    Start,
    /// The main line, however it is spelled or annotated.
    Moves,
    /// The `White` and `Black` tags.
    Players,
    Result,
    Tag(String),
}

/// 88 bits. Among a billion different games, the odds that any two share them are under one in 10^8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    bucket: u8,
    rest: [u8; 10],
}

impl Fingerprint {
    /// `None` if the game has none of the traits, since nothing then shows that it is the same as another.
    #[inline]
    pub(crate) fn of(game: &Game, traits: &[Trait], cpu: Cpu) -> Result<Option<Fingerprint>, Fault> {
        if traits.is_empty() { Ok(None) } else { Fingerprint::hash(game, traits, cpu) }
    }

    fn hash(game: &Game, traits: &[Trait], cpu: Cpu) -> Result<Option<Fingerprint>, Fault> {
        let (mut hasher, mut has_any) = (DefaultHasher::new(), false);
        for one in traits {
            match one {
                Trait::Start if game.is_diagram() => game.tag("FEN").hash(&mut hasher),
                Trait::Start => game.starting_position()?.zobrist().hash(&mut hasher),
                Trait::Moves => (game.variant(), moves(game, cpu)?).hash(&mut hasher),
                Trait::Result => game.result().hash(&mut hasher),
                Trait::Players => (game.tag("White"), game.tag("Black")).hash(&mut hasher),
                Trait::Tag(name) => game.tag(name).hash(&mut hasher),
            }
            has_any = has_any
                || match one {
                    Trait::Players => game.find_tag("White").or(game.find_tag("Black")).is_some(),
                    Trait::Tag(name) => game.find_tag(name).is_some(),
                    _ => true,
                };
        }
        let mut rest = [0; 10];
        rest[..8].copy_from_slice(&hasher.finish().to_le_bytes());
        // SipHash's state is wider than its result, so one more byte draws fresh bits from it.
        hasher.write_u8(0);
        let [bucket, ninth, tenth, ..] = hasher.finish().to_le_bytes();
        rest[8..].copy_from_slice(&[ninth, tenth]);
        Ok(has_any.then_some(Fingerprint { bucket, rest }))
    }
}

fn moves(game: &Game, cpu: Cpu) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::with_capacity(2 * game.tokens().len());
    if game.is_diagram() {
        return Ok(bytes);
    }
    each_ply(
        game,
        cpu,
        #[inline(always)]
        |Ply { mv, .. }| {
            bytes.extend_from_slice(&mv.code().to_le_bytes());
        },
    )?;
    Ok(bytes)
}

/// A bit for each of the first 64 traits: whether any game so far, chosen or not, has had it.
#[derive(Debug, Default)]
pub struct TagsSeen(AtomicU64);

impl TagsSeen {
    pub(crate) fn note(&self, has_tag: impl Fn(&str) -> bool, traits: &[Trait]) {
        let seen = self.0.load(Ordering::Relaxed);
        for (index, one) in traits.iter().enumerate().take(64).filter(|(index, _)| seen >> index & 1 == 0) {
            if !matches!(one, Trait::Tag(name) if !has_tag(name)) {
                self.0.fetch_or(1 << index, Ordering::Relaxed);
            }
        }
    }
}

impl Query {
    /// Once all games are in: a tag to tell them apart by that none of them has, and so most likely a slip.
    pub fn absent_tag(&self, deduplicator: &Deduplicator) -> Option<&str> {
        let seen = self.tags_seen.0.load(Ordering::Relaxed);
        let (_, absent) =
            self.unique_by.iter().enumerate().take(64).find(|(index, _)| seen >> index & 1 == 0)?;
        match absent {
            Trait::Tag(name) if deduplicator.chosen > 0 && deduplicator.wants_more() => Some(name),
            _ => None,
        }
    }

    /// Takes every game, chosen or not, to learn which of the query's names and tags match nothing.
    #[inline]
    pub fn note<'a>(&self, game: impl Fn() -> Game<'a>) {
        self.nearest_names.note(&game);
        self.unseen_tags.note(|name| game().find_tag(name).is_some());
    }

    /// Once all games are in: see [`NearestNames::report`](super::NearestNames::report).
    pub fn unmatched_names(&self, deduplicator: &Deduplicator) -> Vec<(String, Vec<String>)> {
        if deduplicator.has_seen_all() { self.nearest_names.report() } else { Vec::new() }
    }

    /// Once all games are in: the tags that the query compares, and that none of them has.
    pub fn unmatched_tags(&self, deduplicator: &Deduplicator) -> Vec<String> {
        if deduplicator.has_seen_all() { self.unseen_tags.report() } else { Vec::new() }
    }
}

pub struct Deduplicator {
    /// In many tables, because one that grows is held twice for a moment. A game costs at most 26 bytes.
    seen: Vec<HashSet<[u8; 10]>>,
    limit: u64,
    last_game: u64,
    games: u64,
    chosen: u64,
    duplicates: u64,
}

impl Deduplicator {
    pub fn new(query: &Query) -> Deduplicator {
        Deduplicator {
            seen: vec![HashSet::new(); if query.unique_by.is_empty() { 0 } else { 256 }],
            limit: query.limit.unwrap_or(u64::MAX),
            last_game: query.last_game(),
            games: 0,
            chosen: 0,
            duplicates: 0,
        }
    }

    /// All that have been read from every input, wanted or not, good or bad.
    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn chosen(&self) -> u64 {
        self.chosen
    }

    pub fn duplicates(&self) -> u64 {
        self.duplicates
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.chosen >= self.limit
    }

    /// Whether a game that is still unread could be chosen.
    #[inline]
    pub fn wants_more(&self) -> bool {
        !self.is_full() && self.games < self.last_game
    }

    #[inline]
    pub fn count_read(&mut self, games: u64) {
        self.games += games;
    }

    /// Counts matching games that were not read, and cannot be duplicates.
    pub fn count_chosen(&mut self, games: u64) {
        self.chosen = self.limit.min(self.chosen + games);
    }

    /// Remembers a matching game, without counting it.
    #[inline]
    pub fn is_new(&mut self, fingerprint: Option<Fingerprint>) -> bool {
        fingerprint.is_none_or(|print| self.seen[usize::from(print.bucket)].insert(print.rest))
    }

    /// Counts a matching game, as chosen or as a duplicate.
    #[inline]
    pub fn admit(&mut self, fingerprint: Option<Fingerprint>) -> bool {
        let is_new = self.is_new(fingerprint);
        *(if is_new { &mut self.chosen } else { &mut self.duplicates }) += 1;
        is_new
    }

    fn has_seen_all(&self) -> bool {
        self.games > 0 && self.wants_more()
    }
}
