//! An input that knows its games beforehand, and so can leave out those that a query cannot choose.
//!
//! The games that it does give are judged like any others.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::{Query, Target};
use crate::pgn::{GameResult, Reader, StoredBatch};
use crate::rules::{Move, Position};

pub enum Source {
    Text(Box<Reader>),
    Stored(Box<dyn Store>),
}

impl From<Reader> for Source {
    fn from(reader: Reader) -> Source {
        Source::Text(reader.into())
    }
}

pub trait Store {
    /// Every call must have the same request.
    fn next_part(&mut self, request: &Request) -> io::Result<Option<Part>>;
}

#[derive(Clone)]
pub struct Request {
    pub query: Arc<Query>,
    pub wanted: Wanted,
    /// How many games the inputs before this one had.
    pub earlier_games: u64,
    /// About how much text a part may have.
    pub batch_bytes: usize,
}

/// What is needed of the matching games. All but the first may be answered by [`Totals`].
#[derive(Clone, Debug)]
pub enum Wanted {
    Games,
    Count,
    Numbers,
    /// The move that each played when it first stood in this position.
    Moves(Box<Target>),
}

/// The work that is left on some games in a row, which any thread may do.
pub struct Part {
    /// In the database, from 0.
    pub numbers: Range<u64>,
    /// Whether it is not worth another thread.
    pub is_quick: bool,
    pub fetch: Box<dyn FnOnce() -> io::Result<Fetched> + Send>,
}

#[derive(Default)]
pub struct Fetched {
    /// The games that may match.
    pub batch: StoredBatch,
    /// Of other games, which do.
    pub totals: Totals,
}

#[derive(Default)]
pub struct Totals {
    pub games: u64,
    pub numbers: Vec<u64>,
    /// A move may come more than once.
    pub moves: Vec<(Position, Move, MoveTotals)>,
}

/// Of the games that played one move. The ratings are those of its player.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveTotals {
    pub white_wins: u64,
    pub draws: u64,
    pub black_wins: u64,
    pub unfinished: u64,
    pub rated_games: u64,
    pub rating_sum: u64,
}

impl MoveTotals {
    #[inline]
    pub fn add(&mut self, result: GameResult, rating: Option<u16>) {
        self.white_wins += u64::from(result == GameResult::WhiteWins);
        self.draws += u64::from(result == GameResult::Draw);
        self.black_wins += u64::from(result == GameResult::BlackWins);
        self.unfinished += u64::from(result == GameResult::Unknown);
        self.rated_games += u64::from(rating.is_some());
        self.rating_sum += rating.map_or(0, u64::from);
    }
}
