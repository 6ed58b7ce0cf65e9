//! Where a reader's bytes come from: a regular file, or a Ruby object with `read_chunk`.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use magnus::value::{Opaque, ReprValue};
use magnus::{Error, RArray, RString, Ruby, Value};
use pgn2_core::pgn::input::{Charset, Input};

use crate::open_file::file_error;

thread_local! {
    /// What Ruby raised inside `Read::read`, on its way out through the core. Nothing allocates meanwhile.
    static RAISED: Cell<Option<Error>> = const { Cell::new(None) };
}

/// The exception that a failed read stands for.
pub fn error(ruby: &Ruby, error: io::Error) -> Error {
    raised().unwrap_or_else(|| match error.downcast() {
        Ok(error) => file_error(ruby, error),
        Err(error) => Error::new(ruby.exception_io_error(), error.to_string()),
    })
}

/// What stopped the work, if Ruby did.
pub fn raised() -> Option<Error> {
    RAISED.take()
}

fn carry(raised: Error) -> io::Error {
    RAISED.set(Some(raised));
    io::Error::other("Ruby raised an exception")
}

/// Lets Ctrl-C, `Timeout` and other threads have their turn.
pub fn hear_interrupts() -> io::Result<()> {
    Ruby::get().map_err(io::Error::other)?.thread_check_ints().map_err(carry)
}

enum Origin {
    /// Read with the GVL held: a busy Ruby thread would make each release cost 100 ms.
    File(io::Take<File>),
    Ruby(Opaque<Value>),
}

struct Source {
    origin: Origin,
    bytes_read: Arc<AtomicU64>,
}

impl Source {
    fn read_with(&mut self, ruby: &Ruby, buffer: &mut [u8]) -> Result<io::Result<usize>, Error> {
        ruby.thread_check_ints()?;
        Ok(match &mut self.origin {
            Origin::File(file) => file.read(buffer),
            Origin::Ruby(object) => match ruby.get_inner(*object).funcall("read_chunk", (buffer.len(),))? {
                // SAFETY: the bytes are copied before Ruby runs again.
                Some::<RString>(chunk) => unsafe { chunk.as_slice() }.read(buffer),
                None => Ok(0),
            },
        })
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ruby = Ruby::get().map_err(io::Error::other)?;
        let length = self.read_with(&ruby, buffer).map_err(carry)??;
        self.bytes_read.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// The input and its starting offset. `origin` is `[path, offset, length]`, or an object that the caller keeps marked.
pub fn open(
    ruby: &Ruby,
    origin: Value,
    charset: Charset,
    bytes_read: Arc<AtomicU64>,
) -> Result<(Input, u64), Error> {
    let (origin, offset, whole_file) = match RArray::from_value(origin) {
        None => (Origin::Ruby(origin.into()), 0, None),
        Some(range) => {
            let (path, offset, length): (PathBuf, u64, Option<u64>) =
                (range.entry(0)?, range.entry(1)?, range.entry(2)?);
            let file = File::open(path).and_then(|mut file| file.seek(SeekFrom::Start(offset)).map(|_| file));
            let file = file.map_err(|failure| error(ruby, failure))?;
            let whole_file = (offset == 0).then(|| file.try_clone().ok()).flatten();
            (Origin::File(file.take(length.unwrap_or(u64::MAX))), offset, whole_file)
        }
    };
    let input = Input::new(Box::new(Source { origin, bytes_read }), charset);
    Ok((input.with_file(whole_file).with_poll(hear_interrupts), offset))
}
