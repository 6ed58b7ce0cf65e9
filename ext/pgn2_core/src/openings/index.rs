//! An accelerator for [`look_up`], which takes microseconds: it knows beforehand which positions have a name.
//!
//! `esca` cannot list its positions, so `named.bin` does. It has 17 bytes for each, little-endian and sorted: the
//! Polyglot key, by which `esca` files it, the occupied squares, and the number of pawns that have not moved.
//! `tests/core/openings.rs` writes and checks it.

use std::sync::OnceLock;

use super::{Opening, look_up};
use crate::polyglot;
use crate::rules::{Color, Position};

const NAMED: &[[u8; 17]] = include_bytes!("named.bin").as_chunks().0;
const FILTER_BITS: u32 = 18;

static KEYS: [u64; NAMED.len()] = {
    let (mut keys, mut at) = ([0; NAMED.len()], 0);
    while at < NAMED.len() {
        keys[at] = word(at, 0);
        at += 1;
    }
    keys
};

/// A bit for each hash of a named position's occupied squares. It turns away nearly all others.
static FILTER: [u64; 1 << (FILTER_BITS - 6)] = {
    let (mut filter, mut at) = ([0; 1 << (FILTER_BITS - 6)], 0);
    while at < NAMED.len() {
        let hash = hash(occupied(at));
        filter[hash / 64] |= 1 << (hash % 64);
        at += 1;
    }
    filter
};

/// For each number of men, the fewest unmoved pawns in a named position with no more men.
const FEWEST_AT_HOME: [u32; 65] = {
    let (mut fewest, mut at) = ([u32::MAX; 65], 0);
    while at < NAMED.len() {
        let (mut men, at_home) = (occupied(at).count_ones() as usize, NAMED[at][16] as u32);
        while men < fewest.len() {
            if at_home < fewest[men] {
                fewest[men] = at_home;
            }
            men += 1;
        }
        at += 1;
    }
    fewest
};

static NAMES: [OnceLock<Option<Opening>>; NAMED.len()] = [const { OnceLock::new() }; NAMED.len()];

const fn word(at: usize, word: usize) -> u64 {
    u64::from_le_bytes(NAMED[at].as_chunks().0[word])
}

const fn occupied(at: usize) -> u64 {
    word(at, 1)
}

const fn hash(occupied: u64) -> usize {
    ((occupied ^ (occupied >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - FILTER_BITS)) as usize
}

#[inline(always)]
pub fn may_be_named(position: &Position) -> bool {
    let hash = hash(position.board.occupied().inner());
    FILTER[hash / 64] >> (hash % 64) & 1 != 0
}

#[inline(always)]
pub fn find(position: &Position) -> Option<Opening> {
    if may_be_named(position) { find_by_key(position) } else { None }
}

fn find_by_key(position: &Position) -> Option<Opening> {
    if position.chess960 {
        return None;
    }
    let at = KEYS.binary_search(&polyglot::key(position)).ok()?;
    *NAMES[at].get_or_init(|| look_up(position))
}

/// Captured men never come back, and neither does a pawn to its home square.
#[inline(always)]
pub fn is_past_every_name(position: &Position) -> bool {
    let board = &position.board;
    let at_home =
        (board.pawns(Color::White).inner() & 0xff00) | (board.pawns(Color::Black).inner() & 0xff << 48);
    at_home.count_ones() < FEWEST_AT_HOME[board.occupied().inner().count_ones() as usize]
}
