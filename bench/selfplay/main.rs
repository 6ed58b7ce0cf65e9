//! Self-play for the built-in engine. Games are seeded and limited by nodes, so every run gives the same
//! result on any machine.

mod checkpoint;
mod duel;
mod fit;
mod model;
mod optimiser;
mod play;
mod recipe;
mod record;
mod sample;
mod spsa;
mod threads;
mod training;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, fs};

use pgn2_core::engine::eval::Weights;
use pgn2_core::engine::{Heuristic, Heuristics, Knob};
use play::Player;

const USAGE: &str = "\
usage: selfplay train full|tiny FOLDER             follow the recipe, or go on with it, and write FOLDER/weights.bin
       selfplay duel PAIRS NODES WEIGHTS WEIGHTS   play the first file of weights against the second
       selfplay ablate PAIRS NODES [HEURISTIC...]  play the search against itself without each heuristic
       selfplay tune PAIRS NODES                   find better values for the knobs of the search";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    // One that is empty or not UTF-8 gets the usage.
    let words: Option<Vec<_>> =
        arguments.iter().map(|word| word.to_str().filter(|word| !word.is_empty())).collect();
    let outcome = match words.unwrap_or_default()[..] {
        ["train", "full", folder] => training::train(&recipe::full(), Path::new(folder)),
        ["train", "tiny", folder] => training::train(&recipe::tiny(), Path::new(folder)),
        ["duel", pairs, nodes, ours, theirs] => {
            size(pairs, nodes).and_then(|size| compare(size, [ours, theirs]))
        }
        ["ablate", pairs, nodes, ref heuristics @ ..] => {
            size(pairs, nodes).and_then(|size| ablate(size, heuristics))
        }
        ["tune", pairs, nodes] => size(pairs, nodes).and_then(tune),
        _ => Err(USAGE.into()),
    };
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn compare((pairs, nodes): (u32, u64), files: [&str; 2]) -> Outcome {
    let load =
        |file: &str| -> Outcome<Player> { Ok(Player::new(Arc::new(Weights::from_bytes(&fs::read(file)?)?))) };
    let [ours, theirs] = files.map(|file| load(file).map_err(|error| format!("{file}: {error}")));
    println!("{}", duel::duel([ours?, theirs?], pairs, nodes));
    Ok(())
}

fn ablate((pairs, nodes): (u32, u64), names: &[&str]) -> Outcome {
    let named = |name: &&str| {
        let heuristic = Heuristic::ALL.iter().copied().find(|heuristic| format!("{heuristic:?}") == *name);
        heuristic.ok_or_else(|| format!("{name} is none of {:?}", Heuristic::ALL))
    };
    let (heuristics, weights) =
        (names.iter().map(named).collect::<Result<Vec<_>, _>>()?, Weights::built_in()?);
    for &heuristic in if heuristics.is_empty() { Heuristic::ALL } else { &heuristics } {
        let players = [&[][..], &[heuristic]]
            .map(|without| Player { without: Heuristics::of(without), ..Player::new(weights.clone()) });
        println!("| {heuristic:?} | {} |", duel::duel(players, pairs, nodes));
    }
    Ok(())
}

fn tune((pairs, nodes): (u32, u64)) -> Outcome {
    let player = Player::new(Weights::built_in()?);
    let tuning = spsa::tune(&player, pairs, nodes);
    for &knob in Knob::ALL {
        println!("{knob:?}: {} -> {}", player.tuning[knob], tuning[knob]);
    }
    Ok(())
}

fn size(pairs: &str, nodes: &str) -> Outcome<(u32, u64)> {
    Ok((number("PAIRS", pairs, 2)?, number("NODES", nodes, 1)?.into()))
}

fn number(name: &str, text: &str, least: u32) -> Result<u32, String> {
    let number = text.parse().ok().filter(|&number| number >= least);
    number.ok_or_else(|| format!("{name} must be a whole number from {least} on, not {text:?}"))
}
