//! Usage: variants play VARIANT MEGABYTES, which prints seeded random games; or variants check VARIANT FILE, which
//! replays them as `pgn2 check` does.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::{env, error::Error, fs::File};

use fastrand::Rng;
use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::Position;
use shakmaty::variant::{Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck};

const LONGEST_GAME: usize = 100;

/// Of one variant, so that the peer pays nothing to tell them apart.
struct Validator<P>(P);

impl<P: Position + Clone> Visitor for Validator<P> {
    type Tags = ();
    type Movetext = P;
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool> {
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<bool, P> {
        Continue(self.0.clone())
    }

    fn san(&mut self, position: &mut P, san: SanPlus) -> ControlFlow<bool> {
        san.san.to_move(position).map_or(Break(false), |mv| {
            position.play_unchecked(mv);
            Continue(())
        })
    }

    fn end_game(&mut self, _: P) -> bool {
        true
    }
}

fn random_game<P: Position + Default>(variant: &str, random: &mut Rng) -> String {
    let (mut position, mut movetext) = (P::default(), String::new());
    for ply in 0..LONGEST_GAME {
        let Some(mv) = random.choice(position.legal_moves()) else { break };
        let number = if ply % 2 == 0 { format!("{}. ", ply / 2 + 1) } else { String::new() };
        movetext += &format!("{number}{} ", SanPlus::from_move_and_play_unchecked(&mut position, mv));
    }
    let (result, round) = (position.outcome(), random.u16(..));
    let roster = format!("[Event \"Random\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"{round}\"]\n");
    format!(
        "{roster}[White \"?\"]\n[Black \"?\"]\n[Result \"{result}\"]\n[Variant \"{variant}\"]\n\n{movetext}{result}\n\n"
    )
}

fn run<P: Position + Clone + Default>(
    job: &str,
    variant: &str,
    argument: &str,
) -> Result<(), Box<dyn Error>> {
    if job == "play" {
        let (mut random, mut output) = (Rng::with_seed(1), BufWriter::new(io::stdout().lock()));
        let mut bytes_left = argument.parse::<usize>()? * 1_000_000;
        while bytes_left > 0 {
            let game = random_game::<P>(variant, &mut random);
            output.write_all(game.as_bytes())?;
            bytes_left = bytes_left.saturating_sub(game.len());
        }
        return Ok(output.flush()?);
    }
    let (mut reader, mut games, mut bad) = (Reader::new(File::open(argument)?), 0_u64, 0_u64);
    while let Some(is_good) = reader.read_game(&mut Validator(P::default()))? {
        (games, bad) = (games + 1, bad + u64::from(!is_good));
    }
    println!("{games} games, {bad} bad");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, job, variant, argument] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("name a job, a variant, and a size or a file".into());
    };
    let run = match variant.as_str() {
        "crazyhouse" => run::<Crazyhouse>,
        "atomic" => run::<Atomic>,
        "antichess" => run::<Antichess>,
        "king_of_the_hill" => run::<KingOfTheHill>,
        "three_check" => run::<ThreeCheck>,
        "horde" => run::<Horde>,
        "racing_kings" => run::<RacingKings>,
        _ => return Err("no such variant".into()),
    };
    run(job, variant, argument)
}
