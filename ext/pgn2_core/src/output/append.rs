//! What must stand between a file's last game and the games that are added to it.

use std::io::{self, Read};

use super::unfit;
use crate::pgn::input::{Charset, Input};
use crate::pgn::{Cause, Game, Options, Reader};

/// What cannot be closed before this game cannot be closed before any.
const PLAINEST_GAME: &[u8] = b"[Annotator \"?\"]\n\n1. e4 *";

/// The last game of `text`, or `None` if it has none. It fails if no game could follow.
pub fn last_game(text: Box<dyn Read>) -> io::Result<Option<Vec<u8>>> {
    let mut reader = Reader::new(Input::new(text, Charset::Detect), Options::default());
    let mut last = Vec::new();
    while reader.skim()? {
        let game = reader.game();
        if let Some(fault) = game.damage().filter(|fault| matches!(fault.cause, Cause::NotPgn(_))) {
            return Err(unfit(fault.cause.to_string()));
        }
        last.clear();
        last.extend_from_slice(game.bytes());
    }
    if last.is_empty() { Ok(None) } else { seam(&last, PLAINEST_GAME).map(|_| Some(last)) }
}

/// The line ends, and the result if it has none, that close the game `last` before the games of `next`.
pub fn seam(last: &[u8], next: &[u8]) -> io::Result<Vec<u8>> {
    let [mut old, mut new] = [last, next].map(|text| Reader::from_bytes(text.to_vec(), Options::default()));
    if !old.advance()? {
        return Ok(b"\n\n".into());
    }
    if new.advance()? { seam_between(&old.game(), &new.game()) } else { seam(last, PLAINEST_GAME) }
}

fn seam_between(game: &Game, next: &Game) -> io::Result<Vec<u8>> {
    if let Some(fault) = game.fault().filter(|_| !game.has_result_token()) {
        return Err(unfit(format!("it ends in the middle of a bad game ({})", fault.cause)));
    }
    let bytes = game.bytes();
    let newline = if bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    let present = match bytes {
        [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] | [.., b'\r', b'\r'] => 2,
        [.., b'\n'] => 1,
        _ => 0,
    };
    let end_lines = |wanted: usize| newline.repeat(wanted.saturating_sub(present));
    let before_result = end_lines(if game.plies() == 0 { 2 } else { 1 });
    let with_result = format!("{before_result}{}{newline}{newline}", game.result().as_str());
    // A game without tags would take for its own a comment that stands after the last.
    let with_rule = format!("{}---{newline}{newline}", end_lines(2));
    // A banner after the game may end it already, and would turn into moves if a result followed.
    let seams =
        (!game.has_result_token()).then_some(with_result).into_iter().chain([end_lines(2), with_rule]);
    for seam in seams.map(String::into_bytes) {
        if stay_apart(game, &seam, next).unwrap_or(false) {
            return Ok(seam);
        }
    }
    Err(unfit("what follows its last game would run into the next"))
}

fn stay_apart(game: &Game, seam: &[u8], next: &Game) -> io::Result<bool> {
    let summary = |game: &Game| (game.tags().len(), game.tokens().len(), game.result(), game.fault());
    let mut reader = Reader::from_bytes([game.bytes(), seam, next.bytes()].concat(), Options::default());
    Ok(reader.advance()?
        && summary(&reader.game()) == summary(game)
        && reader.advance()?
        && reader.game().body() == next.body())
}
