//! Telling duplicates, by a hash of what makes two games the same.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::each_ply;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, Ply};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trait {
    Start,
    /// The main line, however it is spelled or annotated.
    Moves,
    Tag(String),
}

/// 88 bits. Among a billion different games, the odds that any two share them are under one in 10^8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    pub(in crate::bulk) bucket: u8,
    pub(in crate::bulk) rest: [u8; 10],
}

impl Fingerprint {
    pub(super) fn of(game: &Game, traits: &[Trait], cpu: Cpu) -> Result<Fingerprint, Fault> {
        let mut hasher = DefaultHasher::new();
        for one in traits {
            match one {
                Trait::Start => game.starting_position()?.zobrist().hash(&mut hasher),
                Trait::Moves => moves(game, cpu)?.hash(&mut hasher),
                Trait::Tag(name) if name == "Result" => game.result().hash(&mut hasher),
                Trait::Tag(name) => game.tag(name).hash(&mut hasher),
            }
        }
        let mut rest = [0; 10];
        rest[..8].copy_from_slice(&hasher.finish().to_le_bytes());
        // SipHash's state is wider than its result, so one more byte draws fresh bits from it.
        hasher.write_u8(0);
        let [bucket, ninth, tenth, ..] = hasher.finish().to_le_bytes();
        rest[8..].copy_from_slice(&[ninth, tenth]);
        Ok(Fingerprint { bucket, rest })
    }
}

fn moves(game: &Game, cpu: Cpu) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::with_capacity(3 * game.tokens().len());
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
