//! Self-play for the built-in engine. Games are seeded and limited by nodes, so every run gives the same
//! result on any machine.

mod duel;
mod fit;
mod model;
mod play;
mod record;
mod sample;

use std::error::Error;
use std::io::{BufWriter, Write, stdout};
use std::process::ExitCode;
use std::{env, fs};

use pgn2_core::engine::Heuristic;
use record::Record;

const USAGE: &str = "\
usage: selfplay games FIRST COUNT NODES       print the quiet positions of games, from opening number FIRST on
       selfplay fit OUTPUT FILE...            write eval/weights.bin, fitted to files of those positions
       selfplay ablate PAIRS NODES [HEURISTIC...]  play the search against itself without each heuristic";

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["games", first, count, nodes] => games(first, count, nodes),
        ["fit", output, ref files @ ..] if !files.is_empty() => fit(output, files),
        ["ablate", pairs, nodes, ref heuristics @ ..] => ablate(pairs, nodes, heuristics),
        _ => Err(USAGE.into()),
    };
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn games(first: &str, count: &str, nodes: &str) -> Outcome {
    let mut output = BufWriter::new(stdout().lock());
    for record in record::games((first.parse()?..).take(count.parse()?), nodes.parse()?) {
        writeln!(output, "{record}")?;
    }
    Ok(output.flush()?)
}

fn fit(output: &str, files: &[&str]) -> Outcome {
    let mut targets = Vec::new();
    for file in files {
        let text = fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
        let parse =
            |(index, line)| Record::parse(line).ok_or_else(|| format!("{file}:{}: not a record", index + 1));
        targets.extend(sample::targets(&text.lines().enumerate().map(parse).collect::<Result<Vec<_>, _>>()?));
    }
    Ok(fs::write(output, fit::fit(targets))?)
}

fn ablate(pairs: &str, nodes: &str, names: &[&str]) -> Outcome {
    let named = |name: &&str| {
        let heuristic = Heuristic::ALL.iter().copied().find(|heuristic| format!("{heuristic:?}") == *name);
        heuristic.ok_or_else(|| format!("{name} is none of {:?}", Heuristic::ALL))
    };
    let heuristics = names.iter().map(named).collect::<Result<Vec<_>, _>>()?;
    for &heuristic in if heuristics.is_empty() { Heuristic::ALL } else { &heuristics } {
        println!("| {heuristic:?} | {} |", duel::duel(heuristic, pairs.parse()?, nodes.parse()?));
    }
    Ok(())
}
