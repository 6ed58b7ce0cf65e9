//! The decisions that depend on the games before: duplicates, and the limit.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Query, each_ply};
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, Ply};

/// Something that two games share if they are the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trait {
    Start,
    /// The main line, however it is spelled or annotated.
    Moves,
    /// The `White` and `Black` tags.
    Players,
    Tag(String),
}

/// 88 bits. Among a billion different games, the odds that any two share them are under one in 10^8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    bucket: u8,
    rest: [u8; 10],
    /// A bit for each of the first 64 traits that the game has.
    present: u64,
}

impl Fingerprint {
    /// `None` when duplicates are welcome.
    #[inline]
    pub(super) fn of(game: &Game, traits: &[Trait], cpu: Cpu) -> Result<Option<Fingerprint>, Fault> {
        if traits.is_empty() { Ok(None) } else { Fingerprint::hash(game, traits, cpu).map(Some) }
    }

    fn hash(game: &Game, traits: &[Trait], cpu: Cpu) -> Result<Fingerprint, Fault> {
        let (mut hasher, mut present) = (DefaultHasher::new(), 0);
        for (index, one) in traits.iter().enumerate() {
            let mut hash_tag =
                |name: &str| game.tag(name).inspect(|value| (name, value).hash(&mut hasher)).is_some();
            let has_it = match one {
                Trait::Players => hash_tag("White") | hash_tag("Black"),
                Trait::Tag(name) if !name.eq_ignore_ascii_case("Result") => hash_tag(name),
                Trait::Start if game.is_diagram() => hash_tag("FEN"),
                _ => {
                    match one {
                        Trait::Start => game.starting_position()?.zobrist().hash(&mut hasher),
                        Trait::Moves => moves(game, cpu)?.hash(&mut hasher),
                        _ => game.result().hash(&mut hasher),
                    }
                    true
                }
            };
            present |= u64::from(has_it) << index.min(63);
        }
        let mut rest = [0; 10];
        rest[..8].copy_from_slice(&hasher.finish().to_le_bytes());
        // SipHash's state is wider than its result, so one more byte draws fresh bits from it.
        hasher.write_u8(0);
        let [bucket, ninth, tenth, ..] = hasher.finish().to_le_bytes();
        rest[8..].copy_from_slice(&[ninth, tenth]);
        Ok(Fingerprint { bucket, rest, present })
    }
}

fn moves(game: &Game, cpu: Cpu) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::with_capacity(3 * game.tokens().len());
    if game.is_diagram() {
        return Ok(bytes);
    }
    each_ply(
        game,
        cpu,
        #[inline(always)]
        |Ply { mv, .. }| {
            bytes.extend_from_slice(&[
                mv.from().inner(),
                mv.to().inner(),
                mv.promotion().map_or(0, |kind| kind as u8),
            ]);
        },
    )?;
    Ok(bytes)
}

pub struct Deduplicator {
    /// In many tables, because one that grows is held twice for a moment. A game costs at most 26 bytes.
    seen: Vec<HashSet<[u8; 10]>>,
    traits: Vec<Trait>,
    /// The traits that some game has had.
    present: u64,
    limit: u64,
    chosen: u64,
}

impl Deduplicator {
    pub fn new(query: &Query) -> Deduplicator {
        Deduplicator {
            seen: vec![HashSet::new(); if query.unique_by.is_empty() { 0 } else { 256 }],
            traits: query.unique_by.clone(),
            present: 0,
            limit: query.limit.unwrap_or(u64::MAX),
            chosen: 0,
        }
    }

    pub fn chosen(&self) -> u64 {
        self.chosen
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.chosen >= self.limit
    }

    /// Counts a matching game, unless it is a duplicate.
    /// A game with none of the traits is its own, since nothing shows that it is the same as another.
    #[inline]
    pub fn admit(&mut self, fingerprint: Option<Fingerprint>) -> bool {
        let is_new = fingerprint.is_none_or(|print| {
            self.present |= print.present;
            print.present == 0 || self.seen[usize::from(print.bucket)].insert(print.rest)
        });
        self.chosen += u64::from(is_new);
        is_new
    }

    /// Once all games are in: a tag to tell them apart by that none of them has, and so most likely a slip.
    pub fn absent_tag(&self) -> Option<&str> {
        let is_absent = |index: usize| self.present >> index.min(63) & 1 == 0;
        self.traits.iter().enumerate().find_map(|(index, one)| match one {
            Trait::Tag(name) if is_absent(index) && self.chosen > 0 && !self.is_full() => Some(name.as_str()),
            _ => None,
        })
    }
}
