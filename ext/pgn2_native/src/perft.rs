//! `perft` and `divide` on `PGN::Native::Position`.

use magnus::{Error, Module, RClass, Ruby};
use pgn2_core::cancel::Cancel;
use pgn2_core::perft::{Kernel, MAX_DEPTH, Perft};

use crate::gvl;
use crate::position::NativePosition;

/// Up to here a count takes less time than giving up the GVL can.
const QUICK_DEPTH: u32 = 3;

fn run<T: Send>(
    ruby: &Ruby,
    depth: u32,
    threads: usize,
    work: impl FnOnce(Perft, u32) -> T + Send,
) -> Result<T, Error> {
    let (kernel, depth) = (Kernel::detect(), depth.min(MAX_DEPTH));
    if depth <= QUICK_DEPTH {
        return Ok(work(Perft { threads: 1, kernel, cancel: &Cancel::default() }, depth));
    }
    gvl::run(ruby, |cancel| work(Perft { threads, kernel, cancel }, depth))
}

fn perft(ruby: &Ruby, position: &NativePosition, depth: u32, threads: usize) -> Result<u64, Error> {
    let position = position.0;
    run(ruby, depth, threads, |perft, depth| perft.count(&position, depth))
}

fn divide(
    ruby: &Ruby,
    position: &NativePosition,
    depth: u32,
    threads: usize,
) -> Result<Vec<(String, u64)>, Error> {
    let position = position.0;
    let counts = run(ruby, depth, threads, |perft, depth| perft.divide(&position, depth))?;
    Ok(counts.into_iter().map(|(mv, paths)| (position.uci(mv).to_string(), paths)).collect())
}

pub fn define(class: RClass) -> Result<(), Error> {
    class.const_set("MAX_PERFT_DEPTH", MAX_DEPTH)?;
    class.define_method("perft", method!(perft, 2))?;
    class.define_method("divide", method!(divide, 2))
}
