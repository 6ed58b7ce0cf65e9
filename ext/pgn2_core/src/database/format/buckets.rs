//! Where an index's entries wait to be sorted: many growing lists in one piece of memory.
//!
//! Vectors of their own would spend a tenth of an import on page faults and on moving.

use std::io;

use memmap2::MmapMut;

const ENTRY_BYTES: usize = size_of::<u128>();
const CHUNK_BYTES: usize = 128 * ENTRY_BYTES;
const SLAB_BYTES: usize = 32 << 20;

pub struct Buckets {
    slabs: Vec<MmapMut>,
    /// How many bytes of the slabs have been dealt out as chunks.
    used: usize,
    /// For each bucket, where its chunks start, and where its next entry goes.
    chunks: Vec<Vec<usize>>,
    next: Vec<usize>,
}

impl Buckets {
    pub fn new(count: usize) -> Buckets {
        Buckets { slabs: Vec::new(), used: 0, chunks: vec![Vec::new(); count], next: vec![0; count] }
    }

    #[inline]
    pub fn push(&mut self, bucket: usize, entry: u128) -> io::Result<()> {
        let mut place = self.next[bucket];
        if place.is_multiple_of(CHUNK_BYTES) {
            place = self.add_chunk(bucket)?;
        }
        self.slabs[place / SLAB_BYTES][place % SLAB_BYTES..][..ENTRY_BYTES]
            .copy_from_slice(&entry.to_ne_bytes());
        self.next[bucket] = place + ENTRY_BYTES;
        Ok(())
    }

    /// In the order that they came.
    pub fn entries(&self, bucket: usize) -> impl Iterator<Item = u128> {
        self.chunks[bucket].iter().flat_map(move |&start| {
            let length = CHUNK_BYTES.min(self.next[bucket] - start);
            let chunk = &self.slabs[start / SLAB_BYTES][start % SLAB_BYTES..][..length];
            chunk.as_chunks().0.iter().copied().map(u128::from_ne_bytes)
        })
    }

    /// Keeps the memory.
    pub fn clear(&mut self) {
        self.used = 0;
        self.chunks.iter_mut().for_each(Vec::clear);
        self.next.fill(0);
    }

    #[cold]
    fn add_chunk(&mut self, bucket: usize) -> io::Result<usize> {
        let start = self.used;
        if start == self.slabs.len() * SLAB_BYTES {
            let slab = MmapMut::map_anon(SLAB_BYTES)?;
            // It is only advice, and a small import does better without.
            #[cfg(target_os = "linux")]
            if start > 0 {
                drop(slab.advise(memmap2::Advice::HugePage));
            }
            self.slabs.push(slab);
        }
        self.used += CHUNK_BYTES;
        self.chunks[bucket].push(start);
        Ok(start)
    }
}
