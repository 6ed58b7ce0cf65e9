//! Which game played which move in which position.

use std::ops::ControlFlow;

use super::MOST_BRANCHES;
use crate::bits::GOLDEN_RATIO;
use crate::bulk::Output;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, GameResult, tag_values};
use crate::query::Target;
use crate::rules::endings::Decisive;
use crate::rules::{Color, PieceKind, zobrist};
use crate::variants::{AnyMove, AnyPosition};

/// With their index, they take at most 24 bytes each.
const MOST_VISITS: usize = 1 << 26;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum TreeError {
    #[error(
        "the chosen games have more than {MOST_VISITS} moves, which is too many for a tree: choose fewer games"
    )]
    TooManyVisits,
    #[error(
        "the tree has more than {MOST_BRANCHES} moves: lower the depth, or raise the least number of games"
    )]
    TooManyBranches,
    #[error(
        "the FEN fits several positions of these games, and a tree needs one: give its first four fields"
    )]
    SeveralRoots,
}

/// What the figures need to know of a game.
pub(super) struct Facts {
    pub result: GameResult,
    pub ratings: [Option<u16>; 2],
    pub year: Option<u16>,
}

/// Equal for positions that repeat each other. It is never stored, and is several times quicker than Zobrist's.
#[inline(always)]
pub(super) fn key(position: &AnyPosition) -> u64 {
    if position.standard().is_none() {
        return position.zobrist();
    }
    let turn = if position.turn.is_black() { zobrist::BLACK_TO_MOVE } else { 0 };
    let mut key = mix(turn ^ zobrist::en_passant(position.legal_en_passant()) ^ position.castling.inner());
    for kind in PieceKind::all() {
        key = mix(key ^ position.board.kind(kind).inner());
    }
    mix(key ^ position.board.color(Color::White).inner())
}

#[inline(always)]
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 31)).wrapping_mul(GOLDEN_RATIO);
    let bits = (bits ^ (bits >> 32)).wrapping_mul(GOLDEN_RATIO);
    bits ^ (bits >> 29)
}

/// Takes the moves of each game, for as long as it has men enough to stand in the tree. A variant may gain or
/// lose men at any rate.
pub struct Visiting {
    root: Target,
    fewest_men: usize,
}

impl Visiting {
    pub fn new(root: Target, depth: usize) -> Visiting {
        Visiting { fewest_men: (root.men() + 1).saturating_sub(depth), root }
    }
}

pub struct GameVisits {
    facts: Facts,
    /// The first of its positions that fits the tree's FEN.
    root: Option<AnyPosition>,
    moves: Vec<(u64, AnyMove)>,
}

impl Output for Visiting {
    type Item = GameVisits;

    fn take(&self, game: &Game, _: &mut Vec<u8>) -> Result<GameVisits, Fault> {
        let (mut root, mut moves) = (None, Vec::with_capacity(game.tokens().len().min(256)));
        Cpu::detect().run(
            #[inline(always)]
            || {
                game.each_ply(
                    #[inline(always)]
                    |ply| {
                        let men = usize::from(ply.before.board.occupied().population());
                        if men < self.fewest_men && ply.before.standard().is_some() {
                            return ControlFlow::Break(());
                        }
                        if root.is_none() && self.root.accepts(ply.before) {
                            root = Some(*ply.before);
                        }
                        moves.push((key(ply.before), ply.mv));
                        ControlFlow::Continue(())
                    },
                )
            },
        )?;
        let ratings = Color::all().map(|color| tag_values::rating(game, color));
        let year = tag_values::days(game).map(|days| (days.start() / 10_000) as u16);
        Ok(GameVisits { facts: Facts { result: game.result(), ratings, year }, root, moves })
    }
}

pub(super) struct Visit {
    pub key: u64,
    pub game: u32,
    pub mv: AnyMove,
}

/// How many games are missing from some of the figures.
#[derive(Clone, Copy, Default)]
pub struct LeftOut {
    /// They have no move from the root. The other two counts are of those that have.
    pub elsewhere: u64,
    pub unfinished: u64,
    /// They lack a rating, or both.
    pub unrated: u64,
}

impl LeftOut {
    fn add(&mut self, game: &GameVisits) {
        if game.root.is_none() {
            self.elsewhere += 1;
        } else if game.facts.result == GameResult::Unknown {
            self.unfinished += 1;
        } else if game.facts.ratings.contains(&None) {
            self.unrated += 1;
        }
    }
}

#[derive(Default)]
pub struct Visits {
    pub left_out: LeftOut,
    pub(super) games: Vec<Facts>,
    pub(super) visits: Vec<Visit>,
    root: Option<AnyPosition>,
    error: Option<TreeError>,
}

impl Visits {
    pub fn add(&mut self, game: GameVisits) {
        self.left_out.add(&game);
        let GameVisits { facts, root, moves } = game;
        if self.visits.len() + moves.len() > MOST_VISITS {
            *self = Visits { error: Some(TreeError::TooManyVisits), ..Visits::default() };
        }
        if root.is_some_and(|root| !self.root.get_or_insert(root).repeats(&root)) {
            self.error = self.error.or(Some(TreeError::SeveralRoots));
        }
        if self.error.is_none() && !moves.is_empty() {
            let game = self.games.len() as u32;
            self.games.push(facts);
            self.visits.extend(moves.into_iter().map(|(key, mv)| Visit { key, game, mv }));
        }
    }

    /// `None` if no game has moved from it.
    pub(super) fn root(&self) -> Result<Option<AnyPosition>, TreeError> {
        self.error.map_or(Ok(self.root), Err)
    }
}
