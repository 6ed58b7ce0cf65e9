//! `PGN::Native::Raster` and `PGN::Native::Animation`: diagrams as PNG and GIF.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use magnus::{Error, Module, Object, RModule, RString, Ruby};
use pgn2_raster::Animation;

use crate::{errors, gvl};

/// Empty once it is finished.
#[magnus::wrap(class = "PGN::Native::Animation", free_immediately)]
struct NativeAnimation(Mutex<Option<Animation>>);

impl NativeAnimation {
    fn lock(&self) -> MutexGuard<'_, Option<Animation>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ruby has checked the options, and made the drawings itself.
fn bug(ruby: &Ruby, error: impl Display) -> Error {
    errors::named(ruby, "InternalError", format!("a bug in pgn2: {error}"))
}

fn png(ruby: &Ruby, svg: String, size: u16) -> Result<RString, Error> {
    let file = gvl::run(ruby, |_| pgn2_raster::png(&svg, size))?;
    Ok(ruby.str_from_slice(&file.map_err(|error| bug(ruby, error))?))
}

fn new(ruby: &Ruby, size: u16) -> Result<NativeAnimation, Error> {
    Ok(NativeAnimation(Mutex::new(Some(Animation::new(size).map_err(|error| bug(ruby, error))?))))
}

/// Each frame is a drawing, and the hundredths of a second for which it stays.
fn add(ruby: &Ruby, this: &NativeAnimation, frames: Vec<(String, u16)>) -> Result<(), Error> {
    let added = gvl::run(ruby, |cancel| {
        let mut open = this.lock();
        let animation = open.as_mut().expect("an open animation");
        let mut wanted = frames.iter().take_while(|_| !cancel.is_requested());
        wanted.try_for_each(|(svg, delay)| animation.add(svg, *delay))
    })?;
    added.map_err(|error| bug(ruby, error))
}

fn finish(ruby: &Ruby, this: &NativeAnimation) -> Result<RString, Error> {
    let file = this.lock().take().expect("an open animation").finish();
    Ok(ruby.str_from_slice(&file.map_err(|error| bug(ruby, error))?))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    native.define_module("Raster")?.define_singleton_method("png", function!(png, 2))?;
    let class = crate::classes::define::<NativeAnimation>(ruby, native, "Animation")?;
    class.define_singleton_method("new", function!(new, 1))?;
    class.define_method("add", method!(add, 1))?;
    class.define_method("finish", method!(finish, 0))
}
