//! One game between two engines, or of one against itself.

use std::sync::Arc;

use pgn2_core::engine::eval::Weights;
use pgn2_core::engine::score::Score;
use pgn2_core::engine::{Control, Engine, Game, Heuristics, Limits, Tuning};
use pgn2_core::rules::{PieceKind, Position};

use crate::record::{Record, Turn};

/// A game is won once both sides have seen this lead for `WINNING_PLIES`.
const WINNING_LEAD: Score = 800;
const WINNING_PLIES: usize = 4;
/// After `DRAWN_FROM_PLY`, it is drawn once they have seen no more than this for `DRAWN_PLIES`.
const DRAWN_LEAD: Score = 12;
const DRAWN_PLIES: usize = 10;
const DRAWN_FROM_PLY: usize = 70;
/// An iteration is finished unless it takes this many times the nodes of a move.
const OVERRUN: u64 = 8;

#[derive(Clone)]
pub struct Player {
    pub weights: Arc<Weights>,
    pub without: Heuristics,
    pub tuning: Tuning,
}

impl Player {
    /// The search as it is shipped.
    pub fn new(weights: Arc<Weights>) -> Player {
        Player { weights, without: Heuristics::default(), tuning: Tuning::default() }
    }

    pub fn engine(&self) -> Engine {
        let mut engine = Engine::with_weights(self.weights.clone(), 1).expect("a megabyte is free");
        (engine.without, engine.tuning) = (self.without, self.tuning);
        engine
    }
}

/// A position after four to nine random plies, in which neither side is more than `widest_lead` ahead.
/// One in eight is Chess960.
pub fn opening(seed: u64, widest_lead: Score, judge: &mut Engine) -> Position {
    let mut random = fastrand::Rng::with_seed(seed);
    let shuffled = Position::chess960_start(random.u32(..8 * 960) as usize);
    judge.forget();
    loop {
        let position =
            (0..random.u32(4..10)).try_fold(shuffled.unwrap_or_else(Position::start), |position, _| {
                let moves = position.legal_moves();
                (!moves.is_empty()).then(|| position.after(moves[random.u32(..moves.len() as u32) as usize]))
            });
        let turn = position.and_then(|position| think(judge, &Game::new(position), 200));
        if let Some(turn) = turn.filter(|turn| turn.score.abs() <= widest_lead) {
            return turn.position;
        }
    }
}

/// `players` are White and Black, or one engine for both.
pub fn game(start: Position, players: &mut [Engine], nodes: u64) -> Record {
    players.iter_mut().for_each(Engine::forget);
    let (mut game, mut turns) = (Game::new(start), Vec::new());
    while !game.is_drawn() {
        let position = *game.position();
        let Some(turn) = think(&mut players[position.turn.index() % players.len()], &game, nodes) else {
            return Record {
                turns,
                points: if position.in_check() { position.turn.index() as f32 } else { 0.5 },
            };
        };
        game.play(turn.mv);
        turns.push(turn);
        if let Some(points) = adjudicate(&turns, game.position()) {
            return Record { turns, points };
        }
    }
    Record { turns, points: 0.5 }
}

/// Stops between iterations, since the score of an unfinished one is only a bound.
fn think(engine: &mut Engine, game: &Game, nodes: u64) -> Option<Turn> {
    let limits = Limits { nodes: Some(nodes.saturating_mul(OVERRUN)), ..Limits::default() };
    let control = Control::default();
    let report = engine.search(game, &limits, &control, &mut |report| {
        if report.nodes >= nodes {
            control.stop.request();
        }
    });
    let position = *game.position();
    let score = report.lines[0].score * Score::from(position.turn.negation_multiplier());
    Some(Turn { position, mv: report.best_move()?, score })
}

fn adjudicate(turns: &[Turn], position: &Position) -> Option<f32> {
    // Four men and no pawn are judged by rules alone, so there is nothing left to learn.
    let is_over =
        position.board.occupied().population() <= 4 && position.board.kind(PieceKind::Pawn).is_empty();
    let winning_plies = if is_over { 1 } else { WINNING_PLIES };
    let held = |plies, test: fn(Score) -> bool| {
        turns.iter().rev().take_while(|turn| test(turn.score)).count() >= plies
    };
    if held(winning_plies, |score| score >= WINNING_LEAD) {
        Some(1.0)
    } else if held(winning_plies, |score| score <= -WINNING_LEAD) {
        Some(0.0)
    } else {
        (is_over || turns.len() >= DRAWN_FROM_PLY && held(DRAWN_PLIES, |score| score.abs() <= DRAWN_LEAD))
            .then_some(0.5)
    }
}
