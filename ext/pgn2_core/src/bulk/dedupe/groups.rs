//! The groups of copies in a family, and finding the one that a game agrees with.
//!
//! A k-d tree over the columns saves comparing each game with every group, since a family may be huge. Its shape is
//! fixed by the games' values. A group moves to another leaf when a new member tells more about it.

use std::cmp::Reverse;
use std::io;
use std::ops::Range;

use super::column::{Census, Column};
use super::{Place, check};
use crate::cancel::Cancel;

const GAMES_IN_LEAF: usize = 32;
/// How many of a node's games are looked at to choose its column.
const SAMPLE_GAMES: usize = 16;

/// A group goes by the game that founded it, which is its best.
pub struct Groups<'a> {
    columns: &'a [Column],
    /// For each game and column, the fullest value among the members of its group.
    fullest: Vec<u32>,
    /// For each game that has founded a group, its place.
    places: Vec<Place>,
    nodes: Vec<Node>,
    /// For each node and column, a span that holds those of all its groups.
    bounds: Vec<Range<u32>>,
}

#[derive(Default)]
struct Node {
    split: Option<Split>,
    /// Only a leaf has any.
    groups: Vec<u32>,
    /// The least place among the founders below it.
    earliest: Option<Place>,
}

/// A group whose value is under the limit goes to the first child. Without a column, its number is its value.
#[derive(Clone, Copy)]
struct Split {
    column: Option<u8>,
    limit: u32,
    children: [u32; 2],
}

impl<'a> Groups<'a> {
    pub fn new(columns: &'a [Column], count: usize, cancel: &Cancel) -> io::Result<Groups<'a>> {
        let mut groups = Groups {
            columns,
            fullest: Vec::new(),
            places: Vec::new(),
            nodes: vec![Node::default()],
            bounds: Vec::new(),
        };
        if count > GAMES_IN_LEAF {
            let censuses: Vec<_> = columns.iter().map(Census::of).collect();
            let mut games: Vec<u32> = (0..count as u32).collect();
            groups.build(0, &mut games, (0..columns.len()).collect(), &censuses, cancel)?;
        }
        groups.fullest.reserve_exact(count * columns.len());
        groups
            .fullest
            .extend((0..count).flat_map(|game| columns.iter().map(move |column| column.values[game])));
        groups.places = vec![0; count];
        groups.bounds = vec![0..0; groups.nodes.len() * columns.len()];
        Ok(groups)
    }

    /// A game whose value is vague may have to look on both sides of a split, so a node is split by the column that
    /// makes the fewest do so.
    fn build(
        &mut self,
        node: usize,
        games: &mut [u32],
        mut candidates: Vec<usize>,
        censuses: &[Census],
        cancel: &Cancel,
    ) -> io::Result<()> {
        if games.len() <= GAMES_IN_LEAF {
            return Ok(());
        }
        check(cancel)?;
        candidates.sort_by_cached_key(|&index| {
            Reverse(cost_of_split(games, &self.columns[index], &censuses[index]))
        });
        let (column, (cut, limit)) = loop {
            let column = candidates.last().copied();
            let values = column.map(|index| &self.columns[index].values);
            match split(games, |game| values.map_or(game, |values| values[game as usize])) {
                Some(split) => break (column.map(|index| index as u8), split),
                // A column that cannot split these games cannot split a part of them either.
                None => candidates.pop(),
            };
        };
        let (first, (lower, upper)) = (self.nodes.len(), games.split_at_mut(cut));
        self.nodes.resize_with(first + 2, Node::default);
        self.nodes[node].split = Some(Split { column, limit, children: [first as u32, first as u32 + 1] });
        self.build(first, lower, candidates.clone(), censuses, cancel)?;
        self.build(first + 1, upper, candidates, censuses, cancel)
    }

    pub fn found(&mut self, game: usize, place: Place) {
        self.places[game] = place;
        self.insert(0, game);
    }

    /// From now on a game must agree with this one too, so that no two members of a group differ.
    pub fn join(&mut self, game: usize, group: usize) {
        let row = self.row(group);
        if self
            .columns
            .iter()
            .zip(&self.fullest[row.clone()])
            .all(|(column, &fullest)| column.values[game] <= fullest)
        {
            return;
        }
        self.remove(0, group);
        for (column, fullest) in self.columns.iter().zip(&mut self.fullest[row]) {
            *fullest = column.values[game].max(*fullest);
        }
        self.insert(0, group);
    }

    fn insert(&mut self, node: usize, group: usize) {
        self.cover_group(node, group);
        match self.nodes[node].split {
            Some(split) => self.insert(self.child_for(group, split), group),
            None => self.nodes[node].groups.push(group as u32),
        }
    }

    fn remove(&mut self, node: usize, group: usize) {
        self.nodes[node].earliest = None;
        let Some(split) = self.nodes[node].split else {
            self.nodes[node].groups.retain(|&other| other as usize != group);
            for index in 0..self.nodes[node].groups.len() {
                self.cover_group(node, self.nodes[node].groups[index] as usize);
            }
            return;
        };
        self.remove(self.child_for(group, split), group);
        for child in split.children.map(|child| child as usize) {
            if let Some(place) = self.nodes[child].earliest {
                self.cover(node, place, |groups, index| groups.bound(child, index));
            }
        }
    }

    fn child_for(&self, group: usize, Split { column, limit, children }: Split) -> usize {
        let value = column.map_or(group as u32, |index| self.fullest[self.row(group)][usize::from(index)]);
        children[usize::from(value >= limit)] as usize
    }

    fn cover_group(&mut self, node: usize, group: usize) {
        self.cover(node, self.places[group], |groups, index| groups.span(group, index));
    }

    /// Widens what the node says of its groups.
    fn cover(&mut self, node: usize, place: Place, span_in: impl Fn(&Self, usize) -> Range<u32>) {
        let earliest = self.nodes[node].earliest;
        self.nodes[node].earliest = Some(earliest.map_or(place, |earliest| earliest.min(place)));
        for (index, at) in self.row(node).enumerate() {
            let (span, bound) = (span_in(self, index), &mut self.bounds[at]);
            *bound =
                if earliest.is_none() { span } else { bound.start.min(span.start)..bound.end.max(span.end) };
        }
    }

    /// Of the groups that the game agrees with, the one whose founder comes first in the input.
    pub fn find(&self, game: usize, except: Option<usize>) -> Option<usize> {
        let spans: Vec<_> = self.columns.iter().map(|column| column.span(column.values[game])).collect();
        let mut best = None;
        self.search(0, &spans, except, &mut best);
        best.map(|(_, group)| group)
    }

    fn search(
        &self,
        node: usize,
        spans: &[Range<u32>],
        except: Option<usize>,
        best: &mut Option<(Place, usize)>,
    ) {
        let Node { split, groups, earliest } = &self.nodes[node];
        let improves = |place, best: &Option<(Place, usize)>| best.is_none_or(|(least, _)| place < least);
        if !earliest.is_some_and(|place| improves(place, best))
            || !overlap(spans, |index| self.bound(node, index))
        {
            return;
        }
        if let Some(Split { mut children, .. }) = *split {
            children.sort_by_key(|&child| self.nodes[child as usize].earliest);
            return children.into_iter().for_each(|child| self.search(child as usize, spans, except, best));
        }
        for group in groups.iter().map(|&group| group as usize) {
            if improves(self.places[group], best)
                && Some(group) != except
                && overlap(spans, |index| self.span(group, index))
            {
                *best = Some((self.places[group], group));
            }
        }
    }

    /// Where a game's values are in `fullest`, or a node's in `bounds`.
    fn row(&self, number: usize) -> Range<usize> {
        number * self.columns.len()..(number + 1) * self.columns.len()
    }

    fn span(&self, group: usize, column: usize) -> Range<u32> {
        self.columns[column].span(self.fullest[self.row(group).start + column])
    }

    fn bound(&self, node: usize, column: usize) -> Range<u32> {
        self.bounds[self.row(node).start + column].clone()
    }
}

fn overlap(spans: &[Range<u32>], other_in: impl Fn(usize) -> Range<u32>) -> bool {
    spans.iter().enumerate().all(|(index, own)| {
        let other = other_in(index);
        own.start < other.end && other.start < own.end
    })
}

/// In millionths of the searches that come this way, which then go down both sides.
fn cost_of_split(games: &[u32], column: &Column, census: &Census) -> u32 {
    let mut sample: [u32; SAMPLE_GAMES] =
        std::array::from_fn(|index| column.values[games[index * games.len() / SAMPLE_GAMES] as usize]);
    sample.sort_unstable();
    let [low, .., high] = sample;
    let cut = sample[SAMPLE_GAMES / 2..].iter().find(|&&value| value > low);
    cut.map_or(u32::MAX, |&cut| (census.straddling(low, cut, high) * 1e6) as u32)
}

/// Divides the games as evenly as it can between two different values. Gives the size of the lower part, and the
/// value that those are under.
fn split(games: &mut [u32], value: impl Fn(u32) -> u32) -> Option<(usize, u32)> {
    let count = games.len();
    let median = value(*games.select_nth_unstable_by_key(count / 2, |&game| value(game)).1);
    let cuts =
        [median, median + 1].map(|limit| (games.iter().filter(|&&game| value(game) < limit).count(), limit));
    let cuts = cuts.into_iter().filter(|(cut, _)| (1..count).contains(cut));
    let (cut, limit) = cuts.min_by_key(|(cut, _)| cut.abs_diff(count / 2))?;
    games.select_nth_unstable_by_key(cut, |&game| value(game));
    Some((cut, limit))
}
