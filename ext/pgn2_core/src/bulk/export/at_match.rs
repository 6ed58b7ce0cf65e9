//! Writing only the positions where the query's position test holds.

use crate::bulk::Output;
use crate::pgn::{Fault, Game};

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
