//! `PGN::Native::Import`: games go in from any number of runs, and count only once it is committed.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::database::{Encode, Import, SegmentLimits};
use pgn2_core::file_bytes::FileError;

use crate::bulk::{Input, NativeBulk};
use crate::open_file::file_error;
use crate::run::Run;
use crate::sort::{Stage, scratch_error};
use crate::source::hear_interrupts;

#[magnus::wrap(class = "PGN::Native::Import", free_immediately)]
struct NativeImport(Stage<Import>);

fn with<T>(
    import: &Stage<Import>,
    work: impl FnOnce(&mut Import) -> Result<T, FileError>,
) -> Result<T, FileError> {
    import.lock().as_mut().map_or_else(|| Err(scratch_error(io::Error::other("the import is over"))), work)
}

fn new(ruby: &Ruby, path: PathBuf, appends: bool) -> Result<NativeImport, Error> {
    let import = Import::begin(&path, appends, SegmentLimits::default(), hear_interrupts);
    Ok(NativeImport(Stage::new(Some(import.map_err(|error| file_error(ruby, error))?))))
}

fn start(
    ruby: &Ruby,
    this: &NativeImport,
    search: &NativeBulk,
    reader: Input,
    threads: usize,
    is_last: bool,
) -> Result<Run, Error> {
    let (recalling, adding, query) = (this.0.share(), this.0.share(), Arc::clone(&search.query));
    search.start_with_preview(
        ruby,
        (reader, threads),
        Encode(query.gap(is_last)),
        move |report, deduplicator| with(&recalling, |import| import.recall(report, &query, deduplicator)),
        move |_, game, text| with(&adding, |import| import.add(&game, text)),
    )
}

/// Gives how many games the file has now.
fn commit(ruby: &Ruby, this: &NativeImport) -> Result<u64, Error> {
    with(&this.0, Import::commit).map_err(|error| file_error(ruby, error))
}

fn close(_: &Ruby, this: &NativeImport) -> Result<(), Error> {
    this.0.lock().take().into_iter().for_each(Import::close);
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeImport>(ruby, native, "Import")?;
    class.define_singleton_method("new", function!(new, 2))?;
    class.define_method("start", method!(start, 4))?;
    class.define_method("commit", method!(commit, 0))?;
    class.define_method("close", method!(close, 0))
}
