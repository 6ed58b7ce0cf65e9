//! Writes well-formed tables of any material, whose values are noise.
//!
//! A real seven-piece table has gigabytes. Here all signposts point into the same few blocks, so the
//! file is small, yet two probers agree on it only if they find the same index for each position.

use std::path::Path;

use fastrand::Rng;
use pgn2_core::rules::Piece;

use super::pieces;

const SPAN_BITS: u32 = 22;
/// A block holds 256 two-bit codes, each for 256 values.
const BLOCKS: u32 = 200;
/// Symbols are in levels of four, each made of pairs from the next. The last level is of values.
const LEVELS: u16 = 9;

/// What one part of a table stores.
#[derive(Clone, Copy)]
pub enum Content {
    Constant(u8),
    /// A random choice of these values at each index.
    Noise([u16; 4]),
}

pub struct Synthetic<'a> {
    pub name: &'a str,
    /// For a WDL table, one for each side to move. For a DTZ table, one.
    pub contents: &'a [Content],
    /// The flags of a DTZ table: 2 for a map of values, and 16 more if that is of 16-bit numbers.
    pub dtz_flags: Option<u8>,
}

impl Synthetic<'_> {
    pub fn write(&self, folder: &Path, random: &mut Rng) {
        let extension = if self.dtz_flags.is_some() { "rtbz" } else { "rtbw" };
        std::fs::write(folder.join(format!("{}.{extension}", self.name)), self.bytes(random)).unwrap();
    }

    fn bytes(&self, random: &mut Rng) -> Vec<u8> {
        let (white, black) = self.name.split_once('v').unwrap();
        let (split, pawns) = (white != black, self.name.contains('P'));
        let contents = if split { self.contents } else { &self.contents[..1] };
        let mut file = if self.dtz_flags.is_some() {
            vec![0xD7, 0x66, 0x0C, 0xA5]
        } else {
            vec![0x71, 0xE8, 0x23, 0x5D]
        };
        file.push(((self.name.len() as u8 - 1) << 4) | (u8::from(pawns) << 1) | u8::from(split));

        let mut parts = Vec::new();
        for pawn_file in 0..if pawns { 4 } else { 1 } {
            let sides = [(); 2].map(|()| arrangement(self.name, pawn_file, random));
            file.extend(sides[0].0.iter().zip(&sides[1].0).map(|(low, high)| low | high << 4));
            parts.extend(contents.iter().copied().zip(sides.map(|side| side.1)));
        }
        pad(&mut file, 2);
        for &(content, _) in &parts {
            describe(&mut file, content, self.dtz_flags.unwrap_or(0), random);
        }
        if let Some(flags) = self.dtz_flags {
            parts.iter().for_each(|_| write_map(&mut file, flags, random));
            pad(&mut file, 2);
        }
        parts.retain(|part| matches!(part.0, Content::Noise(_)));
        for _ in 0..parts.iter().map(|part| part.1.div_ceil(1 << SPAN_BITS)).sum() {
            file.extend(random.u32(BLOCKS / 4..3 * BLOCKS / 4).to_le_bytes());
            file.extend(random.u16(..).to_le_bytes());
        }
        file.resize(file.len() + parts.len() * 2 * BLOCKS as usize, 0xFF);
        pad(&mut file, 64);
        file.extend((0..parts.len() * 64 * BLOCKS as usize + 16).map(|_| random.u8(..)));
        file
    }
}

/// A random order of the pieces and of their digits in the index, and the number of indices.
fn arrangement(name: &str, pawn_file: u64, random: &mut Rng) -> (Vec<u8>, u64) {
    let pieces = pieces(name);
    let mut groups: Vec<Vec<Piece>> = pieces.chunk_by(|a, b| a == b).map(<[Piece]>::to_vec).collect();
    random.shuffle(&mut groups);
    let pawn_groups = groups.iter().filter(|group| group[0].is_pawn()).count();
    let mut size = 0;
    if pawn_groups > 0 {
        // The side with fewer pawns leads, or else White.
        groups.sort_by_key(|group| group[0].is_pawn().then(|| (group.len(), group[0].is_black())).ok_or(()));
        size += (0..6).map(|rank| choose(47 - 12 * pawn_file - 2 * rank, groups[0].len() - 1)).sum::<u64>();
    } else {
        groups.sort_by_key(|group| group.len() > 1);
        let leaders = groups.iter().filter(|group| group.len() == 1).count().min(3);
        let lead = groups.drain(..leaders).flatten().collect();
        groups.insert(0, lead);
        random.shuffle(&mut groups[1..]);
        size += if leaders == 2 { 462 } else { 31_332 };
    }
    let mut placed = groups[0].len();
    for group in &groups[1..] {
        size *= choose(if group[0].is_pawn() { 48 } else { 64 } - placed as u64, group.len());
        placed += group.len();
    }
    let mut header: Vec<u8> = (0..groups.len() as u8).collect();
    random.shuffle(&mut header);
    header.truncate(pawn_groups.max(1));
    header.extend(groups.concat().iter().map(|piece| piece.kind() as u8 + 1 + 8 * piece.color() as u8));
    (header, size)
}

fn describe(file: &mut Vec<u8>, content: Content, flags: u8, random: &mut Rng) {
    let values = match content {
        Content::Constant(value) => return file.extend([flags | 0x80, value]),
        Content::Noise(values) => values,
    };
    file.extend([flags, 6, SPAN_BITS as u8, 0]);
    file.extend(BLOCKS.to_le_bytes());
    file.extend([2, 2, 0, 0]);
    file.extend((4 * LEVELS).to_le_bytes());
    let mut pairs = Vec::new();
    for level in 1..LEVELS {
        let mut halves = [[0, 1, 2, 3].map(|nth| 4 * level + nth); 2];
        halves.iter_mut().for_each(|half| random.shuffle(half));
        pairs.extend(halves[0].into_iter().zip(halves[1]));
    }
    for (left, right) in pairs.into_iter().chain(values.map(|value| (value, 0xFFF))) {
        file.extend(&(u32::from(left) | u32::from(right) << 12).to_le_bytes()[..3]);
    }
}

/// Four lists of four or five distances.
fn write_map(file: &mut Vec<u8>, flags: u8, random: &mut Rng) {
    let (width, longest) = if flags & 16 == 0 { (1, 255) } else { (2, 1000) };
    if flags & 2 != 0 {
        pad(file, width);
        for _ in 0..4 {
            let count = random.u16(4..6);
            for number in std::iter::once(count).chain((0..count).map(|_| random.u16(..longest))) {
                file.extend(&number.to_le_bytes()[..width]);
            }
        }
    }
}

fn pad(file: &mut Vec<u8>, multiple: usize) {
    file.resize(file.len().next_multiple_of(multiple), 0);
}

fn choose(n: u64, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}
