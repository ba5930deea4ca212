//! A last step with a literal, which changes the targets that a family aims at.

use crate::search::expr::{Expr, Op, Precedence, literal_length};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Offset {
    /// `e+c`, `e-c`, or for 0, `e` itself.
    Add(i128),
    /// `c-e`
    From(i128),
    /// `e^c`
    Xor(i128),
    /// `e*c`
    Times(i128),
}

/// How far from the targets' ends a literal is worth trying.
const REACH: i128 = 24;

impl Offset {
    pub(super) const NONE: Self = Self::Add(0);

    /// The offsets that leave no target negative, each with the targets that it leaves.
    pub(super) fn all(targets: &[i128]) -> Vec<(Self, Vec<u64>)> {
        let (min, max) = extremes(targets);
        let near =
            |from: i128, step: i128| (0..=REACH).filter_map(move |n| from.checked_add(n * step));
        let adds = near(min, -1)
            .chain([9, 99, -9])
            .filter(|&c| c != 0)
            .map(Self::Add);
        let factor = targets
            .iter()
            .fold(0, |g, &t| super::gcd(g, t.try_into().unwrap_or(1)));
        let mut offsets = vec![Self::NONE];
        offsets.extend(adds.chain(near(max, 1).map(Self::From)));
        offsets.extend(
            (1..100)
                .map(Self::Xor)
                .chain((factor > 1).then_some(Self::Times(factor.into()))),
        );
        let undone = |offset: Self| {
            let inner = |&target: &i128| {
                u64::try_from(offset.undo(target)?)
                    .ok()
                    .filter(|&n| n < 1 << 62)
            };
            Some((offset, targets.iter().map(inner).collect::<Option<_>>()?))
        };
        offsets.into_iter().filter_map(undone).collect()
    }

    /// What `e` must be for the whole to be `target`.
    pub(super) fn undo(self, target: i128) -> Option<i128> {
        match self {
            Self::Add(c) => target.checked_sub(c),
            Self::From(c) => c.checked_sub(target),
            Self::Xor(c) => Some(target ^ c),
            Self::Times(c) => Some(target / c),
        }
    }

    /// The bytes that it adds to an expression of this precedence.
    pub(super) fn bytes(self, inner: Precedence) -> usize {
        match self {
            Self::Add(0) => 0,
            Self::Add(c) => {
                1 + literal_length(c.saturating_abs()) + inner.parentheses_before(Op::Add)
            }
            Self::From(c) => 1 + literal_length(c) + inner.parentheses_after(Op::Sub),
            Self::Xor(c) => 1 + literal_length(c) + inner.parentheses_before(Op::Xor),
            Self::Times(c) => 1 + literal_length(c) + inner.parentheses_before(Op::Mul),
        }
    }

    pub(super) fn apply(self, inner: Expr) -> Expr {
        match self {
            Self::Add(0) => inner,
            Self::Add(c @ 1..) => inner.with(Op::Add, c),
            Self::Add(c) => inner.with(Op::Sub, c.saturating_neg()),
            Self::From(c) => Expr::number(c).binary(Op::Sub, inner),
            Self::Xor(c) => inner.with(Op::Xor, c),
            Self::Times(c) => inner.with(Op::Mul, c),
        }
    }
}

/// The least and the greatest of some values; there is at least one.
pub(super) fn extremes<T: Ord + Copy>(values: &[T]) -> (T, T) {
    values
        .iter()
        .fold((values[0], values[0]), |(min, max), &n| {
            (min.min(n), max.max(n))
        })
}
