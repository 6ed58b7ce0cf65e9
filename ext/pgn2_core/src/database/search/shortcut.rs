//! Going through one segment by its index and columns, to the totals that they give and the games that are left.

use std::ops::Range;
use std::sync::atomic::Ordering;

use super::game_set::GameSet;
use super::plan::{Planner, Reaching, Verdicts};
use crate::database::Result;
use crate::database::format::index::List;
use crate::database::format::index_builder::Tally;
use crate::database::format::segment::Segment;
use crate::query::{Expression, LineTest, MoveTotals, PositionTest, Query, Target, Totals, Wanted};
use crate::rules::Position;
use crate::rules::packed::NO_MOVE;
use crate::variants::Variant;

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
            && (self.variants.is_none() || self.query.pool == Some(Variant::Standard))
            && let Some(answer) = explore_unfiltered(segment, target)?
        {
            self.query.other_variants.fetch_add(segment.head.variant_games.into(), Ordering::Relaxed);
            return Ok(answer);
        }
        note_tags(segment, self.query)?;
        let mut among = GameSet::of_range(segment.head.games, games);
        let mut to_read = self.irregular(&among)?;
        self.keep_out_variants(&mut among, &mut to_read)?;
        let Verdicts { mut passing, mut open } = self.judge(expression, &among)?;
        passing.remove(&to_read);
        open.add(&to_read);
        if let Some(variants) = &self.variants {
            to_read.add(&open.filtered(|game| variants.contains(game)));
        }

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
            () if to_read.contains(game) => Standing::NeedsText,
            () if passing.contains(game) => Standing::Passes,
            () => Standing::Open,
        };
        Ok((totals, open.iter().map(|game| Candidate { game, standing: standing(game) }).collect()))
    }

    /// Stands in for the selector, which counts the games that only their variant keeps from being pooled.
    fn keep_out_variants(&self, among: &mut GameSet, to_read: &mut GameSet) -> Result<()> {
        let Some(variants) = self.variants.as_ref().filter(|_| self.query.pool == Some(Variant::Standard))
        else {
            return Ok(());
        };
        let by_tags = Planner { variants: None, uses_index: false, ..*self };
        let variants_among = among.filtered(|game| variants.contains(game) && !to_read.contains(game));
        let Verdicts { mut passing, open } = by_tags.judge(&self.query.expression, &variants_among)?;
        let mut asks_host = false;
        self.query.expression.each_leaf(&mut |leaf| {
            asks_host |= matches!(leaf, Expression::Hosted(_, tag) if !tag.is_empty())
        });
        if asks_host { &mut *to_read } else { &mut passing }.add(&open);
        self.query.other_variants.fetch_add(passing.len(), Ordering::Relaxed);
        among.remove(variants);
        Ok(())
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

pub fn variant_games(segment: &Segment) -> Result<Option<GameSet>> {
    let facts = (segment.head.variant_games > 0).then(|| segment.facts()).transpose()?;
    let all = || GameSet::of_range(segment.head.games, 0..segment.head.games);
    Ok(facts.map(|facts| all().filtered(|game| facts.of(game).is_variant())))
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
