//! `PGN::Native::BookLedger`: the moves counted so far for a new book.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use magnus::typed_data::Obj;
use magnus::value::ReprValue;
use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::cpu::Cpu;
use pgn2_core::polyglot::{Ledger, MOVES_IN_MEMORY, Openings, PlayedMove};

use crate::book_compiler::BookCompiler;
use crate::open_file::file_error;
use crate::reader::NativeReader;
use crate::run::Run;

/// Each run shares the ledger, and adds its batches with the GVL held.
#[magnus::wrap(class = "PGN::Native::BookLedger", free_immediately)]
struct BookLedger {
    ledger: Arc<Mutex<Ledger>>,
    job: Arc<Openings>,
}

/// Leaves an empty ledger, which holds no memory and no file.
fn take(ledger: &BookLedger) -> Ledger {
    std::mem::replace(&mut lock(&ledger.ledger), Ledger::new(MOVES_IN_MEMORY))
}

fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new(_: &Ruby, max_ply: usize, validate: bool) -> Result<BookLedger, Error> {
    let job = Arc::new(Openings { max_ply, validate, cpu: Cpu::detect() });
    Ok(BookLedger { ledger: Arc::new(Mutex::new(Ledger::new(MOVES_IN_MEMORY))), job })
}

fn start(ruby: &Ruby, book: &BookLedger, reader: Obj<NativeReader>, threads: usize) -> Result<Run, Error> {
    let ledger = Arc::clone(&book.ledger);
    Run::start(ruby, reader, threads, Arc::clone(&book.job), move |ruby, played_moves: Vec<PlayedMove>| {
        let added = lock(&ledger).add(&played_moves);
        added.map(|()| ruby.qnil().as_value()).map_err(|error| file_error(ruby, error))
    })
}

fn compile(ruby: &Ruby, book: &BookLedger, min_games: u64) -> Result<BookCompiler, Error> {
    BookCompiler::new(ruby, take(book).into_book(min_games))
}

fn close(_: &Ruby, book: &BookLedger) -> Result<(), Error> {
    take(book);
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("BookLedger", ruby.class_object())?;
    class.define_singleton_method("new", function!(new, 2))?;
    class.define_method("start", method!(start, 2))?;
    class.define_method("compile", method!(compile, 1))?;
    class.define_method("close", method!(close, 0))
}
