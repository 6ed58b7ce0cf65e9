//! The positions of a game's main line, and the tests that the query language makes of them.
//!
//! One replay fills a [`Timeline`]. A [`Condition`] then narrows a set of [`Plies`] to those where it holds. It
//! works on a [`Block`] of positions at a time, so the query's tree is not walked again at each ply, and the
//! compiler can use vector instructions.

mod block;
mod condition;
mod fact;
mod features;
mod number;
mod plies;
mod repetitions;
mod set;

use std::cell::{Cell, OnceCell};

use block::{Block, LANES};
pub use condition::{Condition, Link};
pub use fact::{Fact, San};
pub use number::{Sum, Term};
pub use plies::Plies;
pub use set::{Designator, Set, Step};

use crate::cpu::Cpu;
use crate::pgn::Game;
use crate::rules::{Color, Move, Setup};
use crate::variants::{AnyMove, AnyPosition, PositionRef};

/// The memory of a longer game is given back.
const MOST_SPARE_BLOCKS: usize = 256;

thread_local! {
    static SPARE_BLOCKS: Cell<Vec<Block>> = const { Cell::new(Vec::new()) };
}

/// The positions so far. Past them, the blocks hold what earlier games left there.
pub struct Recording {
    blocks: Vec<Block>,
    /// Of a variant, whose positions and moves are more than the blocks hold. It is empty for standard chess.
    history: Vec<(AnyPosition, AnyMove)>,
}

impl Recording {
    pub fn new() -> Recording {
        Recording { blocks: SPARE_BLOCKS.take(), history: Vec::new() }
    }

    /// The plies must come in order. `mv` led to `position`, and is a pass at the start.
    #[inline(always)]
    pub fn record(&mut self, ply: usize, position: PositionRef, mv: AnyMove) {
        if position.standard().is_none() {
            self.history.push((position.copied(), mv));
        }
        match self.blocks.get_mut(ply / LANES) {
            Some(block) => block,
            None => self.grow(),
        }
        .store(ply % LANES, &position, mv.on_board());
    }

    #[cold]
    fn grow(&mut self) -> &mut Block {
        self.blocks.push(Block::EMPTY);
        self.blocks.last_mut().expect("it was just added")
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        if self.blocks.len() <= MOST_SPARE_BLOCKS {
            SPARE_BLOCKS.set(std::mem::take(&mut self.blocks));
        }
    }
}

pub struct Timeline<'a, 'g> {
    /// `None` for moves without their text, and so without comments.
    game: Option<&'a Game<'g>>,
    cpu: Cpu,
    recording: Recording,
    last_ply: usize,
    last: AnyPosition,
    move_tokens: OnceCell<Vec<usize>>,
    repetitions: OnceCell<Vec<u32>>,
}

impl<'a, 'g> Timeline<'a, 'g> {
    pub fn new(
        game: Option<&'a Game<'g>>,
        cpu: Cpu,
        recording: Recording,
        last_ply: usize,
        last: AnyPosition,
    ) -> Self {
        let (move_tokens, repetitions) = Default::default();
        Timeline { game, cpu, recording, last_ply, last, move_tokens, repetitions }
    }

    pub fn every_ply(&self) -> Plies {
        Plies::up_to(self.last_ply)
    }

    pub fn final_ply(&self) -> Plies {
        let mut plies = Plies::default();
        plies.insert(self.last_ply);
        plies
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        &self.recording.blocks
    }

    #[inline(always)]
    fn place(&self, ply: usize) -> (&Block, usize) {
        (&self.blocks()[ply / LANES], ply % LANES)
    }

    /// A null move changes the turn too.
    #[inline(always)]
    fn turn(&self, ply: usize) -> Color {
        if ply % 2 == self.last_ply % 2 { self.last.turn } else { self.last.turn.opponent() }
    }

    /// The position but for its counters. It is slow to build, so a test first narrows the plies by other means.
    /// Only a forged database has moves that lead to no position.
    fn position(&self, ply: usize) -> Option<AnyPosition> {
        if let Some((position, _)) = self.recording.history.get(ply) {
            return Some(*position);
        }
        let (block, lane) = self.place(ply);
        let setup = Setup { turn: self.turn(ply), chess960: self.last.chess960, ..block.setup(lane) };
        setup.into_position().ok().map(AnyPosition::from)
    }

    #[inline(always)]
    fn is_standard(&self) -> bool {
        self.recording.history.is_empty()
    }

    /// [`Timeline::move_to`], with all that a variant's move may have.
    fn whole_move_to(&self, ply: usize) -> AnyMove {
        self.recording.history.get(ply).map_or_else(|| self.move_to(ply).into(), |&(_, mv)| mv)
    }

    fn move_to(&self, ply: usize) -> Move {
        let (block, lane) = self.place(ply);
        block.moves[lane]
    }

    /// Where the move that led to `ply` stands in [`Game::tokens`].
    fn move_token(&self, ply: usize) -> Option<usize> {
        let game = self.game?;
        let tokens = self.move_tokens.get_or_init(|| game.main_line().map(|(index, _)| index).collect());
        Some(tokens[ply.checked_sub(1)?])
    }
}
