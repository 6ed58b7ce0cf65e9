//! `PGN::Native::Encoder`, `Splitter` and `Output`: the native parts of a `Destination`.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU64;
use std::path::PathBuf;

use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, Value};
use pgn2_core::file_bytes::FileError;
use pgn2_core::output::{self, Encoder, FileNames, Packing, Split, Splitter, ZipMember};

use crate::open_file::file_error;
use crate::{errors, gvl, source};

const CHUNK_BYTES: u64 = 256 << 10;

fn closed(ruby: &Ruby) -> Error {
    errors::named(ruby, "ClosedError", "the output is closed")
}

fn packing(extension: Option<String>) -> Option<Packing> {
    Packing::named(&extension?)
}

#[magnus::wrap(class = "PGN::Native::Encoder", free_immediately)]
pub struct NativeEncoder(RefCell<Option<Encoder>>);

impl NativeEncoder {
    pub fn new(ruby: &Ruby, encoder: io::Result<Encoder>) -> Result<NativeEncoder, Error> {
        Ok(NativeEncoder(RefCell::new(Some(encoder.map_err(|failure| source::error(ruby, failure))?))))
    }

    fn packer(ruby: &Ruby, extension: String, member: String) -> Result<NativeEncoder, Error> {
        let packing = Packing::named(&extension).ok_or_else(|| io::ErrorKind::Unsupported.into());
        NativeEncoder::new(ruby, packing.and_then(|packing| packing.encoder(&member)))
    }

    /// The next bytes of the file, or `nil` if none are ready.
    fn encode(ruby: &Ruby, this: &NativeEncoder, text: RString) -> Result<Option<RString>, Error> {
        let mut encoder = this.0.take().ok_or_else(|| closed(ruby))?;
        // SAFETY: the bytes are copied before Ruby runs again.
        let is_due = encoder.push(unsafe { text.as_slice() });
        let bytes = is_due.then(|| gvl::run(ruby, |cancel| encoder.encode(cancel))).transpose()?;
        let bytes = bytes.transpose().map_err(|failure| source::error(ruby, failure))?;
        this.0.replace(Some(encoder));
        Ok(bytes.map(|bytes| ruby.str_from_slice(&bytes)))
    }

    fn finish(ruby: &Ruby, this: &NativeEncoder) -> Result<RString, Error> {
        let encoder = this.0.take().ok_or_else(|| closed(ruby))?;
        let bytes = gvl::run(ruby, |cancel| encoder.finish(cancel))?;
        Ok(ruby.str_from_slice(&bytes.map_err(|failure| source::error(ruby, failure))?))
    }
}

#[magnus::wrap(class = "PGN::Native::Splitter", free_immediately)]
struct NativeSplitter {
    splitter: RefCell<Option<Splitter>>,
    folder: PathBuf,
}

impl NativeSplitter {
    /// It goes by `tag`, or without one by `every`.
    fn new(ruby: &Ruby, folder: PathBuf, tag: Option<String>, every: u64) -> Result<NativeSplitter, Error> {
        let split = tag.map_or(Split::Every(NonZeroU64::new(every).unwrap_or(NonZeroU64::MAX)), Split::ByTag);
        let splitter = Splitter::new(split, &folder);
        let splitter = splitter.map_err(|failure| file_error(ruby, FileError::io(&folder, failure)))?;
        Ok(NativeSplitter { splitter: RefCell::new(Some(splitter)), folder })
    }

    fn with<T>(&self, ruby: &Ruby, work: impl FnOnce(&mut Splitter) -> io::Result<T>) -> Result<T, Error> {
        let outcome = self.splitter.borrow_mut().as_mut().map(work).ok_or_else(|| closed(ruby))?;
        outcome.map_err(|failure| file_error(ruby, FileError::io(&self.folder, failure)))
    }

    fn add(ruby: &Ruby, this: &NativeSplitter, games: RString) -> Result<(), Error> {
        // SAFETY: the bytes are used before Ruby runs again.
        this.with(ruby, |splitter| splitter.add(unsafe { games.as_slice() }))
    }

    fn drop_tag(ruby: &Ruby, this: &NativeSplitter) -> Result<(), Error> {
        this.splitter.borrow_mut().as_mut().map(Splitter::drop_tag).ok_or_else(|| closed(ruby))
    }

    fn size(ruby: &Ruby, this: &NativeSplitter) -> Result<usize, Error> {
        this.with(ruby, |splitter| Ok(splitter.values().count()))
    }

    fn has_values(ruby: &Ruby, this: &NativeSplitter) -> Result<bool, Error> {
        this.with(ruby, |splitter| Ok(splitter.values().any(|value| value.is_some())))
    }

    /// What stands between `before` and `after` in the name of each part, beside the names that are `present`.
    fn stems(
        ruby: &Ruby,
        this: &NativeSplitter,
        before: String,
        after: String,
        present: Vec<String>,
    ) -> Result<Vec<String>, Error> {
        let mut names = FileNames::new(before, after, present);
        this.with(ruby, |splitter| Ok(splitter.values().map(|value| names.stem(value)).collect()))
    }

    fn take(ruby: &Ruby, this: &NativeSplitter, part: usize) -> Result<Option<RString>, Error> {
        Ok(this.with(ruby, |splitter| splitter.take(part))?.map(|text| ruby.str_from_slice(&text)))
    }

    fn close(_: &Ruby, this: &NativeSplitter) -> Result<(), Error> {
        drop(this.splitter.take());
        Ok(())
    }
}

fn packings(_: &Ruby) -> Result<Vec<&'static str>, Error> {
    Ok(Packing::EXTENSIONS.map(|(extension, _)| extension).into())
}

/// The name of the one file that is all of a zip archive. An `IOError` says why there is none.
fn only_member(ruby: &Ruby, path: PathBuf, is_text: bool) -> Result<String, Error> {
    let contents = output::unpack(&path, Some(Packing::Zip), is_text, source::hear_interrupts);
    let member = contents.and_then(|_| File::open(path)).and_then(ZipMember::only);
    member.map(|member| member.name).map_err(|failure| source::error(ruby, failure))
}

/// Yields a file's contents. An `IOError` says why nothing can be added to them.
fn each_chunk(ruby: &Ruby, path: PathBuf, extension: Option<String>, is_text: bool) -> Result<(), Error> {
    let failed = |failure| source::error(ruby, failure);
    let contents = output::unpack(&path, packing(extension), is_text, source::hear_interrupts);
    let (mut contents, mut chunk) = (contents.map_err(failed)?, Vec::new());
    while contents.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk).map_err(failed)? > 0 {
        ruby.yield_value::<_, Value>(ruby.str_from_slice(&chunk))?;
        chunk.clear();
    }
    Ok(())
}

/// The text of a file's last game, or `nil` if it has none. It raises as `each_chunk` does.
fn last_game(ruby: &Ruby, path: PathBuf, extension: Option<String>) -> Result<Option<RString>, Error> {
    let last =
        output::unpack(&path, packing(extension), true, source::hear_interrupts).and_then(output::last_game);
    Ok(last.map_err(|failure| source::error(ruby, failure))?.map(|last| ruby.str_from_slice(&last)))
}

/// What keeps that game apart from the games of `next`. An `IOError` says that nothing does.
fn seam(ruby: &Ruby, last: RString, next: RString) -> Result<RString, Error> {
    // SAFETY: the bytes are used before Ruby runs again.
    let seam = unsafe { output::seam(last.as_slice(), next.as_slice()) };
    Ok(ruby.str_from_slice(&seam.map_err(|failure| source::error(ruby, failure))?))
}

/// Takes pairs of paths, and gives `nil`, or the index and the error number of the one that failed.
/// It keeps the GVL and hears no interrupt, so that Ctrl-C comes before it or after.
fn rename_all(_: &Ruby, renames: RArray) -> Result<Option<(usize, i32)>, Error> {
    let renames = (0..renames.len()).map(|index| renames.entry(index as isize));
    let failure = output::rename_all(&renames.collect::<Result<Vec<_>, _>>()?).err();
    Ok(failure.map(|(index, error)| (index, error.raw_os_error().unwrap_or_default())))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeEncoder>(ruby, native, "Encoder")?;
    class.define_singleton_method("packer", function!(NativeEncoder::packer, 2))?;
    class.define_method("encode", method!(NativeEncoder::encode, 1))?;
    class.define_method("finish", method!(NativeEncoder::finish, 0))?;

    let class = crate::classes::define::<NativeSplitter>(ruby, native, "Splitter")?;
    class.define_singleton_method("new", function!(NativeSplitter::new, 3))?;
    class.define_method("add", method!(NativeSplitter::add, 1))?;
    class.define_method("drop_tag", method!(NativeSplitter::drop_tag, 0))?;
    class.define_method("size", method!(NativeSplitter::size, 0))?;
    class.define_method("values?", method!(NativeSplitter::has_values, 0))?;
    class.define_method("stems", method!(NativeSplitter::stems, 3))?;
    class.define_method("take", method!(NativeSplitter::take, 1))?;
    class.define_method("close", method!(NativeSplitter::close, 0))?;

    let module = native.define_module("Output")?;
    module.define_singleton_method("packings", function!(packings, 0))?;
    module.define_singleton_method("only_member", function!(only_member, 2))?;
    module.define_singleton_method("each_chunk", function!(each_chunk, 3))?;
    module.define_singleton_method("last_game", function!(last_game, 2))?;
    module.define_singleton_method("seam", function!(seam, 2))?;
    module.define_singleton_method("rename_all", function!(rename_all, 1))
}
