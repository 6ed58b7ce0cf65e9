//! Batches go out to the workers, and their reports come back in order.
//!
//! The caller's thread reads, decompresses and cuts, so that the input may be a Ruby `IO`.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Job, Output, Report};
use crate::pgn::Batch;
use crate::query::{Host, Part, Request, Selector, Source};

/// Small enough to stay in a core's cache, and large enough that handing it over costs nothing.
const BATCH_BYTES: usize = 256 << 10;
const BATCHES_PER_THREAD: usize = 4;

/// For an output so much larger than its input that the usual batches would take too much memory, and for a query so
/// slow that they would hold up an interrupt.
const SMALL_BATCH_BYTES: usize = 16 << 10;

/// A batch, the host's answers about its games, and where its report goes.
type Order<O> = (Work, Vec<bool>, Sender<Report<O>>);

enum Work {
    Text(Batch),
    Stored(Part),
}

impl Work {
    fn run<O: Output>(self, job: &Job<O>, answers: &[bool]) -> Report<O> {
        match self {
            Work::Text(batch) => job.run(batch, answers),
            Work::Stored(part) => job.run_stored(part.numbers, (part.fetch)(), answers),
        }
    }
}

pub struct Pipeline<O: Output> {
    job: Arc<Job<O>>,
    source: Source,
    batch_bytes: usize,
    threads: usize,
    /// `None` for as long as the caller's thread does the work.
    workers: Option<Sender<Order<O>>>,
    in_flight: VecDeque<Receiver<Report<O>>>,
    spare_buffers: Vec<Vec<u8>>,
    /// The lines and games of the batches already reported.
    lines: u64,
    games: u64,
    /// The games of every input that have been sent out. They are counted only if the host is asked about them.
    numbered: u64,
}

impl<O: Output> Pipeline<O> {
    pub fn new(job: Job<O>, source: impl Into<Source>, threads: usize) -> Pipeline<O> {
        let job = Arc::new(job);
        Pipeline {
            threads,
            workers: None,
            batch_bytes: if job.output.is_bulky() || job.selector.is_slow() {
                SMALL_BATCH_BYTES
            } else {
                BATCH_BYTES
            },
            numbered: job.earlier_games,
            job,
            source: source.into(),
            in_flight: VecDeque::new(),
            spare_buffers: Vec::new(),
            lines: 0,
            games: 0,
        }
    }

    #[must_use]
    pub fn with_batch_bytes(self, batch_bytes: usize) -> Pipeline<O> {
        Pipeline { batch_bytes, ..self }
    }

    /// The next batch's report, or `None` at the end.
    ///
    /// `wait` blocks for a report that is not ready, and gives `None` if its worker has died.
    pub fn next<H: Host>(
        &mut self,
        host: &mut H,
        wait: impl FnOnce(&Receiver<Report<O>>) -> Result<Option<Report<O>>, H::Error>,
    ) -> Result<Option<Report<O>>, H::Error> {
        self.top_up(host)?;
        let Some(oldest) = self.in_flight.pop_front() else { return Ok(None) };
        let mut report = match oldest.try_recv() {
            Ok(report) => report,
            Err(_) => wait(&oldest)?.expect("a worker thread panicked"),
        };
        if let Some(failure) = report.failure.take() {
            return Err(failure.into());
        }
        // A database's games know their own numbers.
        if matches!(self.source, Source::Stored(_)) {
            return Ok(Some(report));
        }
        for problem in &mut report.problems {
            problem.line += self.lines;
            problem.game_number += self.games;
        }
        self.lines += report.lines;
        self.games += report.games;
        self.spare_buffers.push(std::mem::take(&mut report.buffer));
        Ok(Some(report))
    }

    fn top_up<H: Host>(&mut self, host: &mut H) -> Result<(), H::Error> {
        let last_game = self.job.selector.query().last_game();
        let capacity = if self.threads > 1 { self.threads * BATCHES_PER_THREAD } else { 1 };
        while self.in_flight.len() < capacity && self.numbered < last_game {
            let Some((work, answers)) = self.next_work(host)? else { break };
            let (sender, receiver) = mpsc::channel();
            // A send fails only when the other side is gone, which `next` finds out.
            if self.threads == 1 || matches!(&work, Work::Stored(part) if part.is_quick) {
                drop(sender.send(work.run(&self.job, &answers)));
            } else {
                let workers = match &mut self.workers {
                    Some(workers) => workers,
                    none => none.insert(start_workers(&self.job, self.threads)?),
                };
                drop(workers.send((work, answers, sender)));
            }
            self.in_flight.push_back(receiver);
        }
        Ok(())
    }

    /// It comes with the host's answers about its games.
    fn next_work<H: Host>(&mut self, host: &mut H) -> Result<Option<(Work, Vec<bool>)>, H::Error> {
        let selector = &self.job.selector;
        let store = match &mut self.source {
            Source::Stored(store) => store,
            Source::Text(reader) => {
                let spare = self.spare_buffers.pop().unwrap_or_default();
                let Some(batch) = reader.next_batch(self.batch_bytes, spare)? else { return Ok(None) };
                let answers = ask(selector, host, &batch, &mut self.numbered)?;
                return Ok(Some((Work::Text(batch), answers)));
            }
        };
        let request = Request {
            query: Arc::clone(selector.query()),
            wanted: self.job.wanted.clone(),
            earlier_games: self.job.earlier_games,
            batch_bytes: self.batch_bytes,
        };
        let Some(part) = store.next_part(&request)? else { return Ok(None) };
        let before = self.numbered;
        self.numbered += part.numbers.end - part.numbers.start;
        let (part, answers) = ask_stored(selector, host, part, before)?;
        Ok(Some((Work::Stored(part), answers)))
    }
}

/// `before` is how many games of all inputs come before the part.
fn ask_stored<H: Host>(
    selector: &Selector,
    host: &mut H,
    part: Part,
    before: u64,
) -> Result<(Part, Vec<bool>), H::Error> {
    let (mut answers, mut outcome) = (Vec::new(), Ok(()));
    if selector.hosted_tests() == 0 {
        return Ok((part, answers));
    }
    let fetched = (part.fetch)()?;
    fetched.batch.clone().each_game(|reader, number| {
        if outcome.is_ok() {
            let number = before + number - part.numbers.start + 1;
            outcome = selector.ask_numbered(host, &reader.game(), number, &mut answers);
        }
    });
    outcome.map(|()| (Part { fetch: Box::new(|| Ok(fetched)), ..part }, answers))
}

fn ask<H: Host>(
    selector: &Selector,
    host: &mut H,
    batch: &Batch,
    numbered: &mut u64,
) -> Result<Vec<bool>, H::Error> {
    let (mut answers, mut outcome) = (Vec::new(), Ok(()));
    if selector.hosted_tests() > 0 {
        batch.clone().each_game(true, |reader| {
            if outcome.is_ok() && *numbered < selector.query().last_game() {
                *numbered += 1;
                outcome = selector.ask_numbered(host, &reader.game(), *numbered, &mut answers);
            }
        });
    }
    outcome.map(|()| answers)
}

/// The workers end by themselves once the returned sender is dropped.
fn start_workers<O: Output>(job: &Arc<Job<O>>, threads: usize) -> io::Result<Sender<Order<O>>> {
    let (sender, orders) = mpsc::channel::<Order<O>>();
    let orders = Arc::new(Mutex::new(orders));
    for _ in 0..threads {
        let (job, orders) = (Arc::clone(job), Arc::clone(&orders));
        let next_order = move || orders.lock().ok()?.recv().ok();
        thread::Builder::new().name("pgn2 worker".into()).spawn(move || {
            while let Some((work, answers, reply)) = next_order() {
                drop(reply.send(work.run(&job, &answers)));
            }
        })?;
    }
    Ok(sender)
}
