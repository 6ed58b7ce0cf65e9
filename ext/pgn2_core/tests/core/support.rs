//! Seeded games for the property tests.

use pgn2_core::rules::{Move, Position};

/// Up to `plies` random legal moves from `start`, each with the position before it.
pub fn random_game(random: &mut fastrand::Rng, start: Position, plies: usize) -> Vec<(Position, Move)> {
    let mut position = start;
    let mut game = Vec::new();
    while let Some(mv) = random.choice(position.legal_moves()).filter(|_| game.len() < plies) {
        game.push((position, mv));
        position.play(mv);
    }
    game
}
