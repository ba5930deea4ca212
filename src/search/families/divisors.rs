//! Sets of small moduli, so that one step tests them all.

use std::sync::LazyLock;

use crate::search::problem::Problem;

const LARGEST_DIFFERENCE: usize = 1 << 14;
/// Enough pairs of rows to rule out nearly every modulus that the rest would.
const MAX_CONFLICTS: usize = 4096;

/// Bit `m` stands for the modulus `m`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Moduli(u128);

static DIVISORS: LazyLock<Vec<u128>> = LazyLock::new(|| {
    let mut divisors = vec![0; LARGEST_DIFFERENCE];
    for m in 1..=Moduli::LARGEST as usize {
        divisors
            .iter_mut()
            .step_by(m)
            .for_each(|set| *set |= 1 << m);
    }
    divisors
});

impl Moduli {
    pub(super) const LARGEST: u64 = 127;

    /// Those from `least` to `most`.
    pub(super) fn between(least: u64, most: u64) -> Self {
        let from = |n: u64| u128::MAX.checked_shl(n.min(128) as u32).unwrap_or(0);
        Self(from(least.max(2)) & !from(most.saturating_add(1)))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Keeps at least those that divide `n`; for a large `n`, all.
    pub(super) fn dividing(self, n: u64) -> Self {
        DIVISORS
            .get(n as usize)
            .map_or(self, |divisors| Self(self.0 & divisors))
    }

    /// Keeps at least those that do not.
    pub(super) fn not_dividing(self, n: u64) -> Self {
        DIVISORS
            .get(n as usize)
            .map_or(self, |divisors| Self(self.0 & !divisors))
    }
}

impl Iterator for Moduli {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let least = self.0.trailing_zeros();
        self.0 &= self.0.checked_sub(1)?;
        Some(least)
    }
}

/// Pairs of rows with different targets, which a hash must keep apart.
pub(super) struct Conflicts(Vec<(u16, u16)>);

impl Conflicts {
    pub(super) fn new(problem: &Problem) -> Self {
        let (rows, mut rng) = (problem.targets.len(), fastrand::Rng::with_seed(1));
        let mut order: Vec<_> = (0..rows).collect();
        rng.shuffle(&mut order);
        // By distance in a shuffled order, so that the first few pairs take in every row.
        let pairs = (1..rows).flat_map(|gap| order.iter().zip(&order[gap..]));
        let pairs = pairs.filter(|&(&a, &b)| problem.targets[a] != problem.targets[b]);
        Self(
            pairs
                .take(MAX_CONFLICTS)
                .map(|(&a, &b)| (a as u16, b as u16))
                .collect(),
        )
    }

    /// Narrows `moduli` to those under which the pairs may all stay apart.
    pub(super) fn separating(&self, mut moduli: Moduli, value: impl Fn(usize) -> i64) -> Moduli {
        for pairs in self.0.chunks(8) {
            if moduli.is_empty() {
                break;
            }
            for &(a, b) in pairs {
                moduli = moduli.not_dividing(value(a.into()).abs_diff(value(b.into())));
            }
        }
        moduli
    }
}

/// Remainders by one divisor, by multiplication: Lemire, Kaser and Kurz's method.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    divisor: u32,
    inverse: u64,
}

impl Divisor {
    pub(super) fn new(divisor: u32) -> Self {
        Self {
            divisor,
            inverse: (u64::MAX / u64::from(divisor)).wrapping_add(1),
        }
    }

    pub(super) fn remainder(self, n: u32) -> u32 {
        ((u128::from(self.inverse.wrapping_mul(n.into())) * u128::from(self.divisor)) >> 64) as u32
    }
}
