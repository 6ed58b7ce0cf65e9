//! `PGN::Native::Reader`: the games of one input.

use std::cell::{RefCell, RefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use magnus::value::Opaque;
use magnus::{
    DataTypeFunctions, Error, IntoValue, Module, Object, RArray, RModule, Ruby, TryConvert, TypedData, Value,
    gc,
};
use pgn2_core::pgn::input::Charset;
use pgn2_core::pgn::{Options, ParseError, Reader, text};

use crate::game::NativeGame;
use crate::selection::Selection;
use crate::{errors, source};

/// A value that only a thread with the GVL ever reaches.
pub struct UnderGvl<T>(RefCell<Option<T>>);

// SAFETY: it lives inside a Ruby object that no other Ractor can share, so the GVL orders every use.
unsafe impl<T> Send for UnderGvl<T> {}

impl<T> UnderGvl<T> {
    pub fn new(value: T) -> UnderGvl<T> {
        UnderGvl(RefCell::new(Some(value)))
    }

    /// Reading calls back into Ruby, where another thread may get its turn.
    pub fn borrow(&self, ruby: &Ruby) -> Result<RefMut<'_, T>, Error> {
        let open =
            self.0.try_borrow_mut().ok().and_then(|slot| RefMut::filter_map(slot, Option::as_mut).ok());
        open.ok_or_else(|| Error::new(ruby.exception_io_error(), "the reader is closed or in use"))
    }

    pub fn take(&self) -> Option<T> {
        self.0.try_borrow_mut().ok()?.take()
    }
}

#[derive(TypedData)]
#[magnus(class = "PGN::Native::Reader", mark)]
pub struct NativeReader {
    origin: Opaque<Value>,
    reader: UnderGvl<Reader>,
    bytes_read: Arc<AtomicU64>,
}

impl DataTypeFunctions for NativeReader {
    fn mark(&self, marker: &gc::Marker) {
        marker.mark(self.origin);
    }
}

impl NativeReader {
    /// Hands the reader over. Whoever takes it must keep this object alive.
    pub fn take(&self, ruby: &Ruby) -> Result<Reader, Error> {
        self.reader.take().ok_or_else(|| Error::new(ruby.exception_io_error(), "the reader is closed"))
    }
}

/// `encoding` is `nil`, a label, or the characters of a single-byte encoding's upper half.
fn charset(ruby: &Ruby, encoding: Value) -> Result<Charset, Error> {
    if let Some(table) = RArray::from_value(encoding) {
        return Ok(Charset::Table(table.to_vec()?));
    }
    let Some(label) = Option::<String>::try_convert(encoding)? else { return Ok(Charset::Detect) };
    Charset::named(&label).ok_or_else(|| {
        errors::named(ruby, "InvalidArgumentError", format!("cannot read the encoding {label}"))
    })
}

fn new(
    ruby: &Ruby,
    origin: Value,
    encoding: Value,
    strict: bool,
    max_game_bytes: usize,
    max_depth: usize,
) -> Result<NativeReader, Error> {
    let bytes_read = Arc::default();
    let (input, offset) = source::open(ruby, origin, charset(ruby, encoding)?, Arc::clone(&bytes_read))?;
    let reader = Reader::new(input, Options { strict, max_game_bytes, max_depth, ..Options::default() });
    Ok(NativeReader { origin: origin.into(), reader: UnderGvl::new(reader.starting_at(offset)), bytes_read })
}

/// The fields that `PGN::ParseError.from_native` takes.
pub fn error_fields(ruby: &Ruby, error: &ParseError) -> Value {
    let place = (error.line, error.column, error.game_number, error.offset);
    let bytes = error.text_is_whole.then(|| ruby.str_from_slice(&error.text));
    (error.cause.to_string(), error.cause.is_limit(), place, ruby.str_new(&text::decode(&error.text)), bytes)
        .into_value_with(ruby)
}

/// The next wanted game, the fields of the next error, or `nil` at the end.
fn next(
    ruby: &Ruby,
    this: &NativeReader,
    validate: bool,
    selection: Option<&Selection>,
) -> Result<Option<Value>, Error> {
    let mut reader = this.reader.borrow(ruby)?;
    while !selection.is_some_and(Selection::is_full) {
        let stepped = if selection.is_some() { reader.skim() } else { reader.advance() };
        if !stepped.map_err(|failure| source::error(ruby, failure))? {
            return Ok(None);
        }
        let is_wanted = selection.map_or(Ok(true), |selection| selection.accepts(ruby, &reader.game()))?;
        if is_wanted {
            reader.read_moves();
        }
        let game = reader.game();
        let cpu = reader.options().cpu;
        let replay = || validate.then(|| game.validate(cpu).err()).flatten();
        let fault = if is_wanted { game.fault().or_else(replay) } else { game.damage() };
        let choose =
            || Ok(is_wanted && selection.map_or(Ok(true), |selection| selection.chooses(&game, cpu))?);
        match fault.map_or_else(choose, Err) {
            Err(fault) => return Ok(Some(error_fields(ruby, &game.error(fault)))),
            Ok(true) => {
                return Ok(Some(NativeGame::new(ruby, game.keep(reader.options())).into_value_with(ruby)));
            }
            Ok(false) => {}
        }
    }
    Ok(None)
}

fn bytes_read(_: &Ruby, this: &NativeReader) -> Result<u64, Error> {
    Ok(this.bytes_read.load(Ordering::Relaxed))
}

fn close(_: &Ruby, this: &NativeReader) -> Result<(), Error> {
    drop(this.reader.take());
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Reader", ruby.class_object())?;
    class.define_singleton_method("new", function!(new, 5))?;
    class.define_method("next", method!(next, 2))?;
    class.define_method("bytes_read", method!(bytes_read, 0))?;
    class.define_method("close", method!(close, 0))
}
