//! Keeps panics out of Ruby, where magnus would turn them into a `fatal` that nothing rescues.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use magnus::{Error, Ruby};

use crate::errors;

/// Binds `fn(&Ruby, receiver, arguments...) -> Result<T, Error>` as an instance method.
macro_rules! method {
    ($function:expr, $arity:tt) => {
        guarded!(method, $function, $arity, receiver)
    };
}

/// Binds `fn(&Ruby, arguments...) -> Result<T, Error>` as a singleton method.
macro_rules! function {
    ($function:expr, $arity:tt) => {
        guarded!(function, $function, $arity,)
    };
}

macro_rules! guarded {
    ($bind:ident, $function:expr, 0, $($own:ident)?) => { guarded!(@ $bind, $function, 0, $($own)?) };
    ($bind:ident, $function:expr, 1, $($own:ident)?) => { guarded!(@ $bind, $function, 1, $($own)? a) };
    ($bind:ident, $function:expr, 2, $($own:ident)?) => { guarded!(@ $bind, $function, 2, $($own)? a b) };
    ($bind:ident, $function:expr, 3, $($own:ident)?) => { guarded!(@ $bind, $function, 3, $($own)? a b c) };
    ($bind:ident, $function:expr, 4, $($own:ident)?) => { guarded!(@ $bind, $function, 4, $($own)? a b c d) };
    ($bind:ident, $function:expr, 5, $($own:ident)?) => { guarded!(@ $bind, $function, 5, $($own)? a b c d e) };
    (@ $bind:ident, $function:expr, $arity:tt, $($value:ident)*) => {
        magnus::$bind!(
            |ruby: &magnus::Ruby, $($value: magnus::Value),*| {
                $crate::guard::catch_panic(ruby, || $function(ruby, $(magnus::TryConvert::try_convert($value)?),*))
            },
            $arity
        )
    };
}

#[inline(always)]
pub fn catch_panic<T>(ruby: &Ruby, body: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(internal_error(ruby, &*panic)))
}

#[cold]
fn internal_error(ruby: &Ruby, panic: &(dyn Any + Send)) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    errors::named(ruby, "InternalError", format!("a bug in pgn2: {}", text.unwrap_or("panic")))
}
