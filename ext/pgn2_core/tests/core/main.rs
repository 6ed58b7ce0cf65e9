//! One test binary for the whole crate, so that it is linked once.

mod rules;
mod support;
