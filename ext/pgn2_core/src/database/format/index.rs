//! Finding the games that have a key.
//!
//! A key that several games share is stored whole, with a list of them. Of a rare one only a few bits are, so what
//! it finds must be replayed. The busiest positions also have the totals of their moves.

use super::bytes::Cursor;
use super::file::Extent;
use super::keys::State;
use super::segment::{GAME_BITS, Segment};
use crate::database::Result;
use crate::query::MoveTotals;
use crate::rules::packed::NO_MOVE;

/// A list of this many games has a block of its own, and totals.
pub const FEWEST_GAMES_OF_A_LONG_LIST: usize = 128;
/// About one search in ten finds a game that lacks its key.
const FINGERPRINT_BITS: u32 = 12;
/// A step between two rare entries takes three bytes. This one is only the first part of a longer one.
pub const LONGEST_STEP: u32 = (1 << 24) - 1;

#[inline]
pub fn page_of(key: u64, pages: usize) -> usize {
    ((u128::from(key) * pages as u128) >> 64) as usize
}

/// Where the key stands within its page, and in the bits under that, the game.
#[inline]
pub fn rare_entry(key: u64, pages: usize, game: u32) -> u32 {
    ((key.wrapping_mul(pages as u64) >> (64 - FINGERPRINT_BITS)) as u32) << GAME_BITS | game
}

/// The games that share a key and a state, in order.
pub struct List {
    pub state: State,
    /// By packed move. Only a long list of a position has them.
    pub totals: Option<Vec<(u16, MoveTotals)>>,
    pub length: u32,
    games: Games,
}

enum Games {
    Here(Vec<u8>),
    Elsewhere(Extent),
}

impl List {
    /// Shows `visit` each game, and if the list is of a position, the move that it played when it first stood there.
    #[inline]
    pub fn each_game(&self, segment: &Segment, mut visit: impl FnMut(u32, u16)) -> Result<()> {
        let bytes = match &self.games {
            Games::Here(bytes) => bytes,
            Games::Elsewhere(extent) => &segment.blocks.read(*extent)?,
        };
        let (mut cursor, mut least) = (Cursor(bytes), 0_u32);
        let move_bits = self.state.move_bits();
        let step = |_| {
            let number: u32 = cursor.number()?;
            let game = least.checked_add(number >> move_bits).filter(|&game| game < segment.head.games)?;
            visit(game, number as u16 & NO_MOVE);
            least = game + 1;
            Some(())
        };
        (0..self.length).try_for_each(step).ok_or_else(|| segment.damaged())
    }

    fn take(cursor: &mut Cursor) -> Option<List> {
        let (state, length) = (State(cursor.number()?), cursor.number()?);
        if (length as usize) < FEWEST_GAMES_OF_A_LONG_LIST {
            return Some(List { state, totals: None, length, games: Games::Here(cursor.bytes()?.into()) });
        }
        let games = Games::Elsewhere(Extent::take(cursor)?);
        let totals = if state.is_of_position() { Some(cursor.list(take_totals)?) } else { None };
        Some(List { state, totals, length, games })
    }
}

fn take_totals(cursor: &mut Cursor) -> Option<(u16, MoveTotals)> {
    let packed = u16::from_le_bytes(cursor.array()?);
    let mut count = || cursor.number::<u32>().map(u64::from);
    let (white_wins, draws, black_wins, unfinished, rated_games) =
        (count()?, count()?, count()?, count()?, count()?);
    let rating_sum = cursor.number().filter(|&sum| sum <= rated_games << 16)?;
    Some((packed, MoveTotals { white_wins, draws, black_wins, unfinished, rated_games, rating_sum }))
}

pub enum Found {
    /// One for each state.
    Lists(Vec<List>),
    /// They may have the key.
    Candidates(Vec<u32>),
}

impl Found {
    /// Shows `visit` every game that may have the key, perhaps more than once.
    pub fn each_game(&self, segment: &Segment, mut visit: impl FnMut(u32)) -> Result<()> {
        match self {
            Found::Lists(lists) => {
                lists.iter().try_for_each(|list| list.each_game(segment, |game, _| visit(game)))
            }
            Found::Candidates(games) => {
                games.iter().copied().for_each(visit);
                Ok(())
            }
        }
    }
}

pub fn find(segment: &Segment, key: u64) -> Result<Found> {
    let table = segment.index_table()?;
    let pages = table.len() / Extent::BYTES;
    let extent = Extent::nth(table, page_of(key, pages)).ok_or_else(|| segment.damaged())?;
    let page = segment.blocks.read(extent)?;
    search_page(Cursor(&page), key, rare_entry(key, pages, 0), segment.head.games)
        .ok_or_else(|| segment.blocks.damaged(extent))
}

fn search_page(mut page: Cursor, key: u64, least: u32, games: u32) -> Option<Found> {
    let rare = page.bytes()?.as_chunks().0;
    while !page.0.is_empty() {
        let (known, lists) = (u64::from_le_bytes(page.array()?), page.bytes()?);
        if known == key {
            return Cursor(lists).list(List::take).map(Found::Lists);
        }
    }
    let (mut candidates, mut entry) = (Vec::new(), 0_u32);
    for &[low, middle, high] in rare {
        let step = u32::from_le_bytes([low, middle, high, 0]);
        entry = entry.checked_add(step)?;
        if entry >= least && step != LONGEST_STEP {
            let Some(game) = Some(entry - least).filter(|game| game >> GAME_BITS == 0) else { break };
            candidates.push(game);
        }
    }
    candidates.dedup();
    candidates.iter().all(|&game| game < games).then_some(Found::Candidates(candidates))
}
