//! One operator between a known operand and a hole, and its value on sixteen numbers at once.

use crate::expr::{Op, Side};

/// As many 32-bit values as the widest vector holds.
pub(super) const LANES: usize = 16;
pub(super) type RowLanes = [i32; LANES];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct OuterStep {
    pub(super) op: Op,
    /// The side of `op` that is still to be found.
    pub(super) hole: Side,
}

impl OuterStep {
    /// An operator that commutes is listed once.
    pub(super) const ALL: [Self; 15] = {
        const fn step(op: Op, hole: Side) -> OuterStep {
            OuterStep { op, hole }
        }
        use {Op::*, Side::*};
        [
            step(Mul, Left),
            step(Div, Left),
            step(Div, Right),
            step(Rem, Left),
            step(Rem, Right),
            step(Add, Left),
            step(Sub, Left),
            step(Sub, Right),
            step(Shl, Left),
            step(Shl, Right),
            step(Shr, Left),
            step(Shr, Right),
            step(And, Left),
            step(Xor, Left),
            step(Or, Left),
        ]
    };

    /// A lane in which Rust would panic gets some value, as every answer is checked again.
    #[inline(always)]
    pub(super) fn apply(self, hole: &RowLanes, operand: &RowLanes) -> RowLanes {
        let (a, b) = match self.hole {
            Side::Left => (hole, operand),
            Side::Right => (operand, hole),
        };
        match self.op {
            Op::Mul => each_lane(a, b, i32::wrapping_mul),
            Op::Div => each_lane(a, b, quotient),
            Op::Rem => each_lane(a, b, |a, b| a.wrapping_sub(quotient(a, b).wrapping_mul(b))),
            Op::Add => each_lane(a, b, i32::wrapping_add),
            Op::Sub => each_lane(a, b, i32::wrapping_sub),
            Op::Shl => each_lane(a, b, |a, b| a.wrapping_shl(b as u32)),
            Op::Shr => each_lane(a, b, |a, b| a.wrapping_shr(b as u32)),
            Op::And => each_lane(a, b, |a, b| a & b),
            Op::Xor => each_lane(a, b, |a, b| a ^ b),
            Op::Or => each_lane(a, b, |a, b| a | b),
        }
    }
}

#[inline(always)]
fn each_lane(a: &RowLanes, b: &RowLanes, f: impl Fn(i32, i32) -> i32) -> RowLanes {
    let mut out = [0; LANES];
    for lane in 0..LANES {
        out[lane] = f(a[lane], b[lane]);
    }
    out
}

/// One bit for each lane that passes `test`.
#[inline(always)]
pub(super) fn lanes_where(test: impl Fn(usize) -> bool) -> u16 {
    let mut bytes = [0i8; LANES];
    for (lane, byte) in bytes.iter_mut().enumerate() {
        *byte = -i8::from(test(lane));
    }
    // Shifting the bits together keeps the compiler from running the tests as one vector.
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has these instructions, and `bytes` is as long as the load.
    unsafe {
        use std::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};
        _mm_movemask_epi8(_mm_loadu_si128(bytes.as_ptr().cast())) as u16
    }
    #[cfg(not(target_arch = "x86_64"))]
    (0..LANES).fold(0, |bits, lane| bits | bytes[lane] as u16 & 1 << lane)
}

/// No processor divides vectors of integers, but a quotient of two `i32`s is exact in `f64`.
#[inline(always)]
fn quotient(a: i32, b: i32) -> i32 {
    clamp(f64::from(a) / f64::from(b))
}

/// Rounds towards zero, and to the nearest `i32`. Unlike `as`, this compiles to vector instructions.
#[inline(always)]
pub(super) fn clamp(x: f64) -> i32 {
    const MIN: f64 = i32::MIN as f64;
    const MAX: f64 = i32::MAX as f64;
    let x = if x > MIN { x } else { MIN };
    let x = if x < MAX { x } else { MAX };
    // SAFETY: it is now within `i32`, and NaN has become `MIN`.
    unsafe { x.to_int_unchecked() }
}

/// Within 0.09 of the logarithm of a positive number, read from its bits.
#[inline(always)]
pub(super) fn log2(x: f32) -> f32 {
    x.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

/// The inverse of [`log2`], for a power between -126 and 127.
#[inline(always)]
pub(super) const fn exp2(power: f32) -> f32 {
    f32::from_bits(((power + 127.0) * (1 << 23) as f32) as i32 as u32)
}

/// Adds the lanes up as integers, since a sum of floats may not be reordered into vectors.
#[inline(always)]
pub(super) fn sum_lanes(term: impl Fn(usize) -> f32) -> f32 {
    // Adding this leaves a small number's sixty-fourths in the low bits.
    const SHIFT: f32 = (3 << 16) as f32;
    let mut sum = 0i32;
    for lane in 0..LANES {
        sum = sum.wrapping_add((term(lane) + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32);
    }
    sum as f32 / 64.0
}
