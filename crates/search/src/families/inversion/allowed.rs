//! What a hole's value may be on one row, and how that follows from what an operator must give.
//!
//! `h/3` is 5 only if `h` is from 15 to 17, and `h&6` is 4 only if two bits of `h` are 1 and 0. So a set
//! is kept as a range and some known bits. It may hold more than it should, but never less.
//! Nothing here branches, so that sixteen rows compile to one vector instruction.

use super::step::{clamp, log2};

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowed {
    pub(super) min: i32,
    pub(super) max: i32,
    /// The bits that are fixed.
    pub(super) known: i32,
    /// Their values. The other bits are 0.
    pub(super) bits: i32,
}

const ANY: Allowed = Allowed::range(i32::MIN, i32::MAX);
const SHIFT_COUNTS: Allowed = Allowed::range(0, 31);

impl Allowed {
    #[inline(always)]
    pub(super) const fn range(min: i32, max: i32) -> Self {
        Self {
            min,
            max,
            known: 0,
            bits: 0,
        }
    }

    #[inline(always)]
    pub(super) fn contains(self, n: i32) -> bool {
        (self.min <= n) & (n <= self.max) & (n & self.known == self.bits)
    }

    /// Lets the bits narrow the range, and the range fix more bits. It is empty if `min > max`.
    #[inline(always)]
    pub(super) fn tightened(self) -> Self {
        let free_sign = !self.known & i32::MIN;
        let min = self.min.max(self.bits | free_sign);
        let max = self.max.min((self.bits | !self.known) ^ free_sign);
        let common = !ones_up_to_highest(min ^ max);
        let tight = Self::range(min, max).with_bits(self.known | common, self.bits | min & common);
        tight.only_if((self.bits ^ min) & self.known & common == 0)
    }

    /// About how many bits it takes to say that a value is in the set, if small values are likelier
    /// than large ones. It counts how narrow the range is for its size, and the known bits within that.
    #[inline(always)]
    pub(super) fn information(self) -> f32 {
        let width = self.max as f32 - self.min as f32 + 1.0;
        let narrowness = log2(self.least_size() as i32 as f32 + 1.0) - log2(width);
        let unlike_sign = (self.bits ^ self.bits >> 31) & self.known;
        let within = ones_up_to_highest(self.min ^ self.max) & ones_up_to_highest(unlike_sign);
        narrowness.max(0.0) + (self.known & within).count_ones() as f32
    }

    /// For `h+n`.
    #[inline(always)]
    pub(super) fn undo_add(self, n: i32) -> Self {
        Self::range(self.min.saturating_sub(n), self.max.saturating_sub(n)).with_bits_of_sum(
            self.known,
            self.bits,
            n.wrapping_neg(),
        )
    }

    /// For `h-n`.
    #[inline(always)]
    pub(super) fn undo_sub(self, n: i32) -> Self {
        Self::range(self.min.saturating_add(n), self.max.saturating_add(n))
            .with_bits_of_sum(self.known, self.bits, n)
    }

    /// For `n-h`.
    #[inline(always)]
    pub(super) fn undo_sub_from(self, n: i32) -> Self {
        Self::range(n.saturating_sub(self.max), n.saturating_sub(self.min)).with_bits_of_sum(
            self.known,
            self.known ^ self.bits,
            n.wrapping_add(1),
        )
    }

    /// For `h^n`.
    #[inline(always)]
    pub(super) fn undo_xor(self, n: i32) -> Self {
        let size = ones_up_to_highest(self.max.max(!self.min)) | n ^ n >> 31;
        Self::range(!size, size).with_bits(self.known, self.bits ^ n)
    }

    /// For `h&n`.
    #[inline(always)]
    pub(super) fn undo_and(self, n: i32) -> Self {
        let is_possible = (self.bits & !n == 0) & ((n < 0) | (self.min <= n));
        // Clearing bits makes a number smaller, unless it clears the sign.
        let min = if n < 0 { self.min } else { i32::MIN };
        Self::range(min, i32::MAX)
            .with_bits(self.known & n, self.bits)
            .only_if(is_possible)
    }

    /// For `h|n`.
    #[inline(always)]
    pub(super) fn undo_or(self, n: i32) -> Self {
        let is_possible =
            (self.known & !self.bits & n == 0) & ((n <= self.max) | (n >= 0) & (self.min < 0));
        let max = if n >= 0 { self.max } else { i32::MAX };
        Self::range(i32::MIN, max)
            .with_bits(self.known & !n, self.bits)
            .only_if(is_possible)
    }

    /// For `h*n`.
    #[inline(always)]
    pub(super) fn undo_mul(self, n: i32) -> Self {
        let [from, to] = self
            .times_sign_of(n)
            .map(|bound| bound / f64::from(n).abs());
        let quotients = Self::range(clamp(from.ceil()), clamp(to.floor()));
        let is_possible = (self.bits & bits_below_lowest(n) == 0) & ((n != 0) | self.contains(0));
        choose(n == 0, ANY, quotients).only_if(is_possible)
    }

    /// For `h/n`.
    #[inline(always)]
    pub(super) fn undo_div(self, n: i32) -> Self {
        let ([from, to], size) = (self.times_sign_of(n), f64::from(n).abs());
        let min = from * size - if from > 0.0 { 0.0 } else { size - 1.0 };
        let max = to * size + if to < 0.0 { 0.0 } else { size - 1.0 };
        Self::range(clamp(min), clamp(max)).only_if(n != 0)
    }

    /// For `n/h`.
    #[inline(always)]
    pub(super) fn undo_div_into(self, n: i32) -> Self {
        let ([from, to], size) = (self.times_sign_of(n), f64::from(n).abs());
        let (nearest, farthest) = if from > 0.0 { (from, to) } else { (-to, -from) };
        let (least, most) = (clamp(size / (farthest + 1.0) + 1.0), clamp(size / nearest));
        let negative = Self::range(most.wrapping_neg(), least.wrapping_neg());
        let divisors = choose(from > 0.0, Self::range(least, most), negative);
        choose(self.least_size() == 0, ANY, divisors)
    }

    /// For `h%n`.
    #[inline(always)]
    pub(super) fn undo_rem(self, n: i32) -> Self {
        let min = if self.min > 0 { self.min } else { i32::MIN };
        let max = if self.max < 0 { self.max } else { i32::MAX };
        Self::range(min, max)
            .with_bits(self.known & bits_below_lowest(n), self.bits)
            .only_if(self.least_size() < n.unsigned_abs())
    }

    /// For `n%h`. Unless that leaves `n` as it is, it takes off more than half.
    #[inline(always)]
    pub(super) fn undo_rem_of(self, n: i32) -> Self {
        let (least, size) = (self.least_size(), n.unsigned_abs());
        let has_sign = (least == 0) | ((self.min > 0) == (n > 0));
        let most = size.wrapping_sub(least).min(i32::MAX as u32) as i32;
        let divisors = Self::range(!most, most).only_if(has_sign & (least < size.div_ceil(2)));
        choose(self.contains(n), ANY, divisors)
    }

    /// For `h<<n`, where no bit is shifted out.
    #[inline(always)]
    pub(super) fn undo_shl(self, n: i32) -> Self {
        let count = n as u32 & 31;
        let low = !(-1 << count);
        let min = (self.min >> count).wrapping_add((self.min & low != 0).into());
        Self::range(min, self.max >> count)
            .with_bits(self.known >> count, self.bits >> count)
            .only_if(SHIFT_COUNTS.contains(n) & (self.bits & low == 0))
    }

    /// For `n<<h`, where no bit is shifted out.
    #[inline(always)]
    pub(super) fn undo_shl_of(self, n: i32) -> Self {
        let can_reach = if n < 0 { self.min <= n } else { self.max >= n };
        let count = (size_bits(self.min).wrapping_sub(size_bits(n))).max(0);
        let only_count =
            Self::range(count, count).only_if(n.wrapping_shl(count as u32) == self.min);
        choose((self.min == self.max) & (n != 0), only_count, SHIFT_COUNTS)
            .only_if(can_reach & ((n != 0) | self.contains(0)))
    }

    /// For `h>>n`.
    #[inline(always)]
    pub(super) fn undo_shr(self, n: i32) -> Self {
        let count = n as u32 & 31;
        let scale = f64::from(1u32 << count);
        let (min, max) = (
            f64::from(self.min) * scale,
            (f64::from(self.max) + 1.0) * scale - 1.0,
        );
        Self::range(clamp(min), clamp(max))
            .with_bits(self.known << count, self.bits << count)
            .only_if(SHIFT_COUNTS.contains(n))
    }

    /// For `n>>h`.
    #[inline(always)]
    pub(super) fn undo_shr_of(self, n: i32) -> Self {
        let can_reach = (self.min <= n.max(n >> 31)) & (self.max >= n.min(n >> 31));
        let count = (size_bits(n).wrapping_sub(size_bits(self.min))).max(0);
        // Once all its bits are gone, any greater count gives the same.
        let most = if self.min == n >> 31 { 31 } else { count };
        let counts = Self::range(count, most).only_if(n.wrapping_shr(count as u32) == self.min);
        choose(self.min == self.max, counts, SHIFT_COUNTS).only_if(can_reach)
    }

    #[inline(always)]
    fn with_bits(self, known: i32, bits: i32) -> Self {
        Self {
            known,
            bits: bits & known,
            ..self
        }
    }

    /// The same set if the condition holds, and else an empty one.
    #[inline(always)]
    fn only_if(self, is_possible: bool) -> Self {
        Self {
            min: if is_possible { self.min } else { 1 },
            max: if is_possible { self.max } else { 0 },
            ..self
        }
    }

    /// With the bits of `n` plus a partly known number. A carry is known where it is the same for
    /// the least such number and the greatest.
    #[inline(always)]
    fn with_bits_of_sum(self, known: i32, bits: i32, n: i32) -> Self {
        let (least, greatest) = (bits.wrapping_add(n), (bits | !known).wrapping_add(n));
        self.with_bits(known & !(least ^ greatest), least)
    }

    /// The least absolute value in the range.
    #[inline(always)]
    fn least_size(self) -> u32 {
        self.min.max(0).max(self.max.min(0).saturating_neg()) as u32
    }

    /// The ends of the range, negated if `n` is negative.
    #[inline(always)]
    fn times_sign_of(self, n: i32) -> [f64; 2] {
        let (min, max) = (f64::from(self.min), f64::from(self.max));
        [
            if n < 0 { -max } else { min },
            if n < 0 { -min } else { max },
        ]
    }
}

/// An `if` on each field, as one on whole structs would compile to a branch.
#[inline(always)]
fn choose(condition: bool, a: Allowed, b: Allowed) -> Allowed {
    let pick = |a, b| if condition { a } else { b };
    Allowed {
        min: pick(a.min, b.min),
        max: pick(a.max, b.max),
        known: pick(a.known, b.known),
        bits: pick(a.bits, b.bits),
    }
}

/// `0b0100` gives `0b0111`.
#[inline(always)]
fn ones_up_to_highest(mut n: i32) -> i32 {
    for shift in [1, 2, 4, 8, 16] {
        n |= n >> shift;
    }
    n
}

/// `0b1100` gives `0b0011`.
#[inline(always)]
fn bits_below_lowest(n: i32) -> i32 {
    !n & n.wrapping_sub(1)
}

/// How many bits `n` has, apart from copies of its sign.
#[inline(always)]
fn size_bits(n: i32) -> i32 {
    32 - (n ^ n >> 31).leading_zeros() as i32
}
