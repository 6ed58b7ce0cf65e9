//! A file that is mapped into memory, and that notices when it is cut short.

use std::fs::File;
use std::io;
use std::ops::Deref;
use std::sync::atomic::{Ordering, fence};

use memmap2::Mmap;

#[cfg(unix)]
use super::bus_error::Guard;

/// No system that Ruby runs on has larger pages.
const LARGEST_PAGE: usize = 64 << 10;
const SEAL_BYTES: usize = 8;

#[derive(Debug)]
pub struct Mapping {
    /// It comes first, to be dropped while the addresses are still this file's. Windows lets nobody cut a mapped file.
    #[cfg(unix)]
    guard: Guard,
    map: Mmap,
    /// A cut within the last page causes no fault: what it took reads as zeros. So the last bytes
    /// that are not zero are kept, with their offset.
    seal: (usize, [u8; SEAL_BYTES]),
}

impl Mapping {
    pub fn new(file: &File) -> io::Result<Mapping> {
        // SAFETY: the map is read-only and every read is bounds-checked. Another process may still change
        // the bytes, which gives wrong values at worst, and the guard keeps the pages readable.
        let map = unsafe { Mmap::map(file) }?;
        if map.len() < SEAL_BYTES {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        #[cfg(unix)]
        let guard = Guard::new(&map)?;
        // Only a hint: reading ahead would fill memory with blocks that no probe wants.
        #[cfg(unix)]
        map.advise(memmap2::Advice::Random).ok();
        let zeros = map.iter().rev().take(LARGEST_PAGE).take_while(|&&byte| byte == 0).count();
        let offset = (map.len() - zeros).saturating_sub(SEAL_BYTES);
        let seal = (offset, read_afresh(&map[offset..]));
        Ok(Mapping {
            #[cfg(unix)]
            guard,
            map,
            seal,
        })
    }

    /// Whether all that has been read so far came from the whole file.
    #[inline]
    pub fn is_intact(&self) -> bool {
        fence(Ordering::Acquire);
        // This faults if the last page is gone.
        read_afresh::<1>(&self.map[self.map.len() - 1..]);
        let is_sealed = read_afresh(&self.map[self.seal.0..]) == self.seal.1;
        #[cfg(unix)]
        let is_sealed = is_sealed && !self.guard.has_faulted();
        is_sealed
    }
}

/// The compiler may otherwise assume that the bytes never change.
#[inline]
fn read_afresh<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let bytes = bytes.first_chunk().expect("the seal lies within the map");
    // SAFETY: a reference is valid to read.
    unsafe { std::ptr::read_volatile(bytes) }
}

impl Deref for Mapping {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map
    }
}
