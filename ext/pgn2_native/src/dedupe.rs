//! `PGN::Native::Dedupe`: games go in from any number of runs, and come out as kept or dropped.

use magnus::{Error, Module, Object, RModule, RString, Ruby};
use pgn2_core::bulk::dedupe::{Collection, Counts, Deduped, RUN_BYTES, Summarise};
use pgn2_core::cpu::Cpu;

use crate::bulk::{Input, NativeBulk};
use crate::gvl;
use crate::open_file::file_error;
use crate::run::Run;
use crate::sort::{Stage, scratch_error};

#[magnus::wrap(class = "PGN::Native::Dedupe", free_immediately)]
struct NativeDedupe {
    collection: Stage<Collection>,
    deduped: Stage<Deduped>,
}

fn new(_: &Ruby) -> Result<NativeDedupe, Error> {
    Ok(NativeDedupe { collection: Stage::new(Some(Collection::new(RUN_BYTES))), deduped: Stage::new(None) })
}

fn start(
    ruby: &Ruby,
    this: &NativeDedupe,
    bulk: &NativeBulk,
    reader: Input,
    threads: usize,
    is_elsewhere: bool,
) -> Result<Run, Error> {
    let (collection, output) = (this.collection.share(), Summarise { is_elsewhere, cpu: Cpu::detect() });
    bulk.start(ruby, (reader, threads), output, move |_, lengths, text| {
        collection.with(|games| games.add(lengths, text))
    })
}

/// Gives the fields of [`Counts`].
fn finish(ruby: &Ruby, this: &NativeDedupe) -> Result<(usize, usize, usize), Error> {
    let collection = this.collection.take(ruby)?;
    let deduped = gvl::run(ruby, |cancel| collection.dedupe(cancel))?;
    let deduped = deduped.map_err(|error| file_error(ruby, scratch_error(error)))?;
    let Counts { kept, dropped, found_elsewhere } = this.deduped.lock().insert(deduped).counts;
    Ok((kept, dropped, found_elsewhere))
}

fn next_kept(ruby: &Ruby, this: &NativeDedupe) -> Result<Option<RString>, Error> {
    this.deduped.piece(ruby, Deduped::next_kept)
}

fn next_dropped(ruby: &Ruby, this: &NativeDedupe) -> Result<Option<RString>, Error> {
    this.deduped.piece(ruby, Deduped::next_dropped)
}

fn close(_: &Ruby, this: &NativeDedupe) -> Result<(), Error> {
    (*this.collection.lock(), *this.deduped.lock()) = (None, None);
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeDedupe>(ruby, native, "Dedupe")?;
    class.define_singleton_method("new", function!(new, 0))?;
    class.define_method("start", method!(start, 4))?;
    class.define_method("finish", method!(finish, 0))?;
    class.define_method("next_kept", method!(next_kept, 0))?;
    class.define_method("next_dropped", method!(next_dropped, 0))?;
    class.define_method("close", method!(close, 0))
}
