//! The decisions that depend on the games before: duplicates, and the limit.

use std::collections::HashSet;
use std::ops::Range;

use super::query::Fingerprint;
use super::{Found, Query};
use crate::pgn::ParseError;

pub struct Sieve {
    /// In many tables, because one that grows is held twice for a moment. A game costs at most 26 bytes.
    seen: Vec<HashSet<[u8; 10]>>,
    limit: u64,
    chosen: u64,
}

/// What comes of the games up to a bad one, or up to the end of their batch.
#[derive(Default)]
pub struct Stretch {
    /// The chosen games' part of the text that [`Sieve::sift`] gives.
    pub text: Range<usize>,
    pub duplicates: Vec<u8>,
    pub error: Option<ParseError>,
}

impl Sieve {
    pub fn new(query: &Query) -> Sieve {
        let tables = if query.unique_by.is_empty() { 0 } else { 256 };
        Sieve { seen: vec![HashSet::new(); tables], limit: query.limit.unwrap_or(u64::MAX), chosen: 0 }
    }

    pub fn chosen(&self) -> u64 {
        self.chosen
    }

    pub fn is_full(&self) -> bool {
        self.chosen >= self.limit
    }

    /// Counts a matching game, unless it is a duplicate.
    pub fn admit(&mut self, fingerprint: Option<Fingerprint>) -> bool {
        let is_new = fingerprint.is_none_or(|print| self.seen[usize::from(print.bucket)].insert(print.rest));
        self.chosen += u64::from(is_new);
        is_new
    }

    /// Hands each chosen game of a batch to `keep`, and gives their text. Errors past the limit are dropped.
    pub fn sift<T>(
        &mut self,
        Found { candidates, mut text, sources }: Found<T>,
        errors: Vec<ParseError>,
        mut keep: impl FnMut(T, &[u8]),
    ) -> (Vec<u8>, Vec<Stretch>) {
        let (mut candidates, mut errors) = (candidates.into_iter().peekable(), errors.into_iter());
        let (mut stretches, mut end) = (Vec::new(), 0);
        loop {
            let (error, start, mut duplicates) = (errors.next(), end, Vec::new());
            let error_offset = error.as_ref().map_or(u64::MAX, |error| error.offset);
            while let Some(game) = candidates.next_if(|game| game.offset < error_offset && !self.is_full()) {
                if !self.admit(game.fingerprint) {
                    duplicates.extend_from_slice(&sources[game.source]);
                    continue;
                }
                keep(game.item, &text[game.text.clone()]);
                if game.text.start != end {
                    text.copy_within(game.text.clone(), end);
                }
                end += game.text.len();
            }
            let error = error.filter(|_| !self.is_full());
            let is_last = error.is_none();
            stretches.push(Stretch { text: start..end, duplicates, error });
            if is_last {
                return (text, stretches);
            }
        }
    }
}
