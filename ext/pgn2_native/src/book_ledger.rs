//! `PGN::Native::BookLedger`: the moves counted so far for a new book.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use magnus::typed_data::Obj;
use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::cpu::Cpu;
use pgn2_core::polyglot::{Ledger, MOVES_IN_MEMORY, Openings};

use crate::book_compiler::BookCompiler;
use crate::bulk::NativeBulk;
use crate::reader::NativeReader;
use crate::run::Run;

/// Each run shares the ledger, and adds its batches with the GVL held.
#[magnus::wrap(class = "PGN::Native::BookLedger", free_immediately)]
pub struct BookLedger {
    ledger: Arc<Mutex<Ledger>>,
    max_ply: usize,
}

/// Leaves an empty ledger, which holds no memory and no file.
fn take(ledger: &BookLedger) -> Ledger {
    std::mem::replace(&mut lock(&ledger.ledger), Ledger::new(MOVES_IN_MEMORY))
}

fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new(_: &Ruby, max_ply: usize) -> Result<BookLedger, Error> {
    Ok(BookLedger { ledger: Arc::new(Mutex::new(Ledger::new(MOVES_IN_MEMORY))), max_ply })
}

fn start(
    ruby: &Ruby,
    book: &BookLedger,
    bulk: &NativeBulk,
    reader: Obj<NativeReader>,
    threads: usize,
) -> Result<Run, Error> {
    let (ledger, openings) =
        (Arc::clone(&book.ledger), Openings { max_ply: book.max_ply, cpu: Cpu::detect() });
    bulk.start(ruby, (reader, threads), openings, move |_, moves, _| lock(&ledger).add(&moves))
}

fn compile(ruby: &Ruby, book: &BookLedger, min_games: u64) -> Result<BookCompiler, Error> {
    BookCompiler::new(ruby, take(book).into_book(min_games))
}

fn close(_: &Ruby, book: &BookLedger) -> Result<(), Error> {
    take(book);
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<BookLedger>(ruby, native, "BookLedger")?;
    class.define_singleton_method("new", function!(new, 1))?;
    class.define_method("start", method!(start, 3))?;
    class.define_method("compile", method!(compile, 1))?;
    class.define_method("close", method!(close, 0))
}
