//! What lets Ractors call the extension at the same time.
//!
//! No method keeps state outside its receiver, but for statics that are set once. Only the classes marked
//! `frozen_shareable`, which are `Sync`, can be reached from two Ractors.

use magnus::{Error, Object, RModule, Ruby};

use crate::objects;

/// Must come before any method is defined.
pub fn declare_safe(_: &Ruby) {
    // SAFETY: this only sets a flag of the loading thread. The module's comment says why the claim holds.
    unsafe { rb_sys::rb_ext_ractor_safe(true) };
}

/// Sets the statics that call Ruby on first use. A Ractor that waited for another to set one could not join
/// a garbage collection, for which that other might in turn be waiting.
fn prepare(ruby: &Ruby) -> Result<(), Error> {
    objects::prepare(ruby);
    Ok(())
}

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("prepare_for_ractors", function!(prepare, 0))
}
