//! The `position` command.

use crate::engine::Game;
use crate::rules::{Position, spelling};

/// A FEN may leave out its two move counters.
const FEN_FIELDS: std::ops::RangeInclusive<usize> = 4..=6;

/// The game, and the unknown words that were skipped, as the protocol asks.
pub fn parse(text: &str, chess960: bool) -> Result<(Game, Vec<&str>), String> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (setup, moves) =
        words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let keyword = setup.iter().position(|&word| word == "startpos" || word == "fen");
    let keyword = keyword.ok_or("expected 'startpos' or 'fen FEN', then 'moves'")?;
    let rest = &setup[keyword + 1..];
    let (fields, after) = rest.split_at(if setup[keyword] == "fen" { fen_length(rest) } else { 0 });
    let fen = if setup[keyword] == "fen" { fields.join(" ") } else { Position::start().fen() };
    let start = Position::from_fen(&fen, chess960).map_err(|reason| format!("invalid FEN: {reason}"))?;

    let (mut game, mut skipped) = (Game::new(start), [&setup[..keyword], after].concat());
    for &name in moves.iter().skip(1) {
        let position = game.position();
        match position.parse_move(name) {
            Ok(mv) => game.play(mv),
            Err(_) if !looks_like_a_move(name) => skipped.push(name),
            Err(reason) => return Err(format!("illegal move {name} ({reason}) in {}", position.fen())),
        }
    }
    Ok((game, skipped))
}

fn fen_length(words: &[&str]) -> usize {
    let is_counter =
        |word: &str| word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    let fields = words.iter().take(*FEN_FIELDS.end()).enumerate();
    fields.take_while(|&(index, word)| index < *FEN_FIELDS.start() || is_counter(word)).count()
}

/// Skipping a mistyped move such as `e2e9` would give the turn to the wrong side.
fn looks_like_a_move(word: &str) -> bool {
    spelling::parse(word).is_some()
        || word.get(..2).is_some_and(|from| spelling::square_named(from.as_bytes()).is_some())
}
