//! Where in a chosen game the query's tests of positions hold.

use super::main_line::{Line, Replay};
use super::{Expression, Plies, Query};
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game};

impl Query {
    /// Whether some position can help to choose a game. A test under `not` is met by none.
    pub fn has_position_test(&self) -> bool {
        seeks_position(&self.expression, true)
    }

    /// The plies of all the tests of positions that helped to choose `game`. Its tags alone may have, so there
    /// may be none.
    pub fn matching_plies(&self, game: &Game, cpu: Cpu) -> Result<Plies, Fault> {
        let replay = Replay::of(Line::Read(game), &self.expression, cpu)?;
        Ok(evidence(&self.expression, true, game, &replay).unwrap_or_default())
    }
}

fn seeks_position(expression: &Expression, wanted: bool) -> bool {
    match expression {
        Expression::And(parts) | Expression::Or(parts) => {
            parts.iter().any(|part| seeks_position(part, wanted))
        }
        Expression::Not(part) => seeks_position(part, !wanted),
        Expression::MainLine(test) => wanted && test.is_of_positions(),
        _ => false,
    }
}

/// The plies that show `expression` to have the `wanted` answer, or `None` if it has the other.
fn evidence(expression: &Expression, wanted: bool, game: &Game, replay: &Replay) -> Option<Plies> {
    let holds = match expression {
        Expression::And(parts) | Expression::Or(parts) => {
            let needs_all = matches!(expression, Expression::And(_)) == wanted;
            let mut all = needs_all.then(Plies::default);
            for part in parts {
                match evidence(part, wanted, game, replay) {
                    Some(plies) => all.get_or_insert_default().add(&plies),
                    None if needs_all => return None,
                    None => {}
                }
            }
            return all;
        }
        Expression::Not(part) => return evidence(part, !wanted, game, replay),
        Expression::MainLine(test) if wanted && test.is_of_positions() => {
            return Some(replay.plies(test)).filter(|plies| !plies.is_empty());
        }
        Expression::MainLine(test) => replay.passes(test),
        // The host cannot be asked here, but the game was chosen.
        Expression::Hosted(..) => wanted,
        Expression::Tags(criterion) => criterion.accepts(game),
        Expression::Compares(comparison) => comparison.accepts(game),
        Expression::Speed(speed) => super::Speed::of(game) == Some(*speed),
    };
    (holds == wanted).then(Plies::default)
}
