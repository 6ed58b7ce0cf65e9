//! Keeping a reader inside a Ruby object, which any Ruby thread may use or free.

use std::cell::{RefCell, RefMut};

use magnus::{Error, Ruby};
use pgn2_core::pgn::input::Input;
use pgn2_core::query::{Selection, Source};

use crate::run::Stepper;

/// A value that only a thread with the GVL can reach: each way in takes a `&Ruby`.
///
/// Each Ractor has a GVL of its own, so a class that holds one must never be `frozen_shareable`.
pub struct UnderGvl<T>(RefCell<Option<T>>);

// SAFETY: all that keeps these four from being `Send` is the reader's chain of decoders. The chain owns all its
// parts and has no tie to the thread that made it, so it may move as a whole, and the GVL orders every use.
unsafe impl Send for UnderGvl<Source> {}
// SAFETY: as above.
unsafe impl Send for UnderGvl<Selection> {}
// SAFETY: as above.
unsafe impl Send for UnderGvl<Input> {}
// SAFETY: as above. `Run::start` requires the rest of a stepper to be `Send`.
unsafe impl Send for UnderGvl<Stepper> {}

impl<T> UnderGvl<T> {
    pub fn new(value: T) -> UnderGvl<T> {
        UnderGvl(RefCell::new(Some(value)))
    }

    /// Reading calls back into Ruby, where another thread may get its turn.
    pub fn borrow(&self, ruby: &Ruby) -> Result<RefMut<'_, T>, Error> {
        let open =
            self.0.try_borrow_mut().ok().and_then(|slot| RefMut::filter_map(slot, Option::as_mut).ok());
        open.ok_or_else(|| Error::new(ruby.exception_io_error(), "the reader is closed or in use"))
    }

    pub fn take(&self, _: &Ruby) -> Option<T> {
        self.0.try_borrow_mut().ok()?.take()
    }
}
