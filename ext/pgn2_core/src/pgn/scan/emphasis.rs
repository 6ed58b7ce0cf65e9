//! Telling the asterisks of Markdown emphasis from the result `*`.

use super::source::Gap;
use super::{Scanner, Source};

/// How far the closing asterisk is looked for.
const LONGEST: usize = 4096;

impl Source<'_> {
    /// Whether the next asterisk in the paragraph ends a word.
    fn closes_emphasis(&self, start: usize) -> bool {
        let stops = |at: &usize| match self.byte(*at) {
            Some(b'\n' | b'\r') => self.gap(*at).line_ends > 1,
            byte => matches!(byte, None | Some(b'*')),
        };
        (start..start + LONGEST)
            .find(stops)
            .is_some_and(|at| self.byte(at) == Some(b'*') && self.text[at - 1] > b' ')
    }
}

impl Scanner<'_> {
    /// Passes over the marks of emphasis, if that is what stands after `gap`.
    #[cold]
    pub(super) fn emphasis(&mut self, gap: Gap) -> bool {
        let (start, mark) = (gap.end, self.source.text[gap.end]);
        let length = (0..4).take_while(|index| self.source.byte(start + index) == Some(mark)).count();
        let follows_word = start == self.at && start > self.outline.movetext;
        let precedes_word = self
            .source
            .byte(start + length)
            .is_some_and(|next| next.is_ascii_alphanumeric() || next >= 0x80 || b"({!?$+".contains(&next));
        let taken = match (mark, length) {
            (b'*', _) if self.emphasis > 0 && (follows_word || length > 1) => {
                length.min(std::mem::take(&mut self.emphasis))
            }
            (_, 4) => return false,
            _ if self.past_banners(gap).is_some() => return false,
            (b'_', _) if follows_word || precedes_word => length,
            (b'*', 1) if !precedes_word || self.has_moves() && self.source.is_first_move(start + 1) => {
                return false;
            }
            (b'*', 1) if !self.source.closes_emphasis(start + 1) => return false,
            (b'*', 2..) if follows_word && !precedes_word => length,
            (b'*', _) if precedes_word || !self.ends_game(start + length) => {
                self.emphasis = length;
                length
            }
            _ => return false,
        };
        self.consume(start + taken);
        true
    }
}
