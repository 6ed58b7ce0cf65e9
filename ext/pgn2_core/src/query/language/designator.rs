//! Reading CQL's piece designators: pieces, squares or both, as in `[RQ]`, `a-h7` and `p[c1-8,e1-8]`.

use super::lexer::is_in_word;
use super::{Mistake, Parsed};
use crate::query::timeline::Designator;
use crate::rules::{Bitboard, spelling};

/// The designator that starts `text` and its length, unless that is some other word. `text` is `at` this byte.
pub fn read(text: &str, at: usize) -> Parsed<Option<(Designator, usize)>> {
    let mut reader = Reader { text: text.as_bytes(), length: 0, at };
    // Squares go first, because `b7` is no bishop.
    let designator = match reader.squares()? {
        Some(squares) => Designator::of_squares(squares),
        None => match reader.pieces()? {
            Some(pieces) => Designator { squares: reader.squares_after_pieces()?, ..pieces },
            None => return Ok(None),
        },
    };
    let (read, rest) = text.split_at(reader.length);
    if !rest.starts_with(is_in_word) {
        return Ok(Some((designator, read.len())));
    }
    if read.contains('[') {
        Err(reader.mistake("expected squares, such as d5, a-h7 or [c1-8,e4]"))
    } else {
        Ok(None)
    }
}

struct Reader<'a> {
    text: &'a [u8],
    /// How much has been read.
    length: usize,
    at: usize,
}

impl Reader<'_> {
    fn mistake(&self, reason: &str) -> Mistake {
        Mistake::new(self.at + self.length, reason)
    }

    fn rest(&self) -> &[u8] {
        &self.text[self.length..]
    }

    fn skip(&mut self, byte: u8) -> bool {
        let is_there = self.rest().first() == Some(&byte);
        self.length += usize::from(is_there);
        is_there
    }

    fn skip_spaces(&mut self) {
        self.length = self.text.len() - self.rest().trim_ascii_start().len();
    }

    fn pieces(&mut self) -> Parsed<Option<Designator>> {
        let mut pieces = Designator::NOTHING;
        if !self.skip(b'[') {
            return Ok(self.add_piece(&mut pieces).then_some(pieces));
        }
        loop {
            self.skip_spaces();
            if pieces != Designator::NOTHING && self.skip(b']') {
                return Ok(Some(pieces));
            }
            if !self.add_piece(&mut pieces) {
                return Err(self.mistake("expected pieces, such as [RQ], or squares, such as [c1-8,e4]"));
            }
        }
    }

    fn add_piece(&mut self, pieces: &mut Designator) -> bool {
        let Some(&letter) = self.rest().first() else { return false };
        let side = &mut pieces.kinds[usize::from(letter.is_ascii_lowercase())];
        match spelling::piece_kind(letter.to_ascii_uppercase()) {
            Some(kind) => *side |= 1 << kind.index(),
            None if letter.eq_ignore_ascii_case(&b'A') => *side = Designator::EVERY_KIND,
            None if letter == b'_' => pieces.empty = true,
            None => return false,
        }
        self.skip(letter)
    }

    fn squares_after_pieces(&mut self) -> Parsed<u64> {
        match self.squares()? {
            None if self.skip(b'[') => Err(self.mistake("expected squares, such as [c1-8,e4]")),
            squares => Ok(squares.unwrap_or(u64::MAX)),
        }
    }

    /// Reads nothing unless squares come next.
    fn squares(&mut self) -> Parsed<Option<u64>> {
        let start = self.length;
        if !self.skip(b'[') {
            return self.rectangle();
        }
        self.skip_spaces();
        let Some(mut squares) = self.rectangle()? else {
            self.length = start;
            return Ok(None);
        };
        loop {
            self.skip_spaces();
            if self.skip(b']') {
                return Ok(Some(squares));
            }
            if !self.skip(b',') {
                return Err(self.mistake("expected \",\" or \"]\""));
            }
            self.skip_spaces();
            squares |=
                self.rectangle()?.ok_or_else(|| self.mistake("expected squares, such as e4 or c1-8"))?;
        }
    }

    /// A file or a range of them, and a rank or a range of them.
    fn rectangle(&mut self) -> Parsed<Option<u64>> {
        let Some((files, rest)) = span(self.rest(), b'a') else { return Ok(None) };
        let Some((ranks, rest)) = span(rest, b'1') else { return Ok(None) };
        if files.0 > files.1 || ranks.0 > ranks.1 {
            return Err(self.mistake("a range of squares goes upwards, as in a-c2-4"));
        }
        self.length = self.text.len() - rest.len();
        let on_files = (files.0..=files.1).fold(0, |all, file| all | Bitboard::FILE_A.inner() << file);
        let on_ranks = (ranks.0..=ranks.1).fold(0, |all, rank| all | Bitboard::RANK_1.inner() << (8 * rank));
        Ok(Some(on_files & on_ranks))
    }
}

/// One of the eight letters from `first` on, or two with a hyphen between them, and the text after that.
fn span(text: &[u8], first: u8) -> Option<((u8, u8), &[u8])> {
    let index = |letter: &u8| letter.checked_sub(first).filter(|&index| index < 8);
    let low = index(text.first()?)?;
    match text {
        [_, b'-', letter, rest @ ..] if index(letter).is_some() => Some(((low, index(letter)?), rest)),
        _ => Some(((low, low), &text[1..])),
    }
}
