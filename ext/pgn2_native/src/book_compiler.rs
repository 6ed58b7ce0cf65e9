//! `PGN::Native::BookCompiler`: the bytes of a new book, a piece at a time.

use std::cell::RefCell;
use std::path::PathBuf;

use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby};
use pgn2_core::file_bytes::FileError;
use pgn2_core::polyglot::{Book, Compiler, Overlap};

use crate::open_file::file_error;

#[magnus::wrap(class = "PGN::Native::BookCompiler", free_immediately)]
pub struct BookCompiler(RefCell<Compiler>);

impl BookCompiler {
    pub fn new(ruby: &Ruby, compiler: Result<Compiler, FileError>) -> Result<BookCompiler, Error> {
        Ok(BookCompiler(RefCell::new(compiler.map_err(|error| file_error(ruby, error))?)))
    }
}

fn merge(ruby: &Ruby, paths: RArray, first_wins: bool) -> Result<BookCompiler, Error> {
    let books: Result<_, _> = paths.to_vec::<PathBuf>()?.into_iter().map(Book::open).collect();
    let overlap = if first_wins { Overlap::First } else { Overlap::Sum };
    BookCompiler::new(ruby, books.and_then(|books| Compiler::merge(books, overlap)))
}

fn next_bytes(ruby: &Ruby, compiler: &BookCompiler) -> Result<Option<RString>, Error> {
    let bytes = compiler.0.borrow_mut().next_bytes();
    Ok(bytes.map_err(|error| file_error(ruby, error))?.map(|bytes| ruby.str_from_slice(&bytes)))
}

fn records(_: &Ruby, compiler: &BookCompiler) -> Result<u64, Error> {
    Ok(compiler.0.borrow().records())
}

fn close(_: &Ruby, compiler: &BookCompiler) -> Result<(), Error> {
    compiler.0.borrow_mut().close();
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<BookCompiler>(ruby, native, "BookCompiler")?;
    class.define_singleton_method("merge", function!(merge, 2))?;
    class.define_method("next_bytes", method!(next_bytes, 0))?;
    class.define_method("records", method!(records, 0))?;
    class.define_method("close", method!(close, 0))
}
