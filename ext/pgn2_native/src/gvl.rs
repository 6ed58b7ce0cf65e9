//! Long work without the GVL, which Ctrl-C, `Timeout` and `Thread#kill` can stop.
//!
//! Beside a busy Ruby thread, taking the GVL back costs about 100 ms: use this for batches only.

use std::ffi::c_void;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{ptr, thread};

use magnus::{Error, Ruby};
use pgn2_core::cancel::Cancel;

use crate::errors;

const POLL_INTERVAL: Duration = Duration::from_millis(2);
const STACK_BYTES: usize = 16 << 20;

/// Runs `work` on a thread of its own, with a large stack, while other Ruby threads go on.
///
/// An exception raised in this Ruby thread cancels the work and is returned once it has stopped.
/// An interrupt that raises nothing, such as a trapped signal, leaves it running.
pub fn run<T: Send>(ruby: &Ruby, work: impl FnOnce(&Cancel) -> T + Send) -> Result<T, Error> {
    let cancel = &Cancel::default();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let worker = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, move || drop(sender.send(work(cancel))))
            .map_err(|error| {
                errors::named(ruby, "InternalError", format!("cannot start a thread: {error}"))
            })?;
        let outcome = receive(ruby, &receiver);
        cancel.request();
        if let Err(panic) = worker.join() {
            resume_unwind(panic);
        }
        outcome.map(|result| result.expect("a worker that did not panic has answered"))
    })
}

/// Waits for a message without the GVL. Gives `None` once every sender is gone.
pub fn receive<T>(ruby: &Ruby, receiver: &Receiver<T>) -> Result<Option<T>, Error> {
    let mut wait = Wait { receiver, interrupted: &AtomicBool::new(false), outcome: None };
    loop {
        wait.interrupted.store(false, Ordering::Relaxed);
        let flag = ptr::from_ref(wait.interrupted).cast_mut().cast();
        let state = ptr::from_mut(&mut wait).cast();
        magnus::rb_sys::protect(|| {
            let flags = rb_sys::RB_NOGVL_UBF_ASYNC_SAFE as _;
            // SAFETY: both pointers outlive the call, neither callback touches Ruby or panics,
            // and `interrupt` is a single atomic store, which a signal handler may make.
            unsafe { rb_sys::rb_nogvl(Some(poll::<T>), state, Some(interrupt), flag, flags) };
            rb_sys::Qnil as _
        })?;
        if let Some(outcome) = wait.outcome.take() {
            return Ok(outcome);
        }
        ruby.thread_check_ints()?;
    }
}

struct Wait<'a, T> {
    receiver: &'a Receiver<T>,
    interrupted: &'a AtomicBool,
    outcome: Option<Option<T>>,
}

unsafe extern "C" fn poll<T>(state: *mut c_void) -> *mut c_void {
    // SAFETY: `receive` passes its own `Wait`, and does not touch it until this returns.
    let wait = unsafe { &mut *state.cast::<Wait<T>>() };
    while wait.outcome.is_none() && !wait.interrupted.load(Ordering::Relaxed) {
        wait.outcome = match wait.receiver.recv_timeout(POLL_INTERVAL) {
            Ok(message) => Some(Some(message)),
            Err(RecvTimeoutError::Disconnected) => Some(None),
            Err(RecvTimeoutError::Timeout) => None,
        };
    }
    ptr::null_mut()
}

unsafe extern "C" fn interrupt(flag: *mut c_void) {
    // SAFETY: `receive` passes a flag that lives until `rb_nogvl` has returned.
    unsafe { &*flag.cast::<AtomicBool>() }.store(true, Ordering::Relaxed);
}
