//! Stepping through the games that a database gives, and counting those that it leaves out.

use std::ops::Range;
use std::sync::Arc;
use std::vec;

use crate::pgn::{Reader, StoredGame};
use crate::query::{Deduplicator, Host, Request, Selector, Store, Wanted};

/// The caller may want only the first game.
const BATCH_BYTES: usize = 64 << 10;

pub struct StoredInput {
    store: Box<dyn Store>,
    request: Request,
    games: vec::IntoIter<StoredGame>,
    /// The numbers of the current part that have not been counted yet.
    uncounted: Range<u64>,
}

impl StoredInput {
    pub fn new(store: Box<dyn Store>, selector: &Selector, earlier_games: u64) -> StoredInput {
        let query = Arc::clone(selector.query());
        let request = Request { query, wanted: Wanted::Games, earlier_games, batch_bytes: BATCH_BYTES };
        StoredInput { store, request, games: Vec::new().into_iter(), uncounted: 0..0 }
    }

    /// Puts the next game in `reader`. That one is the caller's to count.
    pub fn advance<H: Host>(
        &mut self,
        reader: &mut Reader,
        counts: &mut Deduplicator,
        host: &mut H,
    ) -> Result<bool, H::Error> {
        loop {
            if let Some(game) = self.games.next() {
                counts.count_read(game.number - self.uncounted.start);
                self.uncounted.start = game.number + 1;
                reader.stand_on(&game);
                return Ok(true);
            }
            let Range { start, end } = std::mem::take(&mut self.uncounted);
            counts.count_read(end - start);
            host.poll()?;
            let part = if counts.wants_more() { self.store.next_part(&self.request)? } else { None };
            let Some(part) = part else { return Ok(false) };
            let batch = (part.fetch)()?.batch;
            *reader = Reader::from_bytes(batch.text, batch.options);
            (self.games, self.uncounted) = (batch.games.into_iter(), part.numbers);
        }
    }
}
