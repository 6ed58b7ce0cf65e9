//! Going through one segment by its index and columns, to the totals that they give and the games that are left.

use std::ops::Range;

use super::game_set::GameSet;
use super::plan::{Planner, Reaching, Verdicts};
use crate::database::Result;
use crate::database::format::index::List;
use crate::database::format::index_builder::Tally;
use crate::database::format::segment::Segment;
use crate::query::{Expression, LineTest, MoveTotals, PositionTest, Query, Target, Totals, Wanted};
use crate::rules::Position;
use crate::rules::packed::NO_MOVE;

/// A game that may match.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub game: u32,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Passes,
    /// Its moves may decide.
    Open,
    NeedsText,
}

impl Planner<'_> {
    /// Goes through the `games` of a segment whose first has the number `first`. The candidates are in order.
    pub fn search(&self, games: Range<u32>, first: u64, wanted: &Wanted) -> Result<(Totals, Vec<Candidate>)> {
        let (segment, expression) = (self.segment, &self.query.expression);
        let is_whole = games.len() == segment.head.games as usize;
        if let Wanted::Moves(target) = wanted
            && matches!(expression, Expression::MainLine(LineTest::Reaches(PositionTest::Is(only))) if only == target)
            && is_whole
            && let Some(answer) = explore_unfiltered(segment, target)?
        {
            return Ok(answer);
        }
        note_tags(segment, self.query)?;
        let among = GameSet::of_range(segment.head.games, games);
        let Verdicts { mut passing, mut open } = self.judge(expression, &among)?;
        let irregular = self.irregular(&among)?;
        passing.remove(&irregular);
        open.add(&irregular);

        let mut totals = Totals::default();
        let is_answered = match wanted {
            // A limit takes the first games, so none may be counted before an open one has been judged.
            Wanted::Count => open.is_empty() || self.query.limit.is_none(),
            Wanted::Numbers if open.is_empty() => {
                totals.numbers.extend(passing.iter().map(|game| first + u64::from(game)));
                true
            }
            Wanted::Moves(target) => match &Reaching::find(segment, target)? {
                Reaching::Lists(lists) if lists.len() == 1 => {
                    add_list(segment, &lists[0], |game| passing.contains(game), &mut totals)?;
                    true
                }
                _ => false,
            },
            Wanted::Games | Wanted::Numbers => false,
        };
        if is_answered {
            totals.games = passing.len();
        } else {
            open.add(&passing);
        }
        let standing = |game| match () {
            () if irregular.contains(game) => Standing::NeedsText,
            () if passing.contains(game) => Standing::Passes,
            () => Standing::Open,
        };
        Ok((totals, open.iter().map(|game| Candidate { game, standing: standing(game) }).collect()))
    }

    /// The games of which the columns may have said something wrong.
    fn irregular(&self, among: &GameSet) -> Result<GameSet> {
        let mut reads_tags = !self.query.unique_by.is_empty();
        self.query.expression.each_leaf(&mut |leaf| reads_tags |= leaf.reads().is_some());
        if !reads_tags || self.segment.head.irregular_games == 0 {
            return Ok(among.emptied());
        }
        let facts = self.segment.facts()?;
        Ok(among.filtered(|game| facts.of(game).is_irregular()))
    }
}

/// Stands in for [`Query::note`], which will not see the games that are left out.
fn note_tags(segment: &Segment, query: &Query) -> Result<()> {
    query.unseen_tags.note(|name| segment.has_column(name));
    query.tags_seen.note(|name| segment.has_column(name), &query.unique_by);
    for name in ["White", "Black"] {
        let names = &query.nearest_names;
        if let Some(column) = names.is_looking().then(|| segment.column(name)).transpose()?.flatten() {
            column.values().take_while(|_| names.is_looking()).for_each(|player| names.note_name(player));
        }
    }
    Ok(())
}

/// The commonest question of all, which needs no set of games.
fn explore_unfiltered(segment: &Segment, target: &Target) -> Result<Option<(Totals, Vec<Candidate>)>> {
    let mut totals = Totals::default();
    let games = match Reaching::find(segment, target)? {
        Reaching::Candidates(games) => games,
        Reaching::Lists(lists) if lists.len() > 1 => return Ok(None),
        Reaching::Lists(lists) => {
            for found @ (position, list) in &lists {
                totals.games = list.length.into();
                match &list.totals {
                    Some(moves) => add_moves(segment, position, moves, &mut totals)?,
                    None => add_list(segment, found, |_| true, &mut totals)?,
                }
            }
            Vec::new()
        }
    };
    Ok(Some((totals, games.into_iter().map(|game| Candidate { game, standing: Standing::Open }).collect())))
}

fn add_list(
    segment: &Segment,
    (position, list): &(Position, List),
    is_chosen: impl Fn(u32) -> bool,
    totals: &mut Totals,
) -> Result<()> {
    let (facts, mut tally) = (segment.facts()?, Tally::default());
    list.each_game(segment, |game, packed| {
        if packed != NO_MOVE && is_chosen(game) {
            facts.of(game).add_to(tally.of(packed), position.turn);
        }
    })?;
    add_moves(segment, position, &tally.0, totals)
}

pub fn add_moves(
    segment: &Segment,
    before: &Position,
    moves: &[(u16, MoveTotals)],
    totals: &mut Totals,
) -> Result<()> {
    for &(packed, played) in moves {
        totals.moves.push((*before, before.unpack(packed).ok_or_else(|| segment.damaged())?, played));
    }
    Ok(())
}
