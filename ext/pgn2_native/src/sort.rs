//! `PGN::Native::Sort`: games go in from any number of runs, and come out in order.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use magnus::{Error, Module, Object, RModule, RString, Ruby};
use pgn2_core::bulk::sort::{Order, RUN_BYTES, Sorted, Unsorted};
use pgn2_core::file_bytes::FileError;

use crate::bulk::{Input, NativeBulk};
use crate::open_file::file_error;
use crate::run::Run;
use crate::{errors, gvl};

/// What the work holds in one of its stages, and nothing in the others.
pub struct Stage<T>(Arc<Mutex<Option<T>>>);

impl<T> Stage<T> {
    pub fn new(value: Option<T>) -> Stage<T> {
        Stage(Arc::new(Mutex::new(value)))
    }

    pub fn share(&self) -> Stage<T> {
        Stage(Arc::clone(&self.0))
    }

    pub fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self, ruby: &Ruby) -> Result<T, Error> {
        self.lock().take().ok_or_else(|| errors::named(ruby, "ClosedError", "the work is over"))
    }

    /// For work on temporary files, whose folder a failure names.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> io::Result<R>) -> Result<R, FileError> {
        self.lock()
            .as_mut()
            .map_or_else(|| Err(io::Error::other("the work is over")), work)
            .map_err(scratch_error)
    }

    /// `nil` in place of empty text.
    pub fn piece(
        &self,
        ruby: &Ruby,
        next: fn(&mut T) -> io::Result<Vec<u8>>,
    ) -> Result<Option<RString>, Error> {
        let text = self.with(next).map_err(|error| file_error(ruby, error))?;
        Ok((!text.is_empty()).then(|| ruby.enc_str_new(&text[..], ruby.utf8_encoding())))
    }
}

pub fn scratch_error(error: io::Error) -> FileError {
    FileError::io(&std::env::temp_dir(), error)
}

#[magnus::wrap(class = "PGN::Native::Sort", free_immediately)]
struct NativeSort {
    order: Order,
    unsorted: Stage<Unsorted>,
    sorted: Stage<Sorted>,
}

/// Takes each tag's name, and whether it descends.
fn new(_: &Ruby, tags: Vec<(String, bool)>) -> Result<NativeSort, Error> {
    let unsorted = Stage::new(Some(Unsorted::new(RUN_BYTES)));
    Ok(NativeSort { order: Order::new(tags), unsorted, sorted: Stage::new(None) })
}

fn start(
    ruby: &Ruby,
    this: &NativeSort,
    bulk: &NativeBulk,
    reader: Input,
    threads: usize,
) -> Result<Run, Error> {
    let unsorted = this.unsorted.share();
    bulk.start(ruby, (reader, threads), this.order.clone(), move |_, key, text| {
        unsorted.with(|games| games.add(key, text))
    })
}

/// Gives the tags that no game has.
fn finish(ruby: &Ruby, this: &NativeSort) -> Result<Vec<String>, Error> {
    let unsorted = this.unsorted.take(ruby)?;
    let sorted = gvl::run(ruby, |_| unsorted.sort())?;
    *this.sorted.lock() = Some(sorted.map_err(|error| file_error(ruby, scratch_error(error)))?);
    Ok(this.order.absent_tags())
}

fn next_piece(ruby: &Ruby, this: &NativeSort) -> Result<Option<RString>, Error> {
    this.sorted.piece(ruby, Sorted::next_piece)
}

fn close(_: &Ruby, this: &NativeSort) -> Result<(), Error> {
    (*this.unsorted.lock(), *this.sorted.lock()) = (None, None);
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeSort>(ruby, native, "Sort")?;
    class.define_singleton_method("new", function!(new, 1))?;
    class.define_method("start", method!(start, 3))?;
    class.define_method("finish", method!(finish, 0))?;
    class.define_method("next_piece", method!(next_piece, 0))?;
    class.define_method("close", method!(close, 0))
}
