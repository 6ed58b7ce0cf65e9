//! A GIF that repeats for ever, in which each frame holds only what has changed.

use std::ops::Range;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::palette::{Palette, TRANSPARENT};
use crate::{Error, Pixel, svg};

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    size: u16,
    /// Empty before the first frame.
    shown: Vec<Pixel>,
}

impl Animation {
    pub fn new(size: u16) -> Result<Animation, Error> {
        let mut encoder = Encoder::new(Vec::new(), size, size, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Animation { encoder, size, shown: Vec::new() })
    }

    /// Adds a frame that stays for so many hundredths of a second.
    pub fn add(&mut self, svg: &str, delay: u16) -> Result<(), Error> {
        let (pixels, size) = (svg::draw(svg, self.size)?, usize::from(self.size));
        let changed = |at: usize| Some(pixels[at]).filter(|pixel| self.shown.get(at) != Some(pixel));
        let (columns, rows) = bounds((0..pixels.len()).filter(|&at| changed(at).is_some()), size);
        let patch: Vec<_> = rows
            .clone()
            .flat_map(|row| columns.clone().map(move |column| row * size + column))
            .map(changed)
            .collect();
        let palette = Palette::of(&patch);
        self.encoder.write_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: (!self.shown.is_empty()).then_some(TRANSPARENT),
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            palette: Some(palette.to_bytes()),
            buffer: patch.iter().map(|&pixel| palette.index(pixel)).collect(),
            ..Frame::default()
        })?;
        self.shown = pixels;
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        Ok(self.encoder.into_inner()?)
    }
}

/// The columns and rows that hold all of these pixels. A frame cannot be empty, so with none it is the first pixel.
fn bounds(pixels: impl Iterator<Item = usize>, size: usize) -> (Range<usize>, Range<usize>) {
    let join = |one: Range<usize>, other: Range<usize>| one.start.min(other.start)..one.end.max(other.end);
    pixels
        .map(|at| (at % size..at % size + 1, at / size..at / size + 1))
        .reduce(|all, next| (join(all.0, next.0), join(all.1, next.1)))
        .unwrap_or((0..1, 0..1))
}
