//! The openings that a query looks for and that the table lacks, with the nearest that it has.

use std::cmp::Reverse;

use super::main_line::OpeningTest;
use super::tags::{LONGEST_NAME, similarity};
use super::{Expression, LineTest, Query};
use crate::openings::{self, Opening};
use crate::pgn::names;

/// Each takes a search of the whole table, and a query may have thousands.
const MOST_REPORTED: usize = 5;
const NAMES_KEPT: usize = 3;

impl Query {
    /// Each text that finds no opening's name, whatever the games are, and the nearest names.
    pub fn unknown_openings(&self) -> Vec<(String, Vec<&'static str>)> {
        let mut unknown = Vec::new();
        self.expression.each_leaf(&mut |leaf| {
            if let Expression::MainLine(LineTest::Opening(OpeningTest { accepts, sought: Some(sought) })) =
                leaf
                && unknown.len() < MOST_REPORTED
                && !unknown.contains(&sought)
                && !openings::names().any(|name| accepts(&Opening { eco: "", name }))
            {
                unknown.push(sought);
            }
        });
        unknown.into_iter().map(|sought| (sought.clone(), nearest(sought))).collect()
    }
}

/// Of names that are equally near, the shortest is the most general.
fn nearest(sought: &str) -> Vec<&'static str> {
    if sought.len() > LONGEST_NAME {
        return Vec::new();
    }
    let given = names::words(sought);
    let ranked = |name: &'static str| {
        Some((Reverse((1000.0 * similarity(&given, &spellings(name))?) as u32), name.len(), name))
    };
    let mut near: Vec<_> = openings::names().filter_map(ranked).collect();
    near.sort_unstable();
    near.into_iter().take(NAMES_KEPT).map(|(.., name)| name).collect()
}

/// The words of a name, and each two of them run together, as in `carokann`.
fn spellings(name: &str) -> Vec<String> {
    let words = names::words(name);
    let pairs: Vec<_> = words.windows(2).map(<[String]>::concat).collect();
    [words, pairs].concat()
}
