//! One game between two engines.

use pgn2_core::engine::score::Score;
use pgn2_core::engine::{Control, Engine, Game, Heuristic, Limits};
use pgn2_core::rules::{Move, Position};

const OPENING_PLIES: u64 = 8;
/// A game is won once both engines have seen this lead for `WINNING_PLIES`.
const WINNING_LEAD: Score = 600;
const WINNING_PLIES: usize = 4;
/// After `DRAWN_FROM_PLY`, it is drawn once they have seen no more than this for `DRAWN_PLIES`.
const DRAWN_LEAD: Score = 10;
const DRAWN_PLIES: usize = 10;
const DRAWN_FROM_PLY: usize = 60;

pub struct Turn {
    pub position: Position,
    pub mv: Move,
    /// For White.
    pub score: Score,
}

pub fn engine(without: Option<Heuristic>) -> Engine {
    let mut engine = Engine::new(1).expect("a megabyte is free");
    engine.without = without;
    engine
}

/// A position after a few random moves, in which neither side is more than `widest_lead` ahead.
pub fn opening(seed: u64, widest_lead: Score, judge: &mut Engine) -> Position {
    let mut random = fastrand::Rng::with_seed(seed);
    loop {
        let position = (0..OPENING_PLIES + seed % 2).try_fold(Position::start(), |position, _| {
            Some(position.after(random.choice(position.legal_moves())?))
        });
        judge.forget();
        let turn = position.and_then(|position| think(judge, &Game::new(position), 1000));
        if let Some(turn) = turn.filter(|turn| turn.score.abs() <= widest_lead) {
            return turn.position;
        }
    }
}

/// The turns, and White's points.
pub fn game(start: Position, mut players: [&mut Engine; 2], nodes: u64) -> (Vec<Turn>, f64) {
    players.iter_mut().for_each(|player| player.forget());
    let (mut game, mut turns) = (Game::new(start), Vec::new());
    while !game.is_drawn() {
        let position = *game.position();
        let Some(turn) = think(players[position.turn.index()], &game, nodes) else {
            return (turns, if position.in_check() { position.turn.index() as f64 } else { 0.5 });
        };
        game.play(turn.mv);
        turns.push(turn);
        if let Some(points) = adjudicate(&turns) {
            return (turns, points);
        }
    }
    (turns, 0.5)
}

fn think(engine: &mut Engine, game: &Game, nodes: u64) -> Option<Turn> {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let report = engine.search(game, &limits, &Control::default(), &mut |_| {});
    let position = *game.position();
    let score = report.lines[0].score * Score::from(position.turn.negation_multiplier());
    Some(Turn { position, mv: report.best_move()?, score })
}

fn adjudicate(turns: &[Turn]) -> Option<f64> {
    let held = |plies, test: fn(Score) -> bool| {
        turns.iter().rev().take_while(|turn| test(turn.score)).count() >= plies
    };
    if held(WINNING_PLIES, |score| score >= WINNING_LEAD) {
        Some(1.0)
    } else if held(WINNING_PLIES, |score| score <= -WINNING_LEAD) {
        Some(0.0)
    } else {
        (turns.len() >= DRAWN_FROM_PLY && held(DRAWN_PLIES, |score| score.abs() <= DRAWN_LEAD)).then_some(0.5)
    }
}
