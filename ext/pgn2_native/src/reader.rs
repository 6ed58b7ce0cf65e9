//! `PGN::Native::Reader`: one input and how to read it, for a `Selection` or a `Run` to take over.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use magnus::value::Opaque;
use magnus::{
    DataTypeFunctions, Error, IntoValue, Module, Object, RArray, RModule, RString, Ruby, TryConvert,
    TypedData, Value, gc,
};
use pgn2_core::database::Search;
use pgn2_core::pgn::input::Charset;
use pgn2_core::pgn::{Cause, Language, Options, ParseError, Reader, readable_part, text};
use pgn2_core::query::Source;

use crate::database::NativeDatabase;
use crate::game::NativeGame;
use crate::under_gvl::UnderGvl;
use crate::{errors, source};

#[derive(TypedData)]
#[magnus(class = "PGN::Native::Reader", mark)]
pub struct NativeReader {
    origin: Opaque<Value>,
    reader: UnderGvl<Source>,
    bytes_read: Arc<AtomicU64>,
}

impl DataTypeFunctions for NativeReader {
    fn mark(&self, marker: &gc::Marker) {
        marker.mark(self.origin);
    }
}

impl NativeReader {
    /// Hands the reader over. Whoever takes it must keep this object alive.
    pub fn take(&self, ruby: &Ruby) -> Result<Source, Error> {
        self.reader.take(ruby).ok_or_else(|| Error::new(ruby.exception_io_error(), "the reader is closed"))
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

fn language(ruby: &Ruby, name: &str) -> Result<Language, Error> {
    Language::named(name).ok_or_else(|| {
        let known: Vec<_> =
            Language::all().map(|language| format!("{language} ({})", language.code())).collect();
        errors::named(
            ruby,
            "InvalidArgumentError",
            format!("{name:?} is not a language: one of {}", known.join(", ")),
        )
    })
}

fn language_code(ruby: &Ruby, name: String) -> Result<&'static str, Error> {
    language(ruby, &name).map(Language::code)
}

/// Bytes of no known encoding as UTF-8, by the rule for a game's.
fn decode(ruby: &Ruby, bytes: RString) -> Result<RString, Error> {
    // SAFETY: the bytes are copied before Ruby runs again.
    let decoded = text::decode(unsafe { bytes.as_slice() }).into_owned();
    Ok(ruby.str_new(&decoded))
}

/// Whether to be strict, whether to warn, and the language.
type Manner = (bool, bool, Option<String>);

fn options(
    ruby: &Ruby,
    (strict, warns, language): Manner,
    (max_game_bytes, max_depth): (usize, usize),
) -> Result<Options, Error> {
    let language = language.map(|name| self::language(ruby, &name)).transpose()?;
    Ok(Options { strict, warns, language, max_game_bytes, max_depth, ..Options::default() })
}

fn new(
    ruby: &Ruby,
    origin: Value,
    encoding: Value,
    manner: Manner,
    limits: (usize, usize),
) -> Result<NativeReader, Error> {
    let options = options(ruby, manner, limits)?;
    let bytes_read = Arc::default();
    let (input, offset) = source::open(ruby, origin, charset(ruby, encoding)?, Arc::clone(&bytes_read))?;
    let reader = Reader::new(input, options);
    Ok(NativeReader {
        origin: origin.into(),
        reader: UnderGvl::new(reader.starting_at(offset).into()),
        bytes_read,
    })
}

/// For the games of a database whose numbers are `from...to`.
fn stored(
    ruby: &Ruby,
    database: &NativeDatabase,
    (from, to): (u64, u64),
    manner: Manner,
    limits: (usize, usize),
) -> Result<NativeReader, Error> {
    let search =
        Search::new(database.known(ruby)?, from..to, options(ruby, manner, limits)?, source::hear_interrupts);
    let bytes_read = Arc::default();
    let source = Source::Stored(Box::new(search.with_progress(Arc::clone(&bytes_read))));
    Ok(NativeReader {
        origin: ruby.qnil().into_value_with(ruby).into(),
        reader: UnderGvl::new(source),
        bytes_read,
    })
}

/// The fields that `PGN::ParseError.from_native` takes.
pub fn error_fields(ruby: &Ruby, error: &ParseError) -> Value {
    let place = (error.line, error.column, error.game_number, error.offset);
    let bytes = (!matches!(error.cause, Cause::NotPgn(_))).then(|| ruby.str_from_slice(&error.text));
    let (kind, reason) = match &error.cause {
        Cause::Warning(warning) => (if warning.is_loss() { "loss" } else { "warning" }, warning.to_string()),
        Cause::Repaired(_) => ("repaired", error.cause.to_string()),
        cause => (if cause.is_limit() { "limit" } else { "error" }, cause.to_string()),
    };
    (reason, ruby.sym_new(kind), place, ruby.str_new(&text::decode(&error.text)), bytes, error.text_is_whole)
        .into_value_with(ruby)
}

fn partial_game(
    ruby: &Ruby,
    bytes: RString,
    is_whole: bool,
    manner: Manner,
    limits: (usize, usize),
) -> Result<Option<NativeGame>, Error> {
    let options = options(ruby, manner, limits)?;
    // SAFETY: the bytes are copied before Ruby runs again.
    let game = readable_part(unsafe { bytes.as_slice() }, is_whole, &options);
    Ok(game.map(|game| NativeGame::new(ruby, game)))
}

fn bytes_read(_: &Ruby, this: &NativeReader) -> Result<u64, Error> {
    Ok(this.bytes_read.load(Ordering::Relaxed))
}

fn close(ruby: &Ruby, this: &NativeReader) -> Result<(), Error> {
    drop(this.reader.take(ruby));
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeReader>(ruby, native, "Reader")?;
    class.define_singleton_method("new", function!(new, 4))?;
    class.define_singleton_method("stored", function!(stored, 4))?;
    class.define_singleton_method("language_code", function!(language_code, 1))?;
    class.define_singleton_method("decode", function!(decode, 1))?;
    class.define_singleton_method("partial_game", function!(partial_game, 4))?;
    class.define_method("bytes_read", method!(bytes_read, 0))?;
    class.define_method("close", method!(close, 0))
}
