//! How much of a goal a move explains.
//!
//! Outputs that look random may, after `^x`, be small or repeat themselves. That seldom happens by
//! chance, so `^x` is then probably the answer's last step. Everything here is a rough number of bits,
//! summed over the lanes. The weights were fitted to tables made from random expressions.

use super::goal::HoleGoal;
use super::step::{LANES, OuterStep, RowLanes, log2, sum_lanes};
use crate::expr::{Op, Side};

/// What the three signs of disorder count for.
const SIZE_WEIGHT: f32 = 0.4;
const GAP_WEIGHT: f32 = 0.6;
const VARYING_BIT_WEIGHT: f32 = 0.33;
/// Higher bits vary mostly with the sign.
const LOW_BITS: i32 = 0x3ff;
/// How many bits smaller than its operand a remainder tends to be: for `h%n`, and for `n%h`.
const BELOW_DIVISOR: f32 = 2.5;
const BELOW_DIVIDEND: f32 = 0.8;
/// A goal that is not exact may have lost much of what the outputs say, so it counts for less.
const INEXACT_WEIGHT: f32 = 0.3;

/// A goal, measured for comparison with those that moves make of it.
pub(super) enum Baseline {
    Exact { size: f32, disorder: f32 },
    Inexact { information: f32 },
}

impl Baseline {
    #[inline(always)]
    pub(super) fn of(goal: &HoleGoal) -> Self {
        match goal.is_exact() {
            true => Self::Exact {
                size: size(&goal.min),
                disorder: disorder(&goal.min),
            },
            false => Self::Inexact {
                information: information(goal),
            },
        }
    }

    /// How many fewer bits of luck it takes to meet `inner` than `outer`, which this measures.
    #[inline(always)]
    pub(super) fn explained(
        &self,
        outer: &HoleGoal,
        step: OuterStep,
        operand: &RowLanes,
        inner: &HoleGoal,
    ) -> f32 {
        match *self {
            Self::Exact {
                size: outer_size,
                disorder: outer_disorder,
            } => match (step.op, step.hole) {
                // A goal cannot hold what a remainder says, so that is judged by the operand.
                (Op::Rem, Side::Left) => outer_size - size(operand) + BELOW_DIVISOR * LANES as f32,
                (Op::Rem, Side::Right) => {
                    let bits = |lane: usize| match operand[lane] == outer.min[lane] {
                        true => 0.0,
                        false => size_in_bits(operand[lane]) - BELOW_DIVIDEND,
                    };
                    outer_size - sum_lanes(bits)
                }
                _ if inner.is_exact() => outer_disorder - disorder(&inner.min),
                _ => outer_size - information(inner),
            },
            Self::Inexact {
                information: before,
            } => match step.op {
                Op::And | Op::Or => INEXACT_WEIGHT * (before - information(inner)),
                // The other steps blur such a goal, which would pass for explaining it.
                _ => 0.0,
            },
        }
    }
}

#[inline(always)]
fn information(goal: &HoleGoal) -> f32 {
    sum_lanes(
        #[inline(always)]
        |lane| goal.row(lane).information(),
    )
}

/// Values are orderly if they are small, lie close to one another, or differ in few bits.
#[inline(always)]
fn disorder(values: &RowLanes) -> f32 {
    let (mut gaps, mut varying) = ([i32::MAX as u32; LANES], 0);
    for lane in 0..LANES {
        varying |= values[lane] ^ values[0];
    }
    let twice = [*values; 2];
    for rotation in 1..LANES {
        let rotated = &twice.as_flattened()[rotation..][..LANES];
        for lane in 0..LANES {
            gaps[lane] = gaps[lane].min(values[lane].wrapping_sub(rotated[lane]).unsigned_abs());
        }
    }
    SIZE_WEIGHT * size(values)
        + GAP_WEIGHT * sum_lanes(|lane| log2(gaps[lane] as i32 as f32 + 0.5))
        + VARYING_BIT_WEIGHT * (LANES as u32 * (varying & LOW_BITS).count_ones()) as f32
}

#[inline(always)]
fn size(values: &RowLanes) -> f32 {
    sum_lanes(|lane| size_in_bits(values[lane]))
}

#[inline(always)]
fn size_in_bits(n: i32) -> f32 {
    log2((n as f32).abs() + 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const XS: RowLanes = [
        3, 11, 17, 22, 30, 41, 47, 58, 63, 70, 81, 86, 95, 104, 109, 118,
    ];

    #[rstest::rstest]
    #[case(Op::Xor, |x| x % 5)]
    #[case(Op::Add, |x| (x * x) & 96)]
    #[case(Op::Rem, |x| x * 77 % 1009)]
    fn the_true_operand_explains_more_than_others(#[case] op: Op, #[case] hole: fn(i32) -> i32) {
        let step = OuterStep {
            op,
            hole: Side::Left,
        };
        let outputs = step.apply(&XS.map(hole), &XS);
        let outer = HoleGoal::between(outputs, outputs);
        let explained = |operand: RowLanes| {
            let inner = outer.undo(step, &operand).unwrap();
            Baseline::of(&outer).explained(&outer, step, &operand, &inner)
        };
        for other in [[127; LANES], XS.map(|x| 3 * x), XS.map(|x| x * x + 1)] {
            assert!(explained(XS) > explained(other) + 8.0, "{other:?}");
        }
    }
}
