//! `PGN::Native::Engine`: a UCI session with the built-in engine, which searches on threads of its own.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::engine::uci::Session;

use crate::{errors, gvl};

#[magnus::wrap(class = "PGN::Native::Engine", free_immediately, wb_protected)]
pub struct NativeEngine {
    session: Mutex<Session>,
    output: Mutex<Receiver<String>>,
}

/// Waiting for a lock while holding the GVL could deadlock, so a second reader is refused.
fn claim<'a, T>(ruby: &Ruby, part: &'a Mutex<T>) -> Result<MutexGuard<'a, T>, Error> {
    part.try_lock().map_err(|_| errors::named(ruby, "EngineError", "the built-in engine is in use"))
}

fn start(ruby: &Ruby) -> Result<NativeEngine, Error> {
    let (session, output) = Session::start().map_err(|error| {
        errors::named(ruby, "EngineError", format!("cannot start the built-in engine: {error}"))
    })?;
    Ok(NativeEngine { session: Mutex::new(session), output: Mutex::new(output) })
}

fn write(ruby: &Ruby, engine: &NativeEngine, line: String) -> Result<(), Error> {
    claim(ruby, &engine.session).map(|mut session| session.command(&line))
}

fn finish(ruby: &Ruby, engine: &NativeEngine) -> Result<(), Error> {
    claim(ruby, &engine.session).map(|mut session| session.finish())
}

/// The lines printed so far, after waiting for one: none if `milliseconds` pass, and `nil` at the end.
fn read(ruby: &Ruby, engine: &NativeEngine, milliseconds: Option<u64>) -> Result<Option<Vec<String>>, Error> {
    let output = &mut *claim(ruby, &engine.output)?;
    let first = match (output.try_recv(), milliseconds.map(Duration::from_millis)) {
        (Ok(line), _) => Ok(line),
        (Err(_), None) => gvl::receive(ruby, output)?.ok_or(RecvTimeoutError::Disconnected),
        (Err(_), Some(patience)) => {
            let output = &mut *output;
            gvl::run(ruby, move |_| output.recv_timeout(patience))?
        }
    };
    Ok(match first {
        Ok(line) => Some([line].into_iter().chain(output.try_iter()).collect()),
        Err(RecvTimeoutError::Timeout) => Some(Vec::new()),
        Err(RecvTimeoutError::Disconnected) => None,
    })
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeEngine>(ruby, native, "Engine")?;
    class.define_singleton_method("start", function!(start, 0))?;
    class.define_method("write", method!(write, 1))?;
    class.define_method("finish", method!(finish, 0))?;
    class.define_method("read", method!(read, 1))
}
