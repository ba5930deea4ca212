//! Rust's operators on a whole block at once. The loops have no branches, so that
//! the compiler turns them into whichever vector instructions the processor has.

use golf_source::integer::Integer;
use multiversion::multiversion;

use super::block::{Block, WIDTH};
use crate::expr::{Op, Scope, Side, Unary};

/// The arithmetic of one integer type, in 32 bits. For a wider type, a value that leaves 32 bits
/// counts as a failure.
#[derive(Clone, Copy)]
pub(crate) struct Arithmetic {
    min: i32,
    /// `max - min`, which is all ones.
    span: u32,
    bits: u32,
    /// Whether the type holds values that an `i32` does not.
    narrowed: bool,
    checked: bool,
}

/// A result, and whether it is a failure.
type Lane = (i32, bool);

impl Arithmetic {
    pub(crate) fn new(ty: Integer, scope: &Scope) -> Self {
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
            checked: narrowed || !scope.wrapping,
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

    /// `op a` on each row of one expression. `None` if it fails on any.
    #[inline(always)]
    pub(crate) fn unary_by_row<const N: usize>(self, op: Unary, a: &[i32; N]) -> Option<[i32; N]> {
        each_row(a, a, |a, _| self.unary(op, a))
    }

    /// `a op b` on each row of two expressions. `None` if it fails on any.
    #[inline(always)]
    pub(crate) fn binary_by_row<const N: usize>(
        self,
        op: Op,
        a: &[i32; N],
        b: &[i32; N],
    ) -> Option<[i32; N]> {
        match op {
            Op::Mul => each_row(a, b, |a, b| self.mul(a, b)),
            Op::Div => each_row(a, b, |a, b| self.div(a, b)),
            Op::Rem => each_row(a, b, |a, b| self.rem(a, b)),
            Op::Add => each_row(a, b, |a, b| self.add(a, b)),
            Op::Sub => each_row(a, b, |a, b| self.sub(a, b)),
            Op::Shl => each_row(a, b, |a, b| self.shl(a, b)),
            Op::Shr => each_row(a, b, |a, b| self.shr(a, b)),
            Op::And => each_row(a, b, |a, b| (a & b, false)),
            Op::Xor => each_row(a, b, |a, b| (a ^ b, false)),
            Op::Or => each_row(a, b, |a, b| (a | b, false)),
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
        swept_side: Side,
        out: &mut Block,
    ) {
        macro_rules! sweep_with {
            ($f:expr) => {
                match swept_side {
                    Side::Right => sweep(swept, out, fixed, |a, b| $f(self, a, b)),
                    Side::Left => sweep(swept, out, fixed, |b, a| $f(self, a, b)),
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

#[inline(always)]
fn each_row<const N: usize>(
    a: &[i32; N],
    b: &[i32; N],
    lane: impl Fn(i32, i32) -> Lane,
) -> Option<[i32; N]> {
    let (mut values, mut failed) = ([0; N], 0);
    for row in 0..N {
        let (value, failure) = lane(a[row], b[row]);
        values[row] = value;
        failed |= u32::from(failure);
    }
    (failed == 0).then_some(values)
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
    use golf_source::quoted::Charset;

    use super::*;
    use crate::bank::block::{BlockKind, Node};
    use crate::expr::{Expr, Precedence, Variable};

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

    /// The kernel's contract, one value at a time: the evaluator's result, if it fits 32 bits.
    fn scalar_model(expr: &Expr, [a, b]: [i128; 2], scope: &Scope) -> Option<i32> {
        let ty = scope.variables[0].ty;
        let is_wide = ty.max > i32::MAX as u128;
        // A wider type never wraps, and fails where a step on the way leaves 32 bits.
        let step_is_too_wide = match expr {
            Expr::Binary(Op::Shl, ..) => !(0..32).contains(&b) || i32::try_from(a << b).is_err(),
            Expr::Binary(Op::Rem, ..) => (a, b) == (i32::MIN.into(), -1),
            _ => false,
        };
        if is_wide && step_is_too_wide {
            return None;
        }
        let scope = Scope {
            wrapping: scope.wrapping && !is_wide,
            ..scope.clone()
        };
        expr.eval(ty, &[a, b], &scope)?.try_into().ok()
    }

    #[rstest::rstest]
    fn it_agrees_with_a_scalar_model(#[values(false, true)] wrapping: bool) {
        let kind = BlockKind {
            level: 1,
            bytes: 1,
            precedence: Precedence::Prefix,
            groups: 0,
            constant: false,
        };
        for &ty in Integer::ALL {
            let x = Variable::new("x", ty);
            let scope = Scope {
                variables: vec![x; 2],
                wrapping,
                charset: Charset::Any,
            };
            let arithmetic = Arithmetic::new(ty, &scope);
            let values = Vec::from_iter(EDGES.into_iter().filter(|&n| ty.holds(n)));
            // Each value is on the first row and on the last, and the slots fill several vectors.
            let columns = Vec::from_iter(values.iter().flat_map(|&n| [[n, n], [n, 1], [1, n]]));
            let (mut swept, mut out) = (Block::new(kind, 2), Block::new(kind, 2));
            for column in &columns {
                swept.push(Node::Leaf(0), column.iter().map(|&n| n as i32));
            }
            let check = |out: &Block, expr: Expr, operands: &dyn Fn(i128) -> [i128; 2]| {
                for (slot, column) in columns.iter().enumerate() {
                    let rows = column.map(operands);
                    let expected = Option::<Vec<_>>::from_iter(
                        rows.map(|row| scalar_model(&expr, row, &scope)),
                    );
                    let found = (out.failed[slot] == 0).then(|| out.values(slot).collect());
                    assert_eq!(found, expected, "{expr:?} on {rows:?} as {ty}");
                }
                assert!(!out.failed[columns.len()..].contains(&0));
            };
            for op in Op::ALL {
                let expr = Expr::Variable(0).binary(op, Expr::Variable(1));
                for &fixed in &values {
                    arithmetic.apply(op, |_| fixed as i32, &swept, Side::Right, &mut out);
                    check(&out, expr.clone(), &|n| [fixed, n]);
                    arithmetic.apply(op, |_| fixed as i32, &swept, Side::Left, &mut out);
                    check(&out, expr.clone(), &|n| [n, fixed]);
                }
            }
            for op in [Unary::Neg, Unary::Not] {
                arithmetic.apply_unary(op, &swept, &mut out);
                check(&out, Expr::Variable(0).unary(op), &|n| [n, 0]);
            }
        }
    }
}
