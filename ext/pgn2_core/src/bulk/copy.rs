//! Copying games as written, so that they are the same games beside new neighbours.

use super::Output;
use crate::pgn::text::BOM;
use crate::pgn::{Fault, Game, Gap};
use crate::query::Query;

/// What may be added after a game. It never depends on the next one, so that shards join to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Copying {
    /// Nothing: the games keep their neighbours.
    Verbatim,
    /// The least that ends the game before a later one of its file.
    Ended,
    /// A result and a blank line, which end it before any game and for any program.
    Sealed,
}

impl Copying {
    pub fn for_input(query: &Query, is_last: bool) -> Copying {
        Copying::across(query.gap(is_last))
    }

    fn across(gap: Gap) -> Copying {
        match gap {
            Gap::None => Copying::Verbatim,
            Gap::Games => Copying::Ended,
            Gap::Input => Copying::Sealed,
        }
    }

    pub(super) fn append(self, game: &Game, out: &mut Vec<u8>) {
        let bytes = game.bytes();
        out.extend_from_slice(bytes);
        let newline: &[u8] = if bytes.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
        let present = match bytes {
            [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] | [.., b'\r', b'\r'] => 2,
            [.., b'\n' | b'\r'] => 1,
            _ => 0,
        };
        let mut end_lines = |wanted| (present..wanted).for_each(|_| out.extend_from_slice(newline));
        let has_tags_and_moves = || !game.tags().is_empty() && game.main_line().next().is_some();
        match self.max(Copying::across(game.gap())) {
            Copying::Verbatim => {}
            Copying::Ended if game.has_result_token() => end_lines(1),
            Copying::Sealed if game.has_result_token() => end_lines(2),
            Copying::Ended if has_tags_and_moves() => end_lines(2),
            Copying::Ended | Copying::Sealed => {
                // It goes before any banner that follows the game.
                let trailer = out.split_off(out.len() - game.trailer().len());
                let gap =
                    if game.main_line().next().is_some() { newline.to_vec() } else { newline.repeat(2) };
                out.extend([&gap, game.result().as_str().as_bytes(), &trailer].concat());
                out.extend(newline.repeat(2 - present));
            }
        }
    }
}

impl Output for Copying {
    type Item = ();

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<(), Fault> {
        self.append(game, text);
        Ok(())
    }
}

// A detached game is a byte of these flags, and then its sealed text without a byte-order mark.
/// How many bytes at its end are only the blank line that sealing added.
const PADDING: u8 = 0b11;
const HAD_BOM: u8 = 1 << 2;
const HAS_NO_TAGS: u8 = 1 << 3;
const IS_FOLLOWED_BY_COMMENT: u8 = 1 << 4;

/// Appends a game whose place is not known yet, in a form that a [`Joiner`] takes.
pub(crate) fn detach(game: &Game, out: &mut Vec<u8>) {
    let (start, bytes) = (out.len(), game.bytes());
    out.push(0);
    Copying::Sealed.append(game, out);
    let added = out.len() - start - 1 - bytes.len();
    let padding =
        if game.has_result_token() { added.min(if out.ends_with(b"\r\n") { 2 } else { 1 }) } else { 0 };
    let flag = |flag, holds| if holds { flag } else { 0 };
    out[start] = padding as u8
        | flag(HAD_BOM, bytes.starts_with(BOM))
        | flag(HAS_NO_TAGS, game.tags().is_empty())
        | flag(IS_FOLLOWED_BY_COMMENT, game.trailer().contains(&b'}'));
    if bytes.starts_with(BOM) {
        out.drain(start + 1..=start + BOM.len());
    }
}

/// Makes one file of detached games.
#[derive(Default)]
pub(crate) struct Joiner {
    owes_bom: bool,
    follows_comment: bool,
}

impl Joiner {
    /// A byte-order mark stays at the start of the file, wherever the input's `first` game goes.
    pub fn like(first: &[u8]) -> Joiner {
        Joiner { owes_bom: first[0] & HAD_BOM != 0, follows_comment: false }
    }

    pub fn append(&mut self, detached: &[u8], is_last: bool, out: &mut Vec<u8>) {
        let (flags, text) = (detached[0], &detached[1..]);
        if std::mem::take(&mut self.owes_bom) {
            out.extend_from_slice(BOM);
        }
        // A game without tags would take the comment for its own.
        if self.follows_comment && flags & HAS_NO_TAGS != 0 {
            out.extend_from_slice(if text.ends_with(b"\r\n") { b"---\r\n\r\n" } else { b"---\n\n" });
        }
        self.follows_comment = flags & IS_FOLLOWED_BY_COMMENT != 0;
        out.extend_from_slice(&text[..text.len() - if is_last { usize::from(flags & PADDING) } else { 0 }]);
    }
}
