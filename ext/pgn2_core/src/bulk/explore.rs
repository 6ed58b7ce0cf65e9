//! The output of `pgn2 explore`, and its totals.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::{Outcomes, Output};
use crate::openings::{self, Opening};
use crate::pgn::{Fault, Game, GameResult, tag_values};
use crate::query::{MoveTotals, Target, Wanted};
use crate::rules::{Move, MoveName, Position};

/// Takes the move that a game played when it first stood in this position.
pub struct Explore(pub Target);

pub struct Choice {
    san: MoveName,
    uci: MoveName,
    opening: Option<Opening>,
    result: GameResult,
    mover_rating: Option<u16>,
}

impl Output for Explore {
    /// `None` for a game that ends there.
    type Item = Option<Choice>;

    fn wanted(&self) -> Wanted {
        Wanted::Moves(Box::new(self.0.clone()))
    }

    fn take(&self, game: &Game, _: &mut Vec<u8>) -> Result<Option<Choice>, Fault> {
        let mut choice = None;
        game.each_ply(|ply| {
            if !self.0.accepts(ply.before) {
                return ControlFlow::Continue(());
            }
            choice = Some(Choice {
                san: ply.before.san(ply.mv),
                uci: ply.before.uci(ply.mv),
                opening: openings::of(ply.after),
                result: game.result(),
                mover_rating: tag_values::rating(game, ply.before.turn),
            });
            ControlFlow::Break(())
        })?;
        Ok(choice)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Continuation {
    /// The name of the position after the move.
    pub opening: Option<Opening>,
    pub outcomes: Outcomes,
    pub rated_games: u64,
    pub rating_sum: u64,
}

/// By SAN and UCI.
#[derive(Default)]
pub struct Explored(pub BTreeMap<(MoveName, MoveName), Continuation>);

impl Explored {
    /// Adds all the games of a database that played `mv`.
    pub fn add_totals(&mut self, before: &Position, mv: Move, totals: &MoveTotals) {
        let continuation = self.0.entry((before.san(mv), before.uci(mv))).or_default();
        continuation.opening = continuation.opening.or_else(|| openings::of(&before.after(mv)));
        continuation.outcomes.white_wins += totals.white_wins;
        continuation.outcomes.draws += totals.draws;
        continuation.outcomes.black_wins += totals.black_wins;
        continuation.outcomes.unfinished += totals.unfinished;
        continuation.rated_games += totals.rated_games;
        continuation.rating_sum += totals.rating_sum;
    }

    pub fn add(&mut self, choice: Option<Choice>) {
        let Some(choice) = choice else { return };
        let continuation = self.0.entry((choice.san, choice.uci)).or_default();
        continuation.opening = continuation.opening.or(choice.opening);
        continuation.outcomes.add(choice.result);
        continuation.rated_games += u64::from(choice.mover_rating.is_some());
        continuation.rating_sum += choice.mover_rating.map_or(0, u64::from);
    }
}
