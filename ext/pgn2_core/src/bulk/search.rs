//! The job that finds a query's games, and takes something from each.

use std::ops::Range;
use std::sync::Arc;

use super::query::Fingerprint;
use super::{Copying, Interest, Job, Query};
use crate::cpu::Cpu;
use crate::pgn::{Cause, Fault, Game};

const BULKY_BATCH_BYTES: usize = 16 << 10;

/// What a command takes from each matching game.
pub trait Harvest: Send + Sync + 'static {
    type Item: Send + 'static;

    /// With `Tags`, the moves are read only if the query needs them.
    const INTEREST: Interest;
    /// Whether the text is output, and not only room for an item's strings.
    const WRITES: bool = true;

    /// Whether it writes a line for each move, which is some twenty times the game's size.
    fn is_bulky(&self) -> bool {
        false
    }

    /// May append to `text`, which is dropped again if the game turns out to be a duplicate.
    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<Self::Item, Fault>;
}

/// Takes nothing, because the [`Sieve`](super::Sieve) counts.
pub struct Count;

impl Harvest for Count {
    type Item = ();
    const INTEREST: Interest = Interest::Tags;

    fn take(&self, _: &Game, _: &mut Vec<u8>) -> Result<(), Fault> {
        Ok(())
    }
}

pub struct Search<H> {
    pub query: Arc<Query>,
    pub harvest: H,
    /// Replay each game that passes the tag tests, even if the query has no need to.
    pub validate: bool,
    pub keep_duplicates: bool,
    pub cpu: Cpu,
}

/// A matching game, which may yet be a duplicate or lie past the limit.
pub(super) struct Candidate<T> {
    pub offset: u64,
    pub fingerprint: Option<Fingerprint>,
    pub item: T,
    pub text: Range<usize>,
    pub source: Range<usize>,
}

/// The candidates of one batch.
pub struct Found<T> {
    pub(super) candidates: Vec<Candidate<T>>,
    pub(super) text: Vec<u8>,
    /// The games as written, if duplicates are to be kept.
    pub(super) sources: Vec<u8>,
}

impl<T> Default for Found<T> {
    fn default() -> Found<T> {
        Found { candidates: Vec::new(), text: Vec::new(), sources: Vec::new() }
    }
}

impl<H: Harvest> Search<H> {
    fn replays(&self) -> bool {
        self.validate || self.query.needs_moves()
    }

    fn depth(&self) -> Interest {
        if self.replays() { Interest::Moves } else { H::INTEREST }
    }
}

impl<H: Harvest> Job for Search<H> {
    type Output = Found<H::Item>;

    fn looks_at_tags_first(&self) -> bool {
        !self.query.tags.is_empty() || self.depth() == Interest::Tags
    }

    #[inline]
    fn interest(&self, game: &Game) -> Interest {
        if self.query.accepts_tags(game) { self.depth() } else { Interest::None }
    }

    fn batch_bytes(&self) -> Option<usize> {
        self.harvest.is_bulky().then_some(BULKY_BATCH_BYTES)
    }

    /// A skim passes over a mistyped move, except near a batch's end. The answer must not depend on where that is.
    fn overlooks(&self, game: &Game, fault: &Fault) -> bool {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".+!?#=$".contains(&byte);
        self.depth() == Interest::Tags
            && game.has_result_token()
            && matches!(&fault.cause, Cause::UnknownWord(word) if word.bytes().all(is_plain))
    }

    fn visit(&self, game: &Game, found: &mut Found<H::Item>) -> Result<(), Fault> {
        if self.replays() && !self.query.accepts_moves(game, self.cpu)? {
            return Ok(());
        }
        let fingerprint = self.query.fingerprint(game, self.cpu)?;
        let (text_start, source_start) = (found.text.len(), found.sources.len());
        let item =
            self.harvest.take(game, &mut found.text).inspect_err(|_| found.text.truncate(text_start))?;
        if self.keep_duplicates && fingerprint.is_some() {
            Copying::Sealed.append(game, &mut found.sources);
        }
        found.candidates.push(Candidate {
            offset: game.place().offset,
            fingerprint,
            item,
            text: text_start..found.text.len(),
            source: source_start..found.sources.len(),
        });
        Ok(())
    }
}
