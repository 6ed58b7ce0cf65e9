//! The tree as bare movetext, with the figures in comments. The writer of PGN numbers and wraps it.

use std::fmt::{Result, Write};
use std::ops::Range;

use super::{Branch, OpeningTree, percent};

impl OpeningTree {
    pub fn write_movetext(&self, out: &mut String) -> Result {
        self.write_moves(self.first_moves(), out)
    }

    fn write_moves(&self, moves: Range<usize>, out: &mut String) -> Result {
        let Some((main, others)) = self.branches[moves].split_first() else { return Ok(()) };
        self.write_move(main, out)?;
        for other in others {
            out.push('(');
            self.write_move(other, out)?;
            self.write_moves(other.children.clone(), out)?;
            out.push(')');
        }
        self.write_moves(main.children.clone(), out)
    }

    fn write_move(
        &self,
        Branch { san, figures, opening, transposes_to, .. }: &Branch,
        out: &mut String,
    ) -> Result {
        write!(out, " {san} {{{} {}", figures.games, if figures.games == 1 { "game" } else { "games" })?;
        if let Some(score) = figures.score(1000) {
            write!(out, ", White scores {}", percent(score))?;
        }
        if let Some(rating) = figures.performance.rating() {
            write!(out, ", performance {rating}")?;
        }
        if let Some(year) = figures.last_year {
            write!(out, ", last played {year}")?;
        }
        if let Some(opening) = opening {
            write!(out, ". {} {}", opening.eco, opening.name)?;
        }
        if let Some(node) = transposes_to {
            write!(out, ". Transposes to {}", self.line(*node))?;
        }
        out.write_str("}\n")
    }
}
