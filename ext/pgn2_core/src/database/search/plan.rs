//! What a segment's index and columns alone say of a query, for all its games at once.

use super::game_set::GameSet;
use super::rows;
use crate::database::Result;
use crate::database::format::index::{self, Found, List};
use crate::database::format::keys;
use crate::database::format::segment::Segment;
use crate::pgn::input::Poll;
use crate::query::{Expression, LineTest, PositionTest, Query, Target};
use crate::rules::Position;

/// Any game that is in neither set fails.
pub struct Verdicts {
    pub passing: GameSet,
    pub open: GameSet,
}

/// The games that stand in a position.
pub enum Reaching {
    /// They all do. There is more than one list only if the position leaves out some field of its FEN.
    Lists(Vec<(Position, List)>),
    /// They may.
    Candidates(Vec<u32>),
}

impl Reaching {
    pub fn find(segment: &Segment, target: &Target) -> Result<Reaching> {
        let board = target.board();
        let has_own_key = keys::has_own_key(board);
        match index::find(segment, if has_own_key { keys::board(board) } else { keys::structure(board) })? {
            Found::Lists(lists) if has_own_key => {
                let accepted =
                    |list: List| Some((list.state.on(board).filter(|one| target.accepts(one))?, list));
                Ok(Reaching::Lists(lists.into_iter().filter_map(accepted).collect()))
            }
            Found::Candidates(games) => Ok(Reaching::Candidates(games)),
            found => {
                let mut games = Vec::new();
                found.each_game(segment, |game| games.push(game))?;
                games.sort_unstable();
                games.dedup();
                Ok(Reaching::Candidates(games))
            }
        }
    }
}

pub struct Planner<'a> {
    pub segment: &'a Segment,
    pub query: &'a Query,
    /// Added to a game's number in the segment, it gives its number in the inputs, from 1. It may wrap round.
    pub numbering: u64,
    pub poll: Poll,
    /// The games that are not standard chess, if there are any.
    pub variants: Option<GameSet>,
    /// If not, every test of moves is left open, as it is when only a game's tags have been read.
    pub uses_index: bool,
}

impl Planner<'_> {
    pub fn judge(&self, expression: &Expression, among: &GameSet) -> Result<Verdicts> {
        self.segment.blocks.poll(self.poll)?;
        let certain = |passing| Verdicts { passing, open: among.emptied() };
        Ok(match expression {
            _ if among.is_empty() => certain(among.clone()),
            Expression::And(parts) => self.judge_all(parts, among)?,
            Expression::Or(parts) => self.judge_any(parts, among)?,
            Expression::Not(part) => {
                let (Verdicts { passing: failing, open }, mut passing) =
                    (self.judge(part, among)?, among.clone());
                passing.remove(&failing);
                passing.remove(&open);
                Verdicts { passing, open }
            }
            Expression::MainLine(LineTest::Reaches(test)) if self.uses_index => self.look_up(test, among)?,
            Expression::Hosted(_, tag) if tag.is_empty() => certain(
                among.filtered(|game| self.query.leaves_out(self.numbering.wrapping_add(game.into()))),
            ),
            test => match test.reads() {
                Some(reads) => certain(rows::passing(self.segment, test, reads, among)?),
                None => Verdicts { passing: among.emptied(), open: among.clone() },
            },
        })
    }

    /// The index goes first, because it leaves the columns the fewest games.
    fn judge_all(&self, parts: &[Expression], among: &GameSet) -> Result<Verdicts> {
        let is_indexed = |part: &&Expression| matches!(part, Expression::MainLine(LineTest::Reaches(_)));
        let (mut possible, mut passing) = (among.clone(), among.clone());
        for part in parts.iter().filter(is_indexed).chain(parts.iter().filter(|part| !is_indexed(part))) {
            let verdicts = self.judge(part, &possible)?;
            passing.keep(&verdicts.passing);
            possible = verdicts.passing;
            possible.add(&verdicts.open);
        }
        possible.remove(&passing);
        Ok(Verdicts { passing, open: possible })
    }

    fn judge_any(&self, parts: &[Expression], among: &GameSet) -> Result<Verdicts> {
        let (mut rest, mut passing, mut open) = (among.clone(), among.emptied(), among.emptied());
        for part in parts {
            let verdicts = self.judge(part, &rest)?;
            rest.remove(&verdicts.passing);
            passing.add(&verdicts.passing);
            open.add(&verdicts.open);
        }
        open.remove(&passing);
        Ok(Verdicts { passing, open })
    }

    fn look_up(&self, test: &PositionTest, among: &GameSet) -> Result<Verdicts> {
        let (mut passing, mut open) = (among.emptied(), among.emptied());
        match test {
            PositionTest::Is(target) => match Reaching::find(self.segment, target)? {
                Reaching::Lists(lists) => {
                    for (_, list) in lists {
                        list.each_game(self.segment, |game, _| passing.insert(game))?;
                    }
                }
                Reaching::Candidates(games) => games.into_iter().for_each(|game| open.insert(game)),
            },
            PositionTest::Has(material) => {
                let found = index::find(self.segment, keys::material(material.sides()))?;
                let set = if matches!(found, Found::Lists(_)) { &mut passing } else { &mut open };
                found.each_game(self.segment, |game| set.insert(game))?;
            }
        }
        match (&self.variants, test) {
            (None, _) => {}
            (Some(_), PositionTest::Is(target)) => {
                let found = index::find(self.segment, keys::variant_board(target.board()))?;
                found.each_game(self.segment, |game| open.insert(game))?;
            }
            (Some(variants), PositionTest::Has(_)) => open.add(variants),
        }
        passing.keep(among);
        open.keep(among);
        Ok(Verdicts { passing, open })
    }
}
