//! Batches go out to the workers, and their reports come back in order.
//!
//! The caller's thread reads, decompresses and cuts, so that the input may be a Ruby `IO`.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::job::{self, Job, Report};
use crate::pgn::{Batch, Game, Reader};

/// Small enough to stay in a core's cache, and large enough that handing it over costs nothing.
const BATCH_BYTES: usize = 256 << 10;
const BATCHES_PER_THREAD: usize = 4;

type Order<T> = (Batch, Vec<u64>, Sender<Report<T>>);

/// A test of a game's tags that only the caller's thread can make. The job sees the games that pass.
pub type Screen<'a, E> = &'a dyn Fn(&Game) -> Result<bool, E>;

pub struct Pipeline<J: Job> {
    job: Arc<J>,
    reader: Reader,
    batch_bytes: usize,
    /// `None` when the caller's thread does the work.
    workers: Option<Sender<Order<J::Output>>>,
    capacity: usize,
    in_flight: VecDeque<Receiver<Report<J::Output>>>,
    spare_buffers: Vec<Vec<u8>>,
    /// The lines and games of the batches already reported.
    lines: u64,
    games: u64,
}

impl<J: Job> Pipeline<J> {
    pub fn new(job: Arc<J>, reader: Reader, threads: usize) -> io::Result<Pipeline<J>> {
        Ok(Pipeline {
            workers: (threads > 1).then(|| start_workers(&job, threads)).transpose()?,
            job,
            reader,
            batch_bytes: BATCH_BYTES,
            capacity: if threads > 1 { threads * BATCHES_PER_THREAD } else { 1 },
            in_flight: VecDeque::new(),
            spare_buffers: Vec::new(),
            lines: 0,
            games: 0,
        })
    }

    #[must_use]
    pub fn with_batch_bytes(self, batch_bytes: usize) -> Pipeline<J> {
        Pipeline { batch_bytes, ..self }
    }

    /// The next batch's report, or `None` at the end.
    ///
    /// `wait` blocks for a report that is not ready, and gives `None` if its worker has died.
    pub fn next<E: From<io::Error>>(
        &mut self,
        screen: Option<Screen<E>>,
        wait: impl FnOnce(&Receiver<Report<J::Output>>) -> Result<Option<Report<J::Output>>, E>,
    ) -> Result<Option<Report<J::Output>>, E> {
        self.top_up(screen)?;
        let Some(oldest) = self.in_flight.pop_front() else { return Ok(None) };
        let mut report = match oldest.try_recv() {
            Ok(report) => report,
            Err(_) => wait(&oldest)?.expect("a worker thread panicked"),
        };
        for error in &mut report.errors {
            error.line += self.lines;
            error.game_number += self.games;
        }
        self.lines += report.lines;
        self.games += report.games;
        self.spare_buffers.push(std::mem::take(&mut report.buffer));
        Ok(Some(report))
    }

    /// [`Pipeline::next`] for a caller that may simply block.
    pub fn next_blocking(&mut self) -> io::Result<Option<Report<J::Output>>> {
        self.next(None, |report| Ok(report.recv().ok()))
    }

    fn top_up<E: From<io::Error>>(&mut self, screen: Option<Screen<E>>) -> Result<(), E> {
        while self.in_flight.len() < self.capacity {
            let spare = self.spare_buffers.pop().unwrap_or_default();
            let Some(batch) = self.reader.next_batch(self.batch_bytes, spare)? else { break };
            let unwanted = screen.map_or(Ok(Vec::new()), |screen| offsets_failing(screen, &batch))?;
            let (sender, receiver) = mpsc::channel();
            // A send fails only when the other side is gone, which `next` finds out.
            match &self.workers {
                Some(workers) => drop(workers.send((batch, unwanted, sender))),
                None => drop(sender.send(job::run(&*self.job, batch, &unwanted))),
            }
            self.in_flight.push_back(receiver);
        }
        Ok(())
    }
}

fn offsets_failing<E>(screen: Screen<E>, batch: &Batch) -> Result<Vec<u64>, E> {
    let (mut offsets, mut outcome) = (Vec::new(), Ok(()));
    batch.clone().each_game(true, |reader| {
        if outcome.is_ok() {
            let game = reader.game();
            outcome = screen(&game).map(|passes| offsets.extend((!passes).then(|| game.place().offset)));
        }
    });
    outcome.map(|()| offsets)
}

/// The workers end by themselves once the returned sender is dropped.
fn start_workers<J: Job>(job: &Arc<J>, threads: usize) -> io::Result<Sender<Order<J::Output>>> {
    let (sender, orders) = mpsc::channel::<Order<J::Output>>();
    let orders = Arc::new(Mutex::new(orders));
    for _ in 0..threads {
        let (job, orders) = (Arc::clone(job), Arc::clone(&orders));
        let next_order = move || orders.lock().ok()?.recv().ok();
        thread::Builder::new().name("pgn2 worker".into()).spawn(move || {
            while let Some((batch, unwanted, reply)) = next_order() {
                drop(reply.send(job::run(&*job, batch, &unwanted)));
            }
        })?;
    }
    Ok(sender)
}
