//! The query language.

mod games;
mod meanings;
mod mistakes;
mod naive;

use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::{Options, Reader};
use pgn2_core::query::{self, Query};

fn query(text: &str) -> Query {
    Query { expression: query::parse(text).unwrap_or_else(|error| panic!("{error}")), ..Query::default() }
}

/// The plies of the game in `pgn` at which `query` holds.
fn plies(query: &Query, pgn: &str, cpu: Cpu) -> Vec<usize> {
    let mut reader = Reader::from_bytes(pgn.into(), Options::default());
    assert!(reader.advance().unwrap());
    assert!(reader.game().fault().is_none(), "{pgn}");
    query.matching_plies(&reader.game(), cpu).unwrap().iter().collect()
}
