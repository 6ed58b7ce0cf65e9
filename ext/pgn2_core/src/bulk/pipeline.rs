//! Batches go out to the workers, and their reports come back in order.
//!
//! The caller's thread reads, decompresses and cuts, so that the input may be a Ruby `IO`.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Job, Output, Report};
use crate::pgn::{Batch, Reader};
use crate::query::{Host, Selector};

/// Small enough to stay in a core's cache, and large enough that handing it over costs nothing.
const BATCH_BYTES: usize = 256 << 10;
const BATCHES_PER_THREAD: usize = 4;

/// For an output so much larger than its input that the usual batches would take too much memory, and for a query so
/// slow that they would hold up an interrupt.
const SMALL_BATCH_BYTES: usize = 16 << 10;

/// A batch, the host's answers about its games, and where its report goes.
type Order<O> = (Batch, Vec<bool>, Sender<Report<O>>);

pub struct Pipeline<O: Output> {
    job: Arc<Job<O>>,
    reader: Reader,
    batch_bytes: usize,
    /// `None` when the caller's thread does the work.
    workers: Option<Sender<Order<O>>>,
    capacity: usize,
    in_flight: VecDeque<Receiver<Report<O>>>,
    spare_buffers: Vec<Vec<u8>>,
    /// The lines and games of the batches already reported.
    lines: u64,
    games: u64,
    /// The games of every input that have been sent out. They are counted only if the host is asked about them.
    numbered: u64,
}

impl<O: Output> Pipeline<O> {
    pub fn new(job: Job<O>, reader: Reader, threads: usize) -> io::Result<Pipeline<O>> {
        let job = Arc::new(job);
        Ok(Pipeline {
            workers: (threads > 1).then(|| start_workers(&job, threads)).transpose()?,
            batch_bytes: if job.output.is_bulky() || job.selector.is_slow() {
                SMALL_BATCH_BYTES
            } else {
                BATCH_BYTES
            },
            numbered: job.earlier_games,
            job,
            reader,
            capacity: if threads > 1 { threads * BATCHES_PER_THREAD } else { 1 },
            in_flight: VecDeque::new(),
            spare_buffers: Vec::new(),
            lines: 0,
            games: 0,
        })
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
        while self.in_flight.len() < self.capacity && self.numbered < last_game {
            let spare = self.spare_buffers.pop().unwrap_or_default();
            let Some(batch) = self.reader.next_batch(self.batch_bytes, spare)? else { break };
            let answers = ask(&self.job.selector, host, &batch, &mut self.numbered)?;
            let (sender, receiver) = mpsc::channel();
            // A send fails only when the other side is gone, which `next` finds out.
            match &self.workers {
                Some(workers) => drop(workers.send((batch, answers, sender))),
                None => drop(sender.send(self.job.run(batch, &answers))),
            }
            self.in_flight.push_back(receiver);
        }
        Ok(())
    }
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
            while let Some((batch, answers, reply)) = next_order() {
                drop(reply.send(job.run(batch, &answers)));
            }
        })?;
    }
    Ok(sender)
}
