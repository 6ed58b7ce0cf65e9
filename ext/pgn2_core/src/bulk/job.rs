//! What is done to each game, and what comes of one batch.

use crate::pgn::{Batch, Fault, Game, ParseError, Place, Reader};

/// How much of a game a job needs, once it has seen the tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interest {
    None,
    /// The tags, the result and the text, but no tokens.
    Tags,
    Moves,
}

pub trait Job: Send + Sync + 'static {
    /// What one batch of games adds up to.
    type Output: Default + Send + 'static;

    /// Whether [`Job::interest`] can ever be less than `Moves`, so that a first look pays.
    fn looks_at_tags_first(&self) -> bool {
        false
    }

    fn interest(&self, _game: &Game) -> Interest {
        Interest::Moves
    }

    /// For a job whose output is so much larger than its input that the usual batches would take too much memory.
    fn batch_bytes(&self) -> Option<usize> {
        None
    }

    /// Whether a wanted game passes for good in spite of this fault.
    fn overlooks(&self, _game: &Game, _fault: &Fault) -> bool {
        false
    }

    /// Takes a game that has no [`Game::fault`]. When it fails, it must leave `output` as it was.
    fn visit(&self, game: &Game, output: &mut Self::Output) -> Result<(), Fault>;
}

/// The outcome of one batch.
#[derive(Default)]
pub struct Report<T> {
    pub output: T,
    /// All of its games, wanted or not, good or bad.
    pub games: u64,
    pub errors: Vec<ParseError>,
    /// Its lines, for placing the next batch.
    pub(super) lines: u64,
    pub(super) buffer: Vec<u8>,
}

/// `unwanted` holds, in order, the offsets of games that the job is not to see.
pub(super) fn run<J: Job>(job: &J, batch: Batch, unwanted: &[u64]) -> Report<J::Output> {
    let mut report = Report::default();
    let skim = job.looks_at_tags_first() || !unwanted.is_empty();
    let (Place { line, .. }, buffer) = batch.each_game(skim, |reader| {
        report.games += 1;
        if let Err(fault) = visit(job, reader, unwanted, &mut report.output) {
            report.errors.push(reader.game().error(fault));
        }
    });
    Report { lines: line - 1, buffer, ..report }
}

fn visit<J: Job>(
    job: &J,
    reader: &mut Reader,
    unwanted: &[u64],
    output: &mut J::Output,
) -> Result<(), Fault> {
    let is_unwanted = !unwanted.is_empty() && unwanted.binary_search(&reader.game().place().offset).is_ok();
    match if is_unwanted { Interest::None } else { job.interest(&reader.game()) } {
        Interest::None => return reader.game().damage().map_or(Ok(()), Err),
        Interest::Tags => {}
        Interest::Moves => reader.read_moves(),
    }
    let game = reader.game();
    game.fault().filter(|fault| !job.overlooks(&game, fault)).map_or_else(|| job.visit(&game, output), Err)
}
