//! `b"…"[K>>h&m]`, where `h` may be reduced by a solved modulus.
//!
//! Each row reads an index from a window of the bits of `K`. The table may be in
//! any order, so all that matters is that rows with one target read one index,
//! and no other row does. Without the table, that is a perfect hash.

use super::divisors::{Conflicts, Divisor, Moduli};
use super::indexed::reduce;
use super::store::Store;
use super::{Hashes, Solver};
use crate::search::expr::{Expr, Op, literal_length, literals_below};
use crate::search::podium::Family;
use crate::search::problem::{Goal, Problem};

/// An index is a `usize`, which gives `K` its type.
const BITS: u32 = usize::BITS;
const MAX_CLASSES: usize = 64;
/// The most choices to try for one hash.
const EFFORT: usize = 400;

pub(super) struct Windows {
    store: Store,
    conflicts: Conflicts,
    /// The bits of a window.
    width: u32,
    /// If the index is itself the answer: what it must be below.
    below: Option<u32>,
}

impl Windows {
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let store = Store::new(problem);
        (2..=MAX_CLASSES)
            .contains(&store.class_count())
            .then(|| Self {
                conflicts: Conflicts::new(problem),
                width: store.class_count().next_power_of_two().ilog2(),
                below: match problem.goal() {
                    Goal::Distinct(below) => Some(below),
                    _ => None,
                },
                store,
            })
    }

    fn mask(&self) -> u64 {
        (1 << self.width) - 1
    }

    /// Offers the shortest answer with these counts, given the bytes for `K` and any holes.
    fn offer(&self, hashes: Hashes, counts: &[u32], mut spare: usize, hash: impl Fn() -> Expr) {
        let (classes, slots) = (self.store.class_count() as u32, 1 << self.width);
        let mut length = self.below.map_or(classes, |below| below.min(slots));
        while length <= slots && spare > 0 {
            let limit = literals_below(spare).min(usize::MAX as i128) as u64;
            let Some(k) = Puzzle::new(self, counts, limit, length).and_then(Puzzle::solve) else {
                if self.below.is_some() {
                    return;
                }
                (length, spare) = (length + 1, spare.saturating_sub(self.store.hole_bytes()));
                continue;
            };
            let index = Expr::number(k)
                .binary(Op::Shr, hash())
                .with(Op::And, self.mask());
            let positions: Vec<_> = counts
                .iter()
                .map(|count| (k >> count & self.mask()) as u32)
                .collect();
            hashes.offer(
                self.family(),
                if self.below.is_some() {
                    index
                } else {
                    self.store.lookup(&positions, index)
                },
            );
            spare = literal_length(k) - 1;
        }
    }
}

impl Solver for Windows {
    fn family(&self) -> Family {
        if self.below.is_some() {
            Family::BitFields
        } else {
            Family::IndexedByFields
        }
    }

    fn overhead(&self) -> usize {
        let table = if self.below.is_some() {
            0
        } else {
            self.store.least_bytes()
        };
        // Windows that all differ need a bit of `K` each.
        table
            + ">>&".len()
            + literal_length(self.mask())
            + literal_length(1u64 << (self.store.class_count() - 2))
    }

    fn solve(&self, hashes: Hashes, room: usize) {
        let (block, classes) = (hashes.block, self.store.class_count());
        let least = literal_length(1u64 << (classes - 2));
        let spare = |hash: usize| {
            Some((room + least).checked_sub(self.overhead() + hash)?)
                .filter(|&spare| spare >= least)
        };
        let whole = spare(block.bytes_after(Op::Shr));
        let with_modulus = |p: u32| spare(block.bytes_before(Op::Rem) + 1 + literal_length(p));

        let (mut values, mut counts) = (Vec::new(), Vec::new());
        for slot in block.matching(|_, value| value >= 0) {
            values.clear();
            values.extend(block.values(slot).map(i32::unsigned_abs));
            let max = values.iter().copied().max().unwrap_or(0);
            if let Some(spare) = whole.filter(|_| max < BITS) {
                self.offer(hashes, &values, spare, || hashes.expr(slot));
            }
            let Some(most) = with_modulus(classes as u32) else {
                continue;
            };
            // Far above the top of `K`, too many rows would read the same zeros.
            let reach = (literals_below(most).ilog2() * 3 / 2).min(BITS).min(max);
            for p in self
                .conflicts
                .separating(Moduli::between(classes as u64, reach.into()), |row| {
                    values[row].into()
                })
            {
                let divisor = Divisor::new(p);
                reduce(&mut counts, &values, |value| divisor.remainder(value));
                self.offer(hashes, &counts, with_modulus(p).unwrap_or(0), || {
                    hashes.expr(slot).with(Op::Rem, p)
                });
            }
        }
    }
}

/// The search for one `K`.
struct Puzzle {
    width: u32,
    /// For each bit, all the bits that must equal it.
    tied: [u64; BITS as usize],
    /// The bits that must be zero.
    zeros: u64,
    /// Where each class reads, highest first.
    counts: Vec<u32>,
    limit: u64,
    /// The table's length.
    length: u32,
    effort: usize,
}

impl Puzzle {
    /// Ties together the windows of each class. `None` if that alone makes two classes alike.
    fn new(windows: &Windows, counts: &[u32], limit: u64, length: u32) -> Option<Self> {
        let (width, classes) = (windows.width, &windows.store.classes);
        let mut zeros = u64::MAX.checked_shl(limit.ilog2() + 1).unwrap_or(0);
        let mut blank = counts
            .iter()
            .zip(classes)
            .filter(|(count, _)| zeros >> **count & 1 == 1)
            .map(|(_, class)| class);
        if blank
            .next()
            .is_some_and(|first| blank.any(|class| class != first))
        {
            return None;
        }

        let mut tied: [u64; BITS as usize] = std::array::from_fn(|bit| 1 << bit);
        let mut firsts = [None; MAX_CLASSES];
        for (&count, &class) in counts.iter().zip(classes) {
            let first = *firsts[class].get_or_insert(count);
            for bit in (0..width).filter(|_| first != count) {
                let set = |at: u32| tied.get((at + bit) as usize).copied();
                match (set(first), set(count)) {
                    (Some(a), Some(b)) => bits(a | b).for_each(|at| tied[at] = a | b),
                    // Beyond the top of the type, a window reads zeros.
                    (a, b) => zeros |= a.or(b).unwrap_or(0),
                }
            }
        }
        zeros = bits(zeros).fold(zeros, |zeros, at| zeros | tied[at]);

        let mut counts: Vec<_> = firsts.into_iter().flatten().collect();
        let name = |at: u32| {
            tied.get(at as usize)
                .filter(|&set| set & zeros == 0)
                .map_or(BITS, |set| set.trailing_zeros())
        };
        let pattern = |&count: &u32| {
            (count..count + width).fold(0u64, |pattern, at| pattern << 8 | u64::from(name(at)))
        };
        let mut patterns: Vec<_> = counts.iter().map(pattern).collect();
        patterns.sort_unstable();
        if patterns.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }
        counts.sort_unstable_by(|a, b| b.cmp(a));
        Some(Self {
            width,
            tied,
            zeros,
            counts,
            limit,
            length,
            effort: EFFORT,
        })
    }

    fn solve(mut self) -> Option<u64> {
        self.extend(0, 0, self.zeros, 0)
    }

    /// Settles the windows from `class` on, given the bits known so far and the indices taken.
    fn extend(&mut self, class: usize, ones: u64, zeros: u64, taken: u64) -> Option<u64> {
        let Some(&count) = self.counts.get(class) else {
            return Some(ones);
        };
        self.effort = self.effort.checked_sub(1)?;
        let mask = (1u64 << self.width) - 1;
        // Zero before one, from the top, so that the first `K` found is the least.
        let unknown = !(ones | zeros) & mask << count;
        if unknown != 0 {
            let set = self.tied[unknown.ilog2() as usize];
            let with_one = |puzzle: &mut Self| match ones | set {
                ones if ones < puzzle.limit => puzzle.extend(class, ones, zeros, taken),
                _ => None,
            };
            return self
                .extend(class, ones, zeros | set, taken)
                .or_else(|| with_one(self));
        }
        let index = ones >> count & mask;
        (index < self.length.into() && taken >> index & 1 == 0).then_some(())?;
        self.extend(class + 1, ones, zeros, taken | 1 << index)
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(at)
    })
}
