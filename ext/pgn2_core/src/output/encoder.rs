//! A stream of bytes through a compressor or a file format, with the same result however it arrives.

use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::cancel::Cancel;

/// What deflate makes depends on the sizes of the writes, so all but the last have this size.
const WRITE_BYTES: usize = 64 << 10;
/// Enough to be worth a thread, and little enough that the workers do not run out of batches meanwhile.
const BACKLOG_BYTES: usize = 1 << 20;

pub trait Encode: Write + Send {
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Collects what is encoded, until the [`Encoder`] hands it on.
#[derive(Clone, Default)]
pub struct Sink(Arc<Mutex<Vec<u8>>>);

impl Sink {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Encoder {
    format: Box<dyn Encode>,
    backlog: Vec<u8>,
    sink: Sink,
}

impl Encoder {
    pub fn new(start: impl FnOnce(Sink) -> io::Result<Box<dyn Encode>>) -> io::Result<Encoder> {
        let sink = Sink::default();
        Ok(Encoder { format: start(sink.clone())?, backlog: Vec::new(), sink })
    }

    /// Tells whether it is time to [`Encoder::encode`].
    pub fn push(&mut self, bytes: &[u8]) -> bool {
        self.backlog.extend_from_slice(bytes);
        self.backlog.len() >= BACKLOG_BYTES
    }

    /// The next bytes of the file.
    pub fn encode(&mut self, cancel: &Cancel) -> io::Result<Vec<u8>> {
        let whole = self.backlog.len() - self.backlog.len() % WRITE_BYTES;
        for bytes in self.backlog[..whole].chunks(WRITE_BYTES) {
            if cancel.is_requested() {
                return Err(ErrorKind::Interrupted.into());
            }
            self.format.write_all(bytes)?;
        }
        self.backlog.drain(..whole);
        Ok(std::mem::take(&mut self.sink.bytes()))
    }

    /// The last bytes of the file.
    pub fn finish(mut self, cancel: &Cancel) -> io::Result<Vec<u8>> {
        let mut bytes = self.encode(cancel)?;
        self.format.write_all(&self.backlog)?;
        self.format.finish()?;
        bytes.append(&mut self.sink.bytes());
        Ok(bytes)
    }
}
