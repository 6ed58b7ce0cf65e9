//! What books, tablebases and databases share: they can be closed, and their files can be bad.

use std::sync::{Arc, Mutex, PoisonError};

use magnus::{Error, Module, RModule, Ruby, value::ReprValue};
use pgn2_core::file_bytes::FileError;

use crate::errors;

/// A value that one thread may close while another is still using it.
pub struct Closable<T> {
    noun: &'static str,
    value: Mutex<Option<Arc<T>>>,
}

impl<T> Closable<T> {
    pub fn new(noun: &'static str, value: T) -> Closable<T> {
        Closable { noun, value: Mutex::new(Some(Arc::new(value))) }
    }

    pub fn get(&self, ruby: &Ruby) -> Result<Arc<T>, Error> {
        self.peek().ok_or_else(|| errors::named(ruby, "ClosedError", format!("the {} is closed", self.noun)))
    }

    /// It stays closed if it is.
    pub fn replace(&self, value: Arc<T>) {
        if let Some(old) = &mut *self.value.lock().unwrap_or_else(PoisonError::into_inner) {
            *old = value;
        }
    }

    pub fn is_closed(&self) -> bool {
        self.peek().is_none()
    }

    pub fn close(&self) {
        *self.value.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    fn peek(&self) -> Option<Arc<T>> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// A `CorruptFileError`, or the `Errno` error that Ruby's own `File` would raise.
pub fn file_error(ruby: &Ruby, error: FileError) -> Error {
    if let Some(raised) = crate::source::raised() {
        return raised;
    }
    let FileError::Io { path, source } = &error else {
        return errors::named(ruby, "CorruptFileError", error);
    };
    let Some(errno) = source.raw_os_error() else {
        return errors::named(ruby, "InvalidArgumentError", error);
    };
    let exception = || {
        let marker: RModule = ruby.class_object().const_get::<_, RModule>("PGN")?.const_get("Error")?;
        let message = path.display().to_string();
        let exception: magnus::Exception =
            ruby.exception_system_call_error().funcall("new", (message, errno))?;
        exception.funcall::<_, _, magnus::Exception>("extend", (marker,))
    };
    exception().map_or_else(|error| error, Error::from)
}
