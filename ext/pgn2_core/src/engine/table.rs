//! The transposition table, which threads share without locks.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::{MmapMut, MmapRaw};

use super::score::{Score, nearer_by};
use crate::bits::GOLDEN_RATIO;
use crate::rules::{Move, MoveKind};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    pub fn of(score: Score, alpha: Score, beta: Score) -> Bound {
        match score {
            _ if score >= beta => Bound::Lower,
            _ if score > alpha => Bound::Exact,
            _ => Bound::Upper,
        }
    }
}

/// A move as the table keeps it. It can only be compared with legal moves, so it is never played unchecked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HashMove(u16);

impl HashMove {
    pub const NONE: HashMove = HashMove(0);

    #[inline(always)]
    pub fn of(mv: Move) -> HashMove {
        HashMove(mv.kind() as u16 | u16::from(mv.to().inner()) << 6 | u16::from(mv.from().inner()))
    }

    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.0 & MoveKind::Capture as u16 != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub hash_move: HashMove,
    pub score: Score,
    pub evaluation: Score,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether the score answers a search with this window.
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Upper => self.score <= alpha,
            Bound::Lower => self.score >= beta,
            Bound::Exact => true,
        }
    }

    #[inline(always)]
    fn pack(&self, ply: usize) -> u64 {
        u64::from(self.hash_move.0)
            | u64::from(nearer_by(self.score, ply as i32) as u16) << 16
            | u64::from(self.evaluation as u16) << 32
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64) << 56
    }

    #[inline(always)]
    fn unpack(bits: u64, ply: usize) -> Option<Entry> {
        let bound = match bits >> 56 {
            1 => Bound::Upper,
            2 => Bound::Lower,
            3 => Bound::Exact,
            _ => return None,
        };
        Some(Entry {
            hash_move: HashMove(bits as u16),
            score: nearer_by(Score::from((bits >> 16) as i16), -(ply as i32)),
            evaluation: Score::from((bits >> 32) as i16),
            depth: i32::from((bits >> 48) as u8),
            bound,
        })
    }
}

/// `check` is the key mixed with `data`, so a slot that two threads wrote at once matches no key.
#[repr(C)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

pub struct Table {
    memory: MmapRaw,
    /// Mixed into every check, so that changing it empties the table at no cost.
    salt: u64,
}

impl Table {
    pub fn new(megabytes: usize) -> io::Result<Table> {
        let memory = MmapMut::map_anon(megabytes.max(1).saturating_mul(1 << 20))?;
        // Lookups are scattered, so small pages would each cost a miss. A refusal costs only speed.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Table { memory: memory.into(), salt: 0 })
    }

    pub fn clear(&mut self) {
        self.salt = self.salt.wrapping_add(GOLDEN_RATIO);
    }

    #[inline(always)]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let slot = self.slot(key);
        let data = slot.data.load(Relaxed);
        if slot.check.load(Relaxed) ^ data == key ^ self.salt { Entry::unpack(data, ply) } else { None }
    }

    /// Starts to fetch the key's slot from memory.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        let _slot: *const Slot = self.slot(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_slot.cast());
        }
    }

    /// Another position's entry is always replaced, so nothing from before `clear` sways a search.
    #[inline(always)]
    pub fn put(&self, key: u64, ply: usize, mut entry: Entry) {
        if let Some(old) = self.get(key, ply) {
            if entry.bound != Bound::Exact && old.depth > entry.depth + 3 {
                return;
            }
            if entry.hash_move == HashMove::NONE {
                entry.hash_move = old.hash_move;
            }
        }
        let (slot, data) = (self.slot(key), entry.pack(ply));
        slot.check.store(key ^ self.salt ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &Slot {
        let index = (u128::from(key) * (self.memory.len() / size_of::<Slot>()) as u128) >> 64;
        // SAFETY: the index is below the count of slots in the mapping, which is aligned to a page, starts
        // as zeros, and is only ever reached as atomics.
        unsafe { &*self.memory.as_mut_ptr().cast::<Slot>().add(index as usize) }
    }
}
