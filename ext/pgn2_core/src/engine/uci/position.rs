//! The `position` command.

use crate::engine::Game;
use crate::rules::Position;

pub fn parse(text: &str, chess960: bool) -> Result<Game, String> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (start, moves) =
        words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let fen = match start {
        ["startpos"] => Position::start().fen(),
        ["fen", fields @ ..] => fields.join(" "),
        _ => return Err("expected 'startpos' or 'fen FEN', then 'moves'".into()),
    };
    let mut game =
        Game::new(Position::from_fen(&fen, chess960).map_err(|reason| format!("invalid FEN: {reason}"))?);
    for name in moves.iter().skip(1) {
        let position = game.position();
        let mv = position.parse_move(name);
        game.play(mv.map_err(|reason| format!("illegal move {name} ({reason}) in {}", position.fen()))?);
    }
    Ok(game)
}
