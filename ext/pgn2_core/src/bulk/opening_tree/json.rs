//! The tree as JSON, with a line for each move.

use std::fmt::{Display, Result, Write};
use std::ops::Range;

use serde_json::Value;

use super::{Branch, OpeningTree};
use crate::performance::average;

impl OpeningTree {
    pub fn write_json(&self, out: &mut String) -> Result {
        self.write_array(self.first_moves(), out)
    }

    fn write_array(&self, moves: Range<usize>, out: &mut String) -> Result {
        out.push('[');
        for (index, branch) in self.branches[moves].iter().enumerate() {
            out.push_str(if index > 0 { ",\n" } else { "\n" });
            out.extend(std::iter::repeat_n(' ', branch.level));
            self.write_object(branch, out)?;
        }
        out.write_char(']')
    }

    fn write_object(&self, branch: &Branch, out: &mut String) -> Result {
        let Branch { san, uci, figures, opening, .. } = branch;
        write!(out, r#"{{"san":"{san}","uci":"{uci}","games":{}"#, figures.games)?;
        field("white_wins", Some(figures.outcomes.white_wins), out)?;
        field("draws", Some(figures.outcomes.draws), out)?;
        field("black_wins", Some(figures.outcomes.black_wins), out)?;
        field("score", figures.score(10_000).map(|parts| Value::from(parts as f64 / 10_000.0)), out)?;
        field("average_rating", average(figures.rating_sum, figures.rated_games), out)?;
        field("eco", opening.map(|opening| Value::from(opening.eco)), out)?;
        field("opening", opening.map(|opening| Value::from(opening.name)), out)?;
        field("performance", figures.performance.rating(), out)?;
        field("last_year", figures.last_year, out)?;
        let sans = |node| Value::from_iter(self.path(node).iter().map(|branch| branch.san.as_str()));
        field("transposes_to", branch.transposes_to.map(sans), out)?;
        out.push_str(r#","moves":"#);
        self.write_array(branch.children.clone(), out)?;
        out.write_char('}')
    }
}

fn field(name: &str, value: Option<impl Display>, out: &mut String) -> Result {
    out.extend([",\"", name, "\":"]);
    match value {
        Some(value) => write!(out, "{value}"),
        None => out.write_str("null"),
    }
}
