//! Copying games as written, so that they are the same games beside new neighbours.

use super::Output;
use crate::pgn::{Fault, Game};
use crate::query::Query;

/// What may be added after a game. It never depends on the next one, so that shards join to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        match (is_last, query.is_selective()) {
            (false, _) => Copying::Sealed,
            (true, true) => Copying::Ended,
            (true, false) => Copying::Verbatim,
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
        match if game.is_ended_by_member() { Copying::Sealed } else { self } {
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
