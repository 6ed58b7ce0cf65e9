//! Handing over a batch's results in the order of its games.

use super::job::Candidate;
use super::{Output, Report, WideRows};
use crate::pgn::ParseError;
use crate::query::{Deduplicator, Sample};

pub enum Delivery<'a> {
    /// The output of some chosen games.
    Text(&'a [u8]),
    Rows(WideRows),
    /// Some dropped games, as written.
    Duplicates(&'a [u8]),
    /// An error or a warning.
    Problem(ParseError),
}

impl<O: Output> Report<O> {
    /// Those of the matching games, which may yet be duplicates or lie past the limit.
    pub fn items(&self) -> impl Iterator<Item = &O::Item> {
        self.candidates.iter().map(|game| &game.item)
    }

    /// Offers the chosen games to `sample`, and leaves only the duplicates and the problems to be delivered.
    /// `hold` gets a report of each game that is drawn, for delivery once all inputs have been read.
    pub fn draw<T>(
        &mut self,
        deduplicator: &mut Deduplicator,
        sample: &mut Sample<T>,
        mut hold: impl FnMut(Report<O>) -> T,
    ) {
        for game in std::mem::take(&mut self.candidates) {
            if !deduplicator.is_new(game.fingerprint) {
                self.candidates.push(game);
                continue;
            }
            sample.offer(deduplicator.games() + game.number, || {
                let text = self.text[game.text].to_vec();
                let alone = Candidate { problems_before: 0, fingerprint: None, text: 0..text.len(), ..game };
                hold(Report { candidates: vec![alone], text, ..Report::empty() })
            });
        }
    }

    /// Hands each chosen game's item and text to `keep`, and what is to be written or reported to `give`.
    /// Problems past the limit are dropped.
    pub fn deliver(
        self,
        deduplicator: &mut Deduplicator,
        mut keep: impl FnMut(O::Item, &[u8]),
        mut give: impl FnMut(Delivery),
    ) {
        deduplicator.count_read(self.games);
        deduplicator.count_chosen(self.totals.games);
        let Report { candidates, problems, mut text, sources, .. } = self;
        let (mut problems, mut reported) = (problems.into_iter(), 0);
        // The chosen games' text is closed up, so that it goes out in few pieces.
        let mut unwritten = 0..0;
        let mut flush = |text: &[u8], unwritten: &mut std::ops::Range<usize>, next: Option<Delivery>| {
            if O::WRITES && unwritten.start < unwritten.end {
                give(Delivery::Text(&text[unwritten.clone()]));
            }
            unwritten.start = unwritten.end;
            next.into_iter().for_each(&mut give);
        };
        let mut duplicates = Vec::new();
        for mut game in candidates {
            if deduplicator.is_full() {
                break;
            }
            if game.problems_before > reported {
                let dropped = std::mem::take(&mut duplicates);
                flush(&text, &mut unwritten, (!dropped.is_empty()).then(|| Delivery::Duplicates(&dropped)));
                for problem in problems.by_ref().take(game.problems_before - reported) {
                    flush(&text, &mut unwritten, Some(Delivery::Problem(problem)));
                }
                reported = game.problems_before;
            }
            if !deduplicator.admit(game.fingerprint) {
                duplicates.extend_from_slice(&sources[game.source]);
                continue;
            }
            if let Some(rows) = O::wide_rows(&mut game.item) {
                flush(&text, &mut unwritten, Some(Delivery::Rows(rows)));
            }
            keep(game.item, &text[game.text.clone()]);
            if game.text.start != unwritten.end {
                text.copy_within(game.text.clone(), unwritten.end);
            }
            unwritten.end += game.text.len();
        }
        flush(&text, &mut unwritten, (!duplicates.is_empty()).then(|| Delivery::Duplicates(&duplicates)));
        for problem in problems.filter(|_| !deduplicator.is_full()) {
            flush(&text, &mut unwritten, Some(Delivery::Problem(problem)));
        }
    }
}
