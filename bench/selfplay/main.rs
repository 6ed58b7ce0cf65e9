//! Self-play for the built-in engine. Games are seeded and limited by nodes, so every run gives the same
//! result on any machine.

mod duel;
mod fit;
mod play;
mod seed;

use std::process::ExitCode;

use pgn2_core::search::{Idea, Recipe};

const USAGE: &str = "\
usage: selfplay fit ROUNDS GAMES NODES       print eval/weights.rs, fitted from the seed
       selfplay weights PAIRS NODES          play the fitted weights against the seed
       selfplay ablate PAIRS NODES [IDEA...] play the search against itself without each idea";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if run(&arguments).is_some() {
        return ExitCode::SUCCESS;
    }
    eprintln!("{USAGE}\nideas: {:?}", Idea::ALL);
    ExitCode::from(2)
}

fn run(arguments: &[String]) -> Option<()> {
    let number = |index: usize| arguments.get(index)?.parse::<u64>().ok();
    match arguments.first()?.as_str() {
        "fit" => print!("{}", fit::source(&fit::fit(number(1)?, number(2)?, number(3)?))),
        "weights" => {
            let seed = Recipe { weights: seed::weights(), without: None };
            println!("| Fitted weights | {} |", duel::duel(seed, number(1)?, number(2)?));
        }
        "ablate" => {
            let (pairs, nodes) = (number(1)?, number(2)?);
            let named = |name: &String| Idea::ALL.iter().copied().find(|idea| format!("{idea:?}") == *name);
            let ideas = arguments[3..].iter().map(named).collect::<Option<Vec<_>>>()?;
            for &idea in if ideas.is_empty() { Idea::ALL } else { &ideas } {
                let rival = Recipe { without: Some(idea), ..Recipe::default() };
                println!("| {idea:?} | {} |", duel::duel(rival, pairs, nodes));
            }
        }
        _ => return None,
    }
    Some(())
}
