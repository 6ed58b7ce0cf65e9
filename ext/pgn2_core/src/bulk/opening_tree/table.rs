//! The tree as a table for a terminal, with each move indented under the one before.

use std::fmt::{Result, Write};
use std::ops::Range;

use super::{Branch, OpeningTree, percent};

const WIDTH: usize = 100;
/// Deeper moves stand under each other, and their numbers tell them apart.
const DEEPEST_INDENT: usize = 24;
/// The longest move, with a number of two digits.
const MOVE_WIDTH: usize = "12... Qa1xb2+".len();
const HEADINGS: [&str; 4] = ["Games", "White", "Perf", "Year"];

struct Layout {
    /// Of the moves, and then of each of the [`HEADINGS`].
    widths: [usize; 5],
    indent: usize,
}

impl Layout {
    fn write_row(&self, level: usize, cells: [&str; 5], out: &mut String) {
        let pad = |count, out: &mut String| out.extend(std::iter::repeat_n(' ', count));
        let indent = (self.indent * (level - 1)).min(DEEPEST_INDENT);
        pad(indent, out);
        out.push_str(cells[0]);
        pad(self.widths[0].saturating_sub(indent + cells[0].len()), out);
        for (cell, width) in cells.iter().zip(self.widths).skip(1) {
            pad(2 + width.saturating_sub(cell.len()), out);
            out.push_str(cell);
        }
    }

    /// What is left for the last column.
    fn room(&self) -> usize {
        WIDTH - self.widths.iter().map(|width| width + 2).sum::<usize>()
    }
}

impl OpeningTree {
    pub fn write_table(&self, out: &mut String) -> Result {
        let levels = self.branches.last().map_or(0, |branch| branch.level - 1);
        let most_games = self.branches.iter().map(|branch| branch.figures.games).max().unwrap_or(0);
        let indent = if 2 * levels <= DEEPEST_INDENT { 2 } else { 1 };
        let moves = (indent * levels).min(DEEPEST_INDENT) + MOVE_WIDTH;
        let layout = Layout { widths: [moves, most_games.to_string().len().max(5), 6, 4, 4], indent };
        let [games, score, performance, year] = HEADINGS;
        layout.write_row(1, ["Move", games, score, performance, year], out);
        out.push_str("  Opening\n");
        self.write_rows(self.first_moves(), &layout, out)
    }

    fn write_rows(&self, moves: Range<usize>, layout: &Layout, out: &mut String) -> Result {
        for branch in &self.branches[moves] {
            let figures = &branch.figures;
            let [mut games, mut performance, mut year] = [itoa::Buffer::new(); 3];
            let score = figures.score(1000).map(percent);
            let cells: [&str; 5] = [
                &self.numbered(branch),
                games.format(figures.games),
                score.as_deref().unwrap_or("-"),
                figures.performance.rating().map_or("-", |rating| performance.format(rating)),
                figures.last_year.map_or("-", |last_year| year.format(last_year)),
            ];
            layout.write_row(branch.level, cells, out);
            if let Some(remark) = self.remark(branch, layout.room()) {
                write!(out, "  {remark}")?;
            }
            out.push('\n');
            self.write_rows(branch.children.clone(), layout, out)?;
        }
        Ok(())
    }

    /// Of a text that is too long, the end says the most.
    fn remark(&self, branch: &Branch, room: usize) -> Option<String> {
        let (label, text) = match branch.transposes_to {
            Some(node) => ("=", self.line(node)),
            None => branch.opening.map(|opening| (opening.eco, opening.name.into()))?,
        };
        let excess = (label.len() + 1 + text.chars().count()).saturating_sub(room);
        if excess == 0 {
            return Some(format!("{label} {text}"));
        }
        let end: String = text.chars().skip(excess + "...".len()).collect();
        // It starts with a part of the name or with a move's number, if it can.
        let starts = || end.match_indices(' ').map(|(space, _)| space + 1);
        let starts_part =
            |&at: &usize| end[..at - 1].ends_with([':', ',']) || end[at..].starts_with(char::is_numeric);
        let start = starts().find(starts_part).or_else(|| starts().next()).unwrap_or(end.len());
        Some(format!("{label} ... {}", &end[start..]))
    }
}
