//! Rust's operators on a whole block at once. The loops have no branches, so that
//! the compiler turns them into whichever vector instructions the processor has.

use multiversion::multiversion;

use super::block::{Block, WIDTH};
use crate::search::expr::{Op, Unary};
use crate::source::integer::Integer;

/// An integer type, as far as 32 bits can follow it. For a wider type, a value that
/// leaves 32 bits counts as a failure.
#[derive(Clone, Copy)]
pub(super) struct Arithmetic {
    min: i32,
    /// `max - min`, which is all ones.
    span: u32,
    bits: u32,
    /// Whether the type is wider.
    narrowed: bool,
    checked: bool,
}

/// A result, and whether it is a failure.
type Lane = (i32, bool);

impl Arithmetic {
    pub(super) fn new(ty: Integer, wrapping: bool) -> Self {
        let (min, max) = (
            ty.min.max(i32::MIN.into()) as i32,
            ty.max.min(i32::MAX as u128) as i32,
        );
        let narrowed = ty.max > max as u128;
        Self {
            min,
            span: max.abs_diff(min),
            bits: ty.bits,
            narrowed,
            checked: narrowed || !wrapping,
        }
    }

    #[inline(always)]
    fn wrap(self, n: i32) -> i32 {
        (n.wrapping_sub(self.min) & self.span as i32).wrapping_add(self.min)
    }

    /// Takes the result in 32 bits, and whether it overflowed even those.
    #[inline(always)]
    fn overflowing(self, n: i32, overflowed: bool) -> Lane {
        let wrapped = self.wrap(n);
        (wrapped, self.checked & (overflowed | (wrapped != n)))
    }

    #[inline(always)]
    fn add(self, a: i32, b: i32) -> Lane {
        let sum = a.wrapping_add(b);
        self.overflowing(sum, (a ^ sum) & (b ^ sum) < 0)
    }

    #[inline(always)]
    fn sub(self, a: i32, b: i32) -> Lane {
        let difference = a.wrapping_sub(b);
        self.overflowing(difference, (a ^ b) & (a ^ difference) < 0)
    }

    #[inline(always)]
    fn mul(self, a: i32, b: i32) -> Lane {
        let product = i64::from(a) * i64::from(b);
        self.overflowing(product as i32, i64::from(product as i32) != product)
    }

    /// No processor divides vectors of integers, but a quotient of two `i32`s is exact in `f64`.
    #[inline(always)]
    fn div(self, a: i32, b: i32) -> Lane {
        let failed = (b == 0) | (((a == self.min) | (a == i32::MIN)) & (b == -1));
        let quotient = f64::from(a) / f64::from(if failed { 1 } else { b });
        // SAFETY: this is neither `a / 0` nor `i32::MIN / -1`, so it is finite and within `i32`.
        (unsafe { quotient.to_int_unchecked() }, failed)
    }

    #[inline(always)]
    fn rem(self, a: i32, b: i32) -> Lane {
        let (quotient, failed) = self.div(a, b);
        (a.wrapping_sub(quotient.wrapping_mul(b)), failed)
    }

    #[inline(always)]
    fn shl(self, a: i32, b: i32) -> Lane {
        let count = b as u32 & (self.bits - 1);
        let shifted = self.wrap(a.wrapping_shl(count));
        let lost = (count >= 32) | (shifted.wrapping_shr(count) != a);
        (
            shifted,
            (self.checked & (b as u32 >= self.bits)) | (self.narrowed & lost),
        )
    }

    #[inline(always)]
    fn shr(self, a: i32, b: i32) -> Lane {
        let count = b as u32 & (self.bits - 1);
        (a >> count.min(31), self.checked & (b as u32 >= self.bits))
    }

    #[inline(always)]
    fn unary(self, op: Unary, a: i32) -> Lane {
        let unsigned = self.min == 0;
        match op {
            Unary::Neg => (self.sub(0, a).0, unsigned | self.sub(0, a).1),
            Unary::Not => (self.wrap(!a), unsigned & self.narrowed),
        }
    }

    pub(super) fn apply_unary(self, op: Unary, operand: &Block, out: &mut Block) {
        sweep(operand, out, |_| 0, |_, a| self.unary(op, a));
    }

    /// Combines one expression, whose value on each row is `fixed`, with each one in `swept`.
    pub(super) fn apply(
        self,
        op: Op,
        fixed: impl Fn(usize) -> i32,
        swept: &Block,
        fixed_on_left: bool,
        out: &mut Block,
    ) {
        macro_rules! sweep_with {
            ($f:expr) => {
                match fixed_on_left {
                    true => sweep(swept, out, fixed, |a, b| $f(self, a, b)),
                    false => sweep(swept, out, fixed, |b, a| $f(self, a, b)),
                }
            };
        }
        match op {
            Op::Mul => sweep_with!(Self::mul),
            Op::Div => sweep_with!(Self::div),
            Op::Rem => sweep_with!(Self::rem),
            Op::Add => sweep_with!(Self::add),
            Op::Sub => sweep_with!(Self::sub),
            Op::Shl => sweep_with!(Self::shl),
            Op::Shr => sweep_with!(Self::shr),
            Op::And => sweep(swept, out, fixed, |a, b| (a & b, false)),
            Op::Xor => sweep(swept, out, fixed, |a, b| (a ^ b, false)),
            Op::Or => sweep(swept, out, fixed, |a, b| (a | b, false)),
        }
    }
}

/// Leaves `out` unfinished if every expression fails.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn sweep<V: Fn(usize) -> i32, F: Fn(i32, i32) -> Lane>(
    swept: &Block,
    out: &mut Block,
    fixed: V,
    lane: F,
) {
    let length = swept.len().next_multiple_of(32).min(WIDTH);
    let mut failed = [0u32; WIDTH];
    failed[swept.len()..].fill(1);
    for (row, (from, to)) in swept.values.iter().zip(&mut out.values).enumerate() {
        let (fixed, mut all_failed) = (fixed(row), 1);
        for slot in 0..length {
            let (value, failure) = lane(fixed, from[slot]);
            to[slot] = value;
            failed[slot] |= u32::from(failure);
            all_failed &= failed[slot];
        }
        if all_failed == 1 {
            break;
        }
    }
    for (to, failed) in out.failed.iter_mut().zip(&failed) {
        *to = *failed as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::bank::block::{Node, Shape};
    use crate::search::expr::{Expr, Precedence, Scope, Variable};

    const EDGES: [i128; 19] = [
        i32::MIN as i128,
        -46341,
        -129,
        -128,
        -7,
        -1,
        0,
        1,
        2,
        7,
        8,
        31,
        32,
        63,
        127,
        255,
        46341,
        65535,
        i32::MAX as i128,
    ];

    /// For a wider type the kernel may give up, but only where bits lie beyond 32.
    #[test]
    fn it_agrees_with_the_evaluator() {
        let shape = Shape {
            level: 1,
            bytes: 1,
            precedence: Precedence::Prefix,
            groups: 0,
            constant: false,
        };
        for (&ty, wrapping) in Integer::ALL.iter().flat_map(|ty| [(ty, false), (ty, true)]) {
            let arithmetic = Arithmetic::new(ty, wrapping);
            let variables = vec![
                Variable {
                    text: "x".into(),
                    ty
                };
                2
            ];
            let scope = Scope {
                variables,
                wrapping,
                printable: false,
            };
            let values: Vec<_> = EDGES.into_iter().filter(|&n| ty.holds(n)).collect();
            let (mut swept, mut out) = (Block::new(shape, 1), Block::new(shape, 1));
            values
                .iter()
                .for_each(|&n| swept.push(Node::Leaf(0), [n as i32].into_iter()));
            let check = |out: &Block, expr: Expr, a| {
                for (slot, &b) in values.iter().enumerate() {
                    let found = (out.failed[slot] == 0).then(|| out.value(0, slot).into());
                    let expected = expr.eval(ty, &[a, b], &scope);
                    let excused = arithmetic.narrowed
                        && found.is_none()
                        && (expected.is_some_and(|n| i32::try_from(n).is_err())
                            || wrapping
                            || b >= 32
                            || matches!(expr, Expr::Binary(Op::Shl, ..))
                            || a == i32::MIN.into());
                    assert!(
                        found == expected || excused,
                        "{expr:?} on {a}, {b} as {ty}: {found:?}"
                    );
                }
            };
            for (op, &a) in Op::ALL
                .into_iter()
                .flat_map(|op| values.iter().map(move |a| (op, a)))
            {
                arithmetic.apply(op, |_| a as i32, &swept, true, &mut out);
                check(&out, Expr::Variable(0).binary(op, Expr::Variable(1)), a);
            }
            for op in [Unary::Neg, Unary::Not] {
                arithmetic.apply_unary(op, &swept, &mut out);
                check(&out, Expr::Variable(1).unary(op), 0);
            }
        }
    }
}
