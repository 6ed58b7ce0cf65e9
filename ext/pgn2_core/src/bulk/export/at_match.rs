//! Writing only the positions where the query's position test holds.

use std::sync::Arc;

use crate::bulk::{Output, WideRows};
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game};
use crate::query::Query;

/// An output with a line, a row or a record for each position of the main line.
pub trait PerPosition: Output {
    /// [`Output::take`] for the positions that are `wanted`, by the number of moves before them.
    fn take_where(
        &self,
        game: &Game,
        text: &mut Vec<u8>,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Self::Item, Fault>;
}

pub struct AtMatch<O> {
    pub query: Arc<Query>,
    pub output: O,
}

impl<O: PerPosition> Output for AtMatch<O> {
    type Item = O::Item;

    fn is_bulky(&self) -> bool {
        self.output.is_bulky()
    }

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<O::Item, Fault> {
        let plies = self.query.matching_plies(game, Cpu::detect())?;
        self.output.take_where(game, text, |ply| plies.contains(ply))
    }

    fn wide_rows(item: &mut O::Item) -> Option<WideRows> {
        O::wide_rows(item)
    }
}
