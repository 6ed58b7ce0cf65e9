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
mod threads;
mod training;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, fs};

use pgn2_core::engine::eval::Weights;
use pgn2_core::engine::{Heuristic, Heuristics};
use play::Player;

const USAGE: &str = "\
usage: selfplay train full|tiny FOLDER             follow the recipe, or go on with it, and write FOLDER/weights.bin
       selfplay duel PAIRS NODES WEIGHTS WEIGHTS   play the first file of weights against the second
       selfplay ablate PAIRS NODES [HEURISTIC...]  play the search against itself without each heuristic";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    // One that is empty or not UTF-8 gets the usage.
    let words: Option<Vec<_>> =
        arguments.iter().map(|word| word.to_str().filter(|word| !word.is_empty())).collect();
    let outcome = match words.unwrap_or_default()[..] {
        ["train", "full", folder] => training::train(&recipe::full(), Path::new(folder)),
        ["train", "tiny", folder] => training::train(&recipe::tiny(), Path::new(folder)),
        ["duel", pairs, nodes, ours, theirs] => compare(pairs, nodes, [ours, theirs]),
        ["ablate", pairs, nodes, ref heuristics @ ..] => ablate(pairs, nodes, heuristics),
        _ => Err(USAGE.into()),
    };
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn compare(pairs: &str, nodes: &str, files: [&str; 2]) -> Outcome {
    let load = |file: &str| -> Outcome<Player> {
        Ok(Player {
            weights: Arc::new(Weights::from_bytes(&fs::read(file)?)?),
            without: Heuristics::default(),
        })
    };
    let [ours, theirs] = files.map(|file| load(file).map_err(|error| format!("{file}: {error}")));
    println!(
        "{}",
        duel::duel([ours?, theirs?], number("PAIRS", pairs, 2)?, number("NODES", nodes, 1)?.into())
    );
    Ok(())
}

fn ablate(pairs: &str, nodes: &str, names: &[&str]) -> Outcome {
    let named = |name: &&str| {
        let heuristic = Heuristic::ALL.iter().copied().find(|heuristic| format!("{heuristic:?}") == *name);
        heuristic.ok_or_else(|| format!("{name} is none of {:?}", Heuristic::ALL))
    };
    let (heuristics, weights) =
        (names.iter().map(named).collect::<Result<Vec<_>, _>>()?, Weights::built_in()?);
    for &heuristic in if heuristics.is_empty() { Heuristic::ALL } else { &heuristics } {
        let players = [&[][..], &[heuristic]]
            .map(|without| Player { weights: weights.clone(), without: Heuristics::of(without) });
        println!(
            "| {heuristic:?} | {} |",
            duel::duel(players, number("PAIRS", pairs, 2)?, number("NODES", nodes, 1)?.into())
        );
    }
    Ok(())
}

fn number(name: &str, text: &str, least: u32) -> Result<u32, String> {
    let number = text.parse().ok().filter(|&number| number >= least);
    number.ok_or_else(|| format!("{name} must be a whole number from {least} on, not {text:?}"))
}
