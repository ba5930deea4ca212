//! A hash table of 64-bit words that many threads fill at once.
//!
//! A word's high bits are a hash and choose its slot; the caller may use the low bits. The standard
//! maps cannot prefetch, and prefetching matters most here, as nearly every probe misses the cache.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::stop::Stop;

/// How many words are cleared or moved between polls of the stop signal.
const CHUNK: usize = 1 << 16;

pub(crate) struct WordTable {
    /// 0 is an empty slot.
    words: Vec<AtomicU64>,
    shift: u32,
}

impl WordTable {
    /// `capacity` is a power of two.
    pub(crate) fn new(capacity: usize) -> Self {
        let mut slots = Self::reserve(capacity);
        slots.words.resize_with(capacity, AtomicU64::default);
        slots
    }

    /// Allocates the memory, but leaves the words uninitialised.
    fn reserve(capacity: usize) -> Self {
        let mut words = Vec::with_capacity(capacity);
        ask_for_huge_pages(words.spare_capacity_mut());
        Self {
            words,
            shift: 64 - capacity.ilog2(),
        }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn memory(capacity: usize) -> usize {
        capacity * size_of::<AtomicU64>()
    }

    /// If it is stopped, the table stays as it was.
    pub(crate) fn resize(&mut self, capacity: usize, stop: &Stop) {
        let mut new = Self::reserve(capacity);
        for start in stop.cut_short((0..capacity).step_by(CHUNK)) {
            new.words
                .resize_with(capacity.min(start + CHUNK), AtomicU64::default);
        }
        for chunk in stop.cut_short(self.words.chunks(CHUNK)) {
            for word in chunk
                .iter()
                .map(|word| word.load(Relaxed))
                .filter(|&word| word != 0)
            {
                if let Some(slot) = new.probe(word).find(|slot| slot.load(Relaxed) == 0) {
                    slot.store(word, Relaxed);
                }
            }
        }
        if !stop.is_set() {
            *self = new;
        }
    }

    /// The slots where a word with this hash may be, in order. The caller stops at the first empty
    /// one. There are at most 64, so a crowded table drops words instead of becoming slow.
    pub(crate) fn probe(&self, hash: u64) -> impl Iterator<Item = &AtomicU64> {
        let (home, mask) = ((hash >> self.shift) as usize, self.words.len() - 1);
        (home..home + 64).map(move |index| &self.words[index & mask])
    }

    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.words[(hash >> self.shift) as usize]);
    }
}

/// Starts to bring a value into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(_value).cast());
    }
}

/// With small pages, nearly every probe of a large table would also miss the TLB.
pub(crate) fn ask_for_huge_pages<T>(_memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let start = _memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(PAGE);
        if let Some(length) = size_of_val(_memory).checked_sub(skipped) {
            // SAFETY: the range lies within `_memory`, and this advice changes none of its content.
            unsafe {
                libc::madvise(
                    start.add(skipped).cast(),
                    length / PAGE * PAGE,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
    }
}

/// Spreads a linear hash over all the bits.
pub(crate) fn mix(hash: u64) -> u64 {
    (hash ^ (hash >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A random weight for each row. A weighted sum of values is a hash that respects addition.
pub(crate) fn weights(rows: usize, seed: u64) -> Vec<u64> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..rows).map(|_| rng.u64(..) | 1).collect()
}
