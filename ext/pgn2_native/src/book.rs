//! `PGN::Native::Book`: the file behind a `PGN::Polyglot::Book`.

use std::path::PathBuf;

use magnus::{Error, Module, Object, RArray, RModule, Ruby};
use pgn2_core::polyglot::{self, Book, Entry};

use crate::open_file::{Closable, file_error};
use crate::position::NativePosition;

#[magnus::wrap(class = "PGN::Native::Book", free_immediately, frozen_shareable, wb_protected)]
pub struct NativeBook(Closable<Book>);

fn key(ruby: &Ruby, position: &NativePosition) -> Result<u64, Error> {
    Ok(polyglot::key(position.standard(ruby, "books")?))
}

fn open(ruby: &Ruby, path: PathBuf) -> Result<NativeBook, Error> {
    Ok(NativeBook(Closable::new("book", Book::open(path).map_err(|error| file_error(ruby, error))?)))
}

fn size(ruby: &Ruby, book: &NativeBook) -> Result<usize, Error> {
    Ok(book.0.get(ruby)?.size())
}

/// Each entry as `[uci, san, weight, learn]`.
fn entries(ruby: &Ruby, book: &NativeBook, position: &NativePosition) -> Result<RArray, Error> {
    let at = position.standard(ruby, "books")?;
    let entries = book.0.get(ruby)?.entries(at).map_err(|error| file_error(ruby, error))?;
    let row = |Entry { mv, weight, learn }| (at.uci(mv).to_string(), at.san(mv).to_string(), weight, learn);
    Ok(ruby.ary_from_iter(entries.into_iter().map(row)))
}

/// Each record as `[key, uci, weight, learn]`.
fn records(ruby: &Ruby, book: &NativeBook, first: usize, count: usize) -> Result<RArray, Error> {
    let records = book.0.get(ruby)?.records(first, count).map_err(|error| file_error(ruby, error))?;
    Ok(ruby
        .ary_from_iter(records.iter().map(|record| (record.key, record.uci(), record.weight, record.learn))))
}

fn close(_: &Ruby, book: &NativeBook) -> Result<(), Error> {
    book.0.close();
    Ok(())
}

fn is_closed(_: &Ruby, book: &NativeBook) -> Result<bool, Error> {
    Ok(book.0.is_closed())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeBook>(ruby, native, "Book")?;
    class.define_singleton_method("key", function!(key, 1))?;
    class.define_singleton_method("open", function!(open, 1))?;
    class.define_method("size", method!(size, 0))?;
    class.define_method("entries", method!(entries, 1))?;
    class.define_method("records", method!(records, 2))?;
    class.define_method("close", method!(close, 0))?;
    class.define_method("closed?", method!(is_closed, 0))
}
