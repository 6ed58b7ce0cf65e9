//! Defining the Ruby class that wraps a Rust type.

use magnus::{Error, Module, RClass, RModule, Ruby, TypedData};

pub fn define<T: TypedData>(ruby: &Ruby, native: RModule, name: &str) -> Result<RClass, Error> {
    native.define_class(name, ruby.class_object())?;
    // magnus looks the class up on first use, by a Ruby call under a lock. If threads switched in that call, the
    // next would wait for the lock with the GVL held, and the process would hang. So the first use is now.
    Ok(T::class(ruby))
}
