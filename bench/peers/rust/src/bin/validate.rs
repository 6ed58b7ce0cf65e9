//! Usage: validate FILE [--fens]. Replays every line of every game, as `pgn2 check` does.

use std::ops::ControlFlow::{self, Break, Continue};
use std::{env, error::Error, fs::File, mem};

use pgn_reader::{RawTag, Reader, SanPlus, Skip, Visitor};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position, fen::Fen};

/// The last move is held back until the next arrives, so that a variation can start before it
/// without a copy of the position for every move.
#[derive(Default)]
struct Line {
    position: Chess,
    last: Option<Move>,
}

impl Line {
    fn catch_up(&mut self) -> &Chess {
        if let Some(last) = self.last.take() {
            self.position.play_unchecked(last);
        }
        &self.position
    }
}

struct Validator {
    outer_lines: Vec<Line>,
}

impl Visitor for Validator {
    type Tags = Option<Chess>;
    type Movetext = Line;
    /// The final position, unless the game is bad.
    type Output = Option<Chess>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output, Self::Tags> {
        Continue(None)
    }

    fn tag(&mut self, start: &mut Self::Tags, name: &[u8], value: RawTag<'_>) -> ControlFlow<Self::Output> {
        if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).ok();
            *start = fen.and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
            if start.is_none() {
                return Break(None);
            }
        }
        Continue(())
    }

    fn begin_movetext(&mut self, start: Self::Tags) -> ControlFlow<Self::Output, Line> {
        self.outer_lines.clear();
        Continue(Line { position: start.unwrap_or_default(), last: None })
    }

    fn san(&mut self, line: &mut Line, san: SanPlus) -> ControlFlow<Self::Output> {
        line.last = san.san.to_move(line.catch_up()).ok();
        if line.last.is_some() { Continue(()) } else { Break(None) }
    }

    fn begin_variation(&mut self, line: &mut Line) -> ControlFlow<Self::Output, Skip> {
        let variation = Line { position: line.position.clone(), last: None };
        self.outer_lines.push(mem::replace(line, variation));
        Continue(Skip(false))
    }

    fn end_variation(&mut self, line: &mut Line) -> ControlFlow<Self::Output> {
        if let Some(outer) = self.outer_lines.pop() {
            *line = outer;
        }
        Continue(())
    }

    fn end_game(&mut self, mut line: Line) -> Self::Output {
        line.catch_up();
        Some(line.position)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut reader = Reader::new(File::open(env::args().nth(1).ok_or("name a file")?)?);
    let print_fens = env::args().nth(2).is_some_and(|option| option == "--fens");
    let mut validator = Validator { outer_lines: Vec::new() };
    let (mut games, mut bad) = (0_u64, 0_u64);
    while let Some(end) = reader.read_game(&mut validator)? {
        games += 1;
        match end {
            Some(end) if print_fens => println!("{}", Fen::from_position(&end, EnPassantMode::Always)),
            Some(_) => {}
            None => bad += 1,
        }
    }
    if !print_fens {
        println!("{games} games, {bad} bad");
    }
    Ok(())
}
