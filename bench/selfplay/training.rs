//! Following a recipe, from random weights on.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use pgn2_core::engine::score::Score;
use pgn2_core::engine::{Heuristics, Tuning};

use crate::checkpoint::Checkpoints;
use crate::model::Model;
use crate::play::{self, Player};
use crate::recipe::{self, Round};
use crate::record::Record;
use crate::{Outcome, fit, sample, threads};

const SEED: u64 = 1;
/// Uneven openings show the fit what an advantage is worth.
const WIDEST_LEAD: Score = 350;
/// Before a fit, the mean squared error is measured on this many of the positions that it has not seen.
const MEASURED: usize = 100_000;

/// Keeps each round's work in `folder`, and skips what is there already.
pub fn train(recipe: &[Round], folder: &Path) -> Outcome {
    let tiny = follow(&recipe::tiny(), &Checkpoints::NONE, |_| {})?;
    let checkpoints = Checkpoints::open(folder, crc32fast::hash(&tiny.to_bytes()))?;
    let model = follow(recipe, &checkpoints, |progress| eprintln!("{progress}"))?;
    checkpoints.write("weights.bin", &model.weights().to_bytes())
}

fn follow(recipe: &[Round], checkpoints: &Checkpoints, report: impl Fn(String)) -> Outcome<Model> {
    let (mut model, mut samples, mut starts) = (Model::first(SEED), Vec::new(), Vec::new());
    let mut origin = SEED.to_string();
    for (number, round) in recipe.iter().enumerate() {
        let (started, seed) = (Instant::now(), (SEED << 48) + ((number as u64) << 32));

        origin += &format!(" {} {}", round.games, round.nodes);
        let games =
            checkpoints.resume(&format!("{number:02}.games"), &origin, || self_play(&model, round, seed))?;
        starts.push(samples.len());
        let mut unread = &games[..];
        while !unread.is_empty() {
            samples.extend(sample::samples(
                &Record::read(&mut unread).ok_or("a game is unreadable")?,
                round.lambda,
            ));
        }

        origin += &format!(" {round:?}");
        let fitted = checkpoints.resume(&format!("{number:02}.model"), &origin, || {
            let new = &samples[starts[number]..];
            let unseen = fit::error(&model, &new[..new.len().min(MEASURED)]);
            fit::fit(&mut model, &samples[starts[starts.len().saturating_sub(round.window)]..], round, seed);
            let (count, time) = (new.len(), started.elapsed());
            report(format!(
                "round {number}: {count} new positions with an error of {unseen:.5}, in {time:.0?}"
            ));
            model.to_bytes()
        })?;
        model.read(&fitted);
        checkpoints.write(&format!("{number:02}.bin"), &model.weights().to_bytes())?;
    }
    Ok(model)
}

/// The bytes of the games.
fn self_play(model: &Model, round: &Round, seed: u64) -> Vec<u8> {
    let (without, tuning) = (Heuristics::of(recipe::LEFT_OUT), Tuning::from_fn(recipe::setting));
    let player = Player { weights: Arc::new(model.weights()), without, tuning };
    let games = threads::map(
        0..u64::from(round.games),
        || [player.engine()],
        |engine, number| {
            let start = play::opening(seed + number, WIDEST_LEAD, &mut engine[0]);
            play::game(start, engine, round.nodes).to_bytes()
        },
    );
    games.concat()
}
