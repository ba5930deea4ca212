//! Finds the catalogue's entries by a hash of their values.

use super::catalogue::EntryId;
use super::step::{LANES, RowLanes};
use crate::bank::{ask_for_huge_pages, prefetch};

/// How many hashes to prefetch before the first is used.
pub(super) const BATCH: usize = 32;
const MIN_SLOTS: usize = 1 << 12;
/// With the table at most half full, the filter has at least sixteen bits for each entry.
const SLOTS_PER_FILTER_WORD: usize = 8;

/// An odd number for each lane, with no simple relation between them.
const WEIGHTS: [u32; LANES] = {
    let (mut weights, mut lane) = ([0x9e37_79b9_u32; LANES], 1);
    while lane < LANES {
        let last = weights[lane - 1];
        weights[lane] = (last ^ last >> 15).wrapping_mul(0x85eb_ca6b) | 1;
        lane += 1;
    }
    weights
};

/// It is never 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Hash(u32);

impl Hash {
    #[inline(always)]
    pub(super) fn of(values: &RowLanes) -> Self {
        let mut sum = 0u32;
        for lane in 0..LANES {
            let weight = WEIGHTS[lane];
            let product = (values[lane] as u32).wrapping_mul(weight);
            sum = sum.wrapping_add((product ^ product >> 15).wrapping_mul(weight));
        }
        Self(sum.max(1))
    }

    /// One hash that is the same for `h`, `h+c` and `c-h`, and one that is the same for `h` and `h^c`.
    #[inline(always)]
    pub(super) fn ignoring_offsets(values: &RowLanes) -> [Self; 2] {
        [Self::ignoring_sum(values), Self::ignoring_xor(values)]
    }

    #[inline(always)]
    fn ignoring_sum(values: &RowLanes) -> Self {
        let mut sum = 0i32;
        for lane in 0..LANES {
            sum = sum.wrapping_add(
                values[lane]
                    .wrapping_sub(values[0])
                    .wrapping_mul(WEIGHTS[lane] as i32),
            );
        }
        Self(sum.unsigned_abs().wrapping_mul(WEIGHTS[0]).max(1))
    }

    #[inline(always)]
    fn ignoring_xor(values: &RowLanes) -> Self {
        let mut differences = [0; LANES];
        for lane in 0..LANES {
            differences[lane] = values[lane] ^ values[0];
        }
        Self::of(&differences)
    }

    /// Its place among `count` things.
    #[inline(always)]
    fn place(self, count: usize) -> usize {
        ((u64::from(self.0) * count as u64) >> 32) as usize
    }

    #[inline(always)]
    fn filter_bits(self) -> u64 {
        1 << (self.0 & 63) | 1 << (self.0 >> 6 & 63)
    }
}

pub(super) struct ValueTable {
    /// Their number is a power of two. An empty one has the default hash.
    slots: Vec<(Hash, EntryId)>,
    /// Two bits for each hash. Most lookups fail, and this is likelier to be in the cache than the slots.
    filter: Vec<u64>,
    len: usize,
}

impl ValueTable {
    pub(super) fn new(entries: usize) -> Self {
        let slots = (2 * entries).next_power_of_two().max(MIN_SLOTS);
        Self {
            slots: defaults(slots),
            filter: defaults(slots / SLOTS_PER_FILTER_WORD),
            len: 0,
        }
    }

    /// Grows, if it could not hold this many more entries.
    pub(super) fn make_room(&mut self, more: usize) {
        let entries = self.len + more;
        if 2 * entries > self.slots.len() {
            let old = std::mem::replace(self, Self::new(entries));
            for (hash, id) in old.slots {
                if hash != Hash::default() {
                    self.insert(hash, id);
                }
            }
        }
    }

    /// There must be room.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: Hash, id: EntryId) {
        let mut at = hash.place(self.slots.len());
        while self.slots[at].0 != Hash::default() {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = (hash, id);
        self.len += 1;
        let word = hash.place(self.filter.len());
        self.filter[word] |= hash.filter_bits();
    }

    #[inline(always)]
    pub(super) fn may_hold(&self, hash: Hash) -> bool {
        !self.filter[hash.place(self.filter.len())] & hash.filter_bits() == 0
    }

    /// The entries with this hash.
    #[inline(always)]
    pub(super) fn get(&self, hash: Hash) -> impl Iterator<Item = EntryId> {
        (hash.place(self.slots.len())..)
            .map(|at| self.slots[at & (self.slots.len() - 1)])
            .take_while(|slot| slot.0 != Hash::default())
            .filter_map(move |(other, id)| (other == hash).then_some(id))
    }

    /// Prepares for `may_hold`.
    #[inline(always)]
    pub(super) fn prefetch_filter(&self, hash: Hash) {
        prefetch(&self.filter[hash.place(self.filter.len())]);
    }

    /// Prepares for `get` or `insert`.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: Hash) {
        prefetch(&self.slots[hash.place(self.slots.len())]);
    }
}

fn defaults<T: Clone + Default>(count: usize) -> Vec<T> {
    let mut items = Vec::with_capacity(count);
    ask_for_huge_pages(items.spare_capacity_mut());
    items.resize(count, T::default());
    items
}
