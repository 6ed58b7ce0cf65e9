//! The groups of copies in a family, and finding the one that a game agrees with.
//!
//! A k-d tree over the columns saves comparing each game with every group, since a family may be huge.

use std::cmp::Reverse;
use std::io;
use std::ops::Range;

use super::column::Column;
use super::{Place, check};
use crate::cancel::Cancel;

const GAMES_IN_LEAF: usize = 32;

/// A group goes by the game that founded it, which is its best.
pub struct Groups<'a> {
    columns: &'a [Column],
    /// For each game and column, the fullest value among the members of its group.
    fullest: Vec<u32>,
    /// For each game, its place if it has founded a group.
    founders: Vec<Option<Place>>,
    /// The games in the order of the tree's leaves, and where each stands in that.
    games: Vec<u32>,
    positions: Vec<u32>,
    nodes: Vec<Node>,
    /// For each node and column, a span that holds those of all its groups.
    bounds: Vec<Range<u32>>,
}

struct Node {
    positions: Range<u32>,
    children: Option<[u32; 2]>,
    /// The least place among its founders.
    earliest: Option<Place>,
}

impl<'a> Groups<'a> {
    pub fn new(columns: &'a [Column], count: usize, cancel: &Cancel) -> io::Result<Groups<'a>> {
        let mut groups = Groups {
            columns,
            fullest: (0..count)
                .flat_map(|game| columns.iter().map(move |column| column.values[game]))
                .collect(),
            founders: vec![None; count],
            games: (0..count as u32).collect(),
            positions: vec![0; count],
            nodes: Vec::new(),
            bounds: Vec::new(),
        };
        let costs: Vec<_> = columns.iter().map(Column::vague_games).zip(0..).collect();
        groups.build(0..count, &costs, cancel)?;
        for (position, &game) in groups.games.iter().enumerate() {
            groups.positions[game as usize] = position as u32;
        }
        groups.bounds = vec![0..0; groups.nodes.len() * columns.len()];
        Ok(groups)
    }

    /// A game whose value is vague may have to look on both sides of each split by that column. So a column's cost
    /// starts as the number of such games, and doubles with each split. The cheapest column splits next.
    fn build(
        &mut self,
        Range { start, end }: Range<usize>,
        costs: &[(u64, usize)],
        cancel: &Cancel,
    ) -> io::Result<u32> {
        let node = self.nodes.len();
        self.nodes.push(Node { positions: start as u32..end as u32, children: None, earliest: None });
        if end - start > GAMES_IN_LEAF {
            check(cancel)?;
            let (games, mut costs) = (&mut self.games[start..end], costs.to_vec());
            costs.sort_by_key(|&(cost, _)| Reverse(cost));
            let cut = loop {
                // A column that cannot split these games cannot split a part of them either.
                let Some((cost, column)) = costs.pop() else { break games.len() / 2 };
                if let Some(cut) = split(games, &self.columns[column]) {
                    costs.push((cost.saturating_mul(2), column));
                    break cut;
                }
            };
            let children = [
                self.build(start..start + cut, &costs, cancel)?,
                self.build(start + cut..end, &costs, cancel)?,
            ];
            self.nodes[node].children = Some(children);
        }
        Ok(node as u32)
    }

    pub fn found(&mut self, game: usize, place: Place) {
        self.founders[game] = Some(place);
        let mut next = Some(0);
        while let Some(node) = next {
            let earliest = self.nodes[node].earliest;
            self.nodes[node].earliest = Some(earliest.map_or(place, |earliest| earliest.min(place)));
            for (column, bound) in self.columns.iter().zip(&mut self.bounds[node * self.columns.len()..]) {
                let span = column.span(column.values[game]);
                *bound = if earliest.is_none() {
                    span
                } else {
                    bound.start.min(span.start)..bound.end.max(span.end)
                };
            }
            let holds_game = |&child: &usize| self.nodes[child].positions.contains(&self.positions[game]);
            next =
                self.nodes[node].children.into_iter().flatten().map(|child| child as usize).find(holds_game);
        }
    }

    /// From now on a game must agree with this one too, so that no two members of a group differ.
    pub fn join(&mut self, game: usize, group: usize) {
        for (column, fullest) in self.columns.iter().zip(&mut self.fullest[group * self.columns.len()..]) {
            *fullest = column.values[game].max(*fullest);
        }
    }

    /// Of the groups that the game agrees with, the one whose founder comes first in the input.
    pub fn find(&self, game: usize, except: Option<usize>) -> Option<usize> {
        let mut best = None;
        self.search(0, game, except, &mut best);
        best.map(|(_, group)| group)
    }

    fn search(&self, node: usize, game: usize, except: Option<usize>, best: &mut Option<(Place, usize)>) {
        let Node { positions, children, earliest } = &self.nodes[node];
        let improves = |place: Option<Place>, best: &Option<(Place, usize)>| {
            place.filter(|&place| best.is_none_or(|(least, _)| place < least))
        };
        let width = self.columns.len();
        if improves(*earliest, best).is_none()
            || !self.agrees(game, |index| self.bounds[node * width + index].clone())
        {
            return;
        }
        if let Some(mut children) = *children {
            children.sort_by_key(|&child| self.nodes[child as usize].earliest);
            return children.into_iter().for_each(|child| self.search(child as usize, game, except, best));
        }
        for group in positions.clone().map(|position| self.games[position as usize] as usize) {
            if let Some(place) = improves(self.founders[group], best)
                && Some(group) != except
                && self.agrees(game, |index| self.columns[index].span(self.fullest[group * width + index]))
            {
                *best = Some((place, group));
            }
        }
    }

    fn agrees(&self, game: usize, span_in: impl Fn(usize) -> Range<u32>) -> bool {
        self.columns.iter().enumerate().all(|(index, column)| {
            let (own, other) = (column.span(column.values[game]), span_in(index));
            own.start < other.end && other.start < own.end
        })
    }
}

/// Divides the games as evenly as it can between two different values, and gives the size of the lower part.
fn split(games: &mut [u32], column: &Column) -> Option<usize> {
    let (value, count) = (|game: &u32| column.values[*game as usize], games.len());
    let median = value(games.select_nth_unstable_by_key(count / 2, value).1);
    let below = |limit| games.iter().filter(|game| value(game) < limit).count();
    let cuts = [below(median), below(median + 1)].into_iter().filter(|cut| (1..count).contains(cut));
    let cut = cuts.min_by_key(|cut| cut.abs_diff(count / 2))?;
    games.select_nth_unstable_by_key(cut, value);
    Some(cut)
}
