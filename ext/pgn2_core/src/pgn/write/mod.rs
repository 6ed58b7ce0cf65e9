//! Writing games in the export format.
//!
//! A game becomes a [`Draft`], which may be edited and is then written. [`Draft::write`] is an accelerator for
//! `PGN::Serializer`, and [`Draft::store`] hands the same draft to that reference.

mod draft;
mod mend;
mod movetext;
mod stored;
mod style;
mod tags;
mod word;
mod wrap;

pub use draft::{Draft, Notes, Played, Step};
pub use mend::Parts;
pub use style::{Notation, Style};
pub use tags::ROSTER;
pub use word::Word;

/// The standard's lines have fewer than 80 characters.
pub const WIDTH: usize = 79;

impl Draft<'_> {
    /// Appends the game and a blank line. No line is longer than `width`, unless that is 0 or one word is longer.
    pub fn write(&self, width: usize, out: &mut Vec<u8>) {
        let result = tags::write(self, out);
        let mut text = movetext::of(self);
        text.extend_from_slice(result.as_str().as_bytes());
        wrap::wrap(&text, width, out);
        out.push(b'\n');
    }
}
