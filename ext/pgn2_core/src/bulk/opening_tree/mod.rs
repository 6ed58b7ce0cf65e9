//! The tree of `pgn2 explore --depth`.
//!
//! A game counts wherever it stands in one of the tree's positions, by any move order and at any ply. So the pass
//! over the input gathers every game's [`Visits`], and the tree grows from those afterwards, a level at a time.

mod index;
mod json;
mod movetext;
mod table;
mod visits;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use index::Index;
use visits::{Facts, key};
pub use visits::{LeftOut, TreeError, Visiting, Visits};

use super::Outcomes;
use crate::cancel::Cancel;
use crate::openings::{self, Opening};
use crate::performance::{Performance, average, half_points};
use crate::rules::{Color, MoveName};
use crate::variants::{AnyMove, AnyPosition};

/// More would be of no use to a reader, and would take gigabytes to print.
const MOST_BRANCHES: usize = 2_000_000;

/// What the games that played a move have to say of it.
#[derive(Default)]
struct Figures {
    games: u64,
    outcomes: Outcomes,
    rated_games: u64,
    rating_sum: u64,
    /// Of the side that moves.
    performance: Performance,
    last_year: Option<u16>,
}

impl Figures {
    fn add(&mut self, game: &Facts, mover: Color) {
        let rating = game.ratings[mover.index()];
        self.games += 1;
        self.outcomes.add(game.result);
        self.rated_games += u64::from(rating.is_some());
        self.rating_sum += rating.map_or(0, u64::from);
        self.performance.add(half_points(game.result, mover), game.ratings[mover.opponent().index()]);
        self.last_year = self.last_year.max(game.year);
    }

    /// White's share of the points in finished games, as so many parts of `whole`.
    fn score(&self, whole: u64) -> Option<u64> {
        let Outcomes { white_wins, draws, black_wins, .. } = self.outcomes;
        average(whole * (2 * white_wins + draws), 2 * (white_wins + draws + black_wins))
    }
}

/// A position of the tree: the root, or else the one after a branch.
type Node = Option<usize>;

struct Branch {
    parent: Node,
    /// From 1.
    level: usize,
    san: MoveName,
    uci: MoveName,
    figures: Figures,
    opening: Option<Opening>,
    children: Range<usize>,
    /// Where the tree goes on instead, if it reaches the same position sooner or more often there.
    transposes_to: Option<Node>,
}

#[derive(Default)]
pub struct OpeningTree {
    /// `None` if no game reached it.
    root: Option<AnyPosition>,
    /// Level by level. The moves from one position stand together, the most frequent first.
    branches: Vec<Branch>,
}

impl OpeningTree {
    pub fn grow(
        visits: Visits,
        depth: usize,
        min_games: u64,
        cancel: &Cancel,
    ) -> Result<OpeningTree, TreeError> {
        let Some(root) = visits.root()? else { return Ok(OpeningTree::default()) };
        let index = Index::new(visits);
        let mut tree = OpeningTree { root: Some(root), branches: Vec::new() };
        let mut expanded = HashMap::from([(key(&root), None)]);
        let mut frontier: Vec<(Node, AnyPosition)> = vec![(None, root)];
        for level in 1..=depth {
            let mut reached = Vec::new();
            for (parent, position) in frontier.iter().take_while(|_| !cancel.is_requested()) {
                let mut moves = index.moves_from(position);
                moves.retain(|(_, figures)| figures.games >= min_games);
                tree.add_children(*parent, level, position, moves, &mut reached);
                if tree.branches.len() > MOST_BRANCHES {
                    return Err(TreeError::TooManyBranches);
                }
            }
            if level < depth {
                frontier = tree.first_arrivals(&reached, &mut expanded);
            }
        }
        Ok(tree)
    }

    pub fn root(&self) -> Option<&AnyPosition> {
        self.root.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.branches.is_empty()
    }

    fn add_children(
        &mut self,
        parent: Node,
        level: usize,
        position: &AnyPosition,
        moves: Vec<(AnyMove, Figures)>,
        reached: &mut Vec<(usize, AnyPosition)>,
    ) {
        let first = self.branches.len();
        let mut moves: Vec<_> =
            moves.into_iter().map(|(mv, figures)| (position.san(mv), mv, figures)).collect();
        moves.sort_unstable_by_key(|(san, _, figures)| (Reverse(figures.games), *san));
        for (san, mv, figures) in moves {
            let after = position.after(mv);
            reached.push((self.branches.len(), after));
            let (uci, opening) = (position.uci(mv), openings::of(&after));
            let (children, transposes_to) = (0..0, None);
            self.branches.push(Branch { parent, level, san, uci, figures, opening, children, transposes_to });
        }
        if let Some(parent) = parent {
            self.branches[parent].children = first..self.branches.len();
        }
    }

    /// Each position goes on in one place only. Otherwise every transposition would double what follows it.
    fn first_arrivals(
        &mut self,
        reached: &[(usize, AnyPosition)],
        expanded: &mut HashMap<u64, Node>,
    ) -> Vec<(Node, AnyPosition)> {
        let mut by_games: Vec<_> = reached.iter().collect();
        by_games.sort_by_key(|(index, _)| Reverse(self.branches[*index].figures.games));
        let is_first = |(index, position): &&(usize, AnyPosition)| match expanded.entry(key(position)) {
            Entry::Vacant(entry) => {
                entry.insert(Some(*index));
                true
            }
            Entry::Occupied(entry) => {
                self.branches[*index].transposes_to = Some(*entry.get());
                false
            }
        };
        by_games.into_iter().filter(is_first).map(|&(index, position)| (Some(index), position)).collect()
    }

    fn first_moves(&self) -> Range<usize> {
        0..self.branches.partition_point(|branch| branch.parent.is_none())
    }

    /// The branches from the root to `node`.
    fn path(&self, node: Node) -> Vec<&Branch> {
        let up = std::iter::successors(node, |&index| self.branches[index].parent);
        let mut path: Vec<_> = up.map(|index| &self.branches[index]).collect();
        path.reverse();
        path
    }

    /// The move's number, and whether it is White's.
    fn numbering(&self, branch: &Branch) -> (u64, bool) {
        let (first, is_black) = self.root.map_or((1, false), |root| (root.fullmove, root.turn.is_black()));
        let plies = branch.level as u64 - 1 + u64::from(is_black);
        (u64::from(first) + plies / 2, plies.is_multiple_of(2))
    }

    /// Such as `12. Nf3` or `12... Nf6`.
    fn numbered(&self, branch: &Branch) -> String {
        let (number, is_white) = self.numbering(branch);
        format!("{number}{} {}", if is_white { "." } else { "..." }, branch.san)
    }

    /// The moves that lead to `node`, with their numbers.
    fn line(&self, node: Node) -> String {
        let words = self.path(node).into_iter().map(|branch| match self.numbering(branch) {
            (_, false) if branch.level > 1 => branch.san.to_string(),
            _ => self.numbered(branch),
        });
        if node.is_some() { words.collect::<Vec<_>>().join(" ") } else { "the first position".into() }
    }
}

/// Tenths of a per cent, such as `54.2%`.
fn percent(tenths: u64) -> String {
    format!("{}.{}%", tenths / 10, tenths % 10)
}
