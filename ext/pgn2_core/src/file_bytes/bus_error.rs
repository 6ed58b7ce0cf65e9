//! Surviving the SIGBUS that comes of reading a mapped file past its end.
//!
//! The handler puts zeros in the map's place and notes the fault, so the read goes on and its answer
//! is thrown away. Asking for the length first would leave a gap for the cut, and `pread` would need
//! an open descriptor for each of a tablebase's thousand files.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize, compiler_fence};
use std::{io, iter, mem, ptr};

use memmap2::Mmap;

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// A guarded map's place in a list that only grows, so that the handler can walk it without a lock.
#[derive(Debug, Default)]
struct Slot {
    is_taken: AtomicBool,
    /// 0 while it holds no map.
    start: AtomicUsize,
    length: AtomicUsize,
    has_faulted: AtomicBool,
    next: OnceLock<Box<Slot>>,
}

static FIRST_SLOT: OnceLock<Slot> = OnceLock::new();
/// Ruby's handler, or whichever was there, which gets every other SIGBUS.
static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

/// It must be dropped before its map.
#[derive(Debug)]
pub(super) struct Guard(&'static Slot);

impl Guard {
    pub fn new(map: &Mmap) -> io::Result<Guard> {
        static INSTALLED: OnceLock<bool> = OnceLock::new();
        if !INSTALLED.get_or_init(install) {
            return Err(io::Error::other("cannot handle SIGBUS"));
        }
        let mut slot = FIRST_SLOT.get_or_init(Slot::default);
        while slot.is_taken.swap(true, SeqCst) {
            slot = slot.next.get_or_init(Box::default);
        }
        slot.has_faulted.store(false, SeqCst);
        slot.length.store(map.len(), SeqCst);
        slot.start.store(map.as_ptr() as usize, SeqCst);
        compiler_fence(SeqCst);
        Ok(Guard(slot))
    }

    #[inline]
    pub fn has_faulted(&self) -> bool {
        compiler_fence(SeqCst);
        self.0.has_faulted.load(SeqCst)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.start.store(0, SeqCst);
        self.0.is_taken.store(false, SeqCst);
    }
}

fn install() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and `on_bus_error` has the signature that `SA_SIGINFO` calls for.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        if libc::sigaction(libc::SIGBUS, ptr::null(), &mut action) != 0 {
            return false;
        }
        PREVIOUS.get_or_init(|| action);
        action.sa_sigaction = on_bus_error as Handler as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGBUS, &action, ptr::null_mut()) == 0
    }
}

impl Slot {
    /// Puts zeros in the place of this slot's map if it holds `address`, and tells whether it did.
    fn rescue(&self, address: usize) -> bool {
        let (start, length) = (self.start.load(SeqCst), self.length.load(SeqCst));
        // Another thread may have given the slot to another map between those two loads.
        if start == 0 || !(start..start + length).contains(&address) || self.start.load(SeqCst) != start {
            return false;
        }
        self.has_faulted.store(true, SeqCst);
        let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: the range is exactly one of our maps, which the faulting thread has borrowed, so it is still mapped.
        unsafe { libc::mmap(start as *mut c_void, length, libc::PROT_READ, flags, -1, 0) != libc::MAP_FAILED }
    }
}

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: with `SA_SIGINFO` the system passes a valid `info`.
    let (code, address) = unsafe { ((*info).si_code, (*info).si_addr() as usize) };
    // A signal that a process sent has no address.
    let is_fault = matches!(code, libc::BUS_ADRALN | libc::BUS_ADRERR | libc::BUS_OBJERR);
    let mut slots = iter::successors(FIRST_SLOT.get(), |slot| slot.next.get().map(Box::as_ref));
    if is_fault && slots.any(|slot| slot.rescue(address)) {
        return;
    }
    let Some(previous) = PREVIOUS.get() else { return };
    // SAFETY: the previous handler is called with the signature that its flags state, as the system would have.
    unsafe {
        match previous.sa_sigaction {
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::sigaction(signal, previous, ptr::null_mut());
                libc::raise(signal);
            }
            handler if previous.sa_flags & libc::SA_SIGINFO != 0 => {
                mem::transmute::<usize, Handler>(handler)(signal, info, context);
            }
            handler => mem::transmute::<usize, extern "C" fn(c_int)>(handler)(signal),
        }
    }
}
