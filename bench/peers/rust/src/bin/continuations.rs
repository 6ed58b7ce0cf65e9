//! Usage: continuations FILE COPIES OUTPUT. Makes a large collection of distinct games: each copy of a game leaves
//! it at a random ply, and goes on with random moves to the same length.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow::{self, Continue};
use std::{env, error::Error, fs::File};

use fastrand::Rng;
use pgn_reader::{Outcome, RawTag, Reader, SanPlus, Visitor};
use shakmaty::{Chess, Position};

#[derive(Default)]
struct Game {
    tags: Vec<u8>,
    has_fen: bool,
    moves: Vec<SanPlus>,
    result: Option<Outcome>,
}

struct Collector;

impl Visitor for Collector {
    type Tags = Game;
    type Movetext = Game;
    type Output = Game;

    fn begin_tags(&mut self) -> ControlFlow<Game, Game> {
        Continue(Game::default())
    }

    fn tag(&mut self, game: &mut Game, name: &[u8], value: RawTag<'_>) -> ControlFlow<Game> {
        game.has_fen |= name == b"FEN";
        game.tags.extend([b"[", name, b" \"", value.as_bytes(), b"\"]\n"].concat());
        Continue(())
    }

    fn begin_movetext(&mut self, game: Game) -> ControlFlow<Game, Game> {
        Continue(game)
    }

    fn san(&mut self, game: &mut Game, san: SanPlus) -> ControlFlow<Game> {
        game.moves.push(san);
        Continue(())
    }

    fn outcome(&mut self, game: &mut Game, outcome: Outcome) -> ControlFlow<Game> {
        game.result = Some(outcome);
        Continue(())
    }

    fn end_game(&mut self, game: Game) -> Game {
        game
    }
}

fn write_copy(game: &Game, random: &mut Rng, output: &mut impl Write) -> std::io::Result<()> {
    output.write_all(&game.tags)?;
    let (mut position, kept) = (Chess::default(), random.usize(..=game.moves.len()));
    for (ply, played) in game.moves.iter().enumerate() {
        let real = (ply < kept).then(|| played.san.to_move(&position).ok()).flatten();
        let Some(mv) = real.or_else(|| random.choice(position.legal_moves())) else { break };
        output.write_all(if ply % 16 == 0 { b"\n" } else { b" " })?;
        if ply % 2 == 0 {
            write!(output, "{}.", ply / 2 + 1)?;
        }
        write!(output, "{}", SanPlus::from_move_and_play_unchecked(&mut position, mv))?;
    }
    writeln!(output, " {}\n", game.result.unwrap_or(Outcome::Unknown))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, copies, output] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("name a file, a number of copies and an output".into());
    };
    let (mut random, mut output) = (Rng::with_seed(1), BufWriter::new(File::create(output)?));
    for _ in 0..copies.parse()? {
        let mut reader = Reader::new(File::open(input)?);
        while let Some(game) = reader.read_game(&mut Collector)? {
            if !game.has_fen {
                write_copy(&game, &mut random, &mut output)?;
            }
        }
    }
    Ok(output.flush()?)
}
