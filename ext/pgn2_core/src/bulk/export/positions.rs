//! Lists of positions.

use std::ops::ControlFlow;

use super::PerPosition;
use crate::bulk::Output;
use crate::pgn::{Fault, Game};
use crate::rules::fen;
use crate::variants::AnyPosition;

/// A line for each position of the main line, the first included. A diagram has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Positions {
    Fen,
    Epd,
}

impl Output for Positions {
    type Item = ();

    fn is_bulky(&self) -> bool {
        true
    }

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<(), Fault> {
        self.take_where(game, text, |_| true)
    }
}

impl PerPosition for Positions {
    fn take_where(
        &self,
        game: &Game,
        text: &mut Vec<u8>,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<(), Fault> {
        let mut plies = 0..;
        if let Some(diagram) = game.is_diagram().then(|| fen::parse(&game.tag("FEN")?, false).ok()).flatten()
        {
            if wanted(0) {
                fen::write_four_fields(&diagram, diagram.en_passant, text);
                if *self == Positions::Fen {
                    fen::write_counters(&diagram, text);
                }
                text.push(b'\n');
            }
            return Ok(());
        }
        let mut write = |position: &AnyPosition| {
            if plies.next().is_some_and(&wanted) {
                match self {
                    Positions::Fen => position.write_fen(text),
                    Positions::Epd => position.write_epd(text),
                }
                text.push(b'\n');
            }
            ControlFlow::Continue(())
        };
        let last = game.replay(|ply| write(ply.before))?;
        let _ = write(&last);
        Ok(())
    }
}
