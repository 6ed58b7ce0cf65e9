//! The 255 colours that stand for those of one frame.
//!
//! A diagram has a few flat colours, which must stay exact, and many blends along the edges, which need only be near.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Pixel;

/// The last index is left for pixels that show the frame before.
pub const TRANSPARENT: u8 = 255;
/// So many go to the commonest colours. Each of the others goes to the colour that is then served worst.
const COMMONEST: usize = 96;

pub struct Palette {
    colors: Vec<Pixel>,
    indices: BTreeMap<Pixel, u8>,
}

/// A colour of the frame, and the nearest that the palette has so far.
struct Match {
    color: Pixel,
    index: u8,
    distance: u32,
}

impl Palette {
    pub fn of(pixels: &[Option<Pixel>]) -> Palette {
        let mut matches: Vec<_> =
            commonest_first(pixels).map(|color| Match { color, index: 0, distance: u32::MAX }).collect();
        let mut colors = Vec::new();
        for index in (0..TRANSPARENT).take(matches.len()) {
            let next = match usize::from(index) {
                rank @ ..COMMONEST => matches.get(rank),
                _ => matches.iter().max_by_key(|found| found.distance),
            };
            let color = next.expect("there are colours left").color;
            colors.push(color);
            for found in &mut matches {
                let distance = distance(color, found.color);
                if distance < found.distance {
                    (found.index, found.distance) = (index, distance);
                }
            }
        }
        Palette { colors, indices: matches.iter().map(|found| (found.color, found.index)).collect() }
    }

    /// The pixel must be one of those that the palette was made from.
    pub fn index(&self, pixel: Option<Pixel>) -> u8 {
        pixel.map_or(TRANSPARENT, |color| self.indices[&color])
    }

    /// All 256 entries, as a GIF holds them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.colors.concat();
        bytes.resize(3 * 256, 0);
        bytes
    }
}

fn commonest_first(pixels: &[Option<Pixel>]) -> impl Iterator<Item = Pixel> {
    let mut counts = BTreeMap::new();
    for run in pixels.chunk_by(PartialEq::eq) {
        if let Some(color) = run[0] {
            *counts.entry(color).or_insert(0) += run.len();
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().map(|(color, _)| color)
}

fn distance(one: Pixel, other: Pixel) -> u32 {
    one.into_iter().zip(other).map(|(first, second)| u32::from(first.abs_diff(second)).pow(2)).sum()
}
