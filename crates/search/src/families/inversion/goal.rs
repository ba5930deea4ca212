//! What a hole's value may be on each of sixteen rows.

use super::allowed::Allowed;
use super::step::{LANES, OuterStep, RowLanes, lanes_where};
use crate::expr::{Op, Side};

/// An [`Allowed`] for each row, stored by field.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct HoleGoal {
    pub(super) min: RowLanes,
    pub(super) max: RowLanes,
    known: RowLanes,
    bits: RowLanes,
}

impl HoleGoal {
    pub(super) fn between(min: RowLanes, max: RowLanes) -> Self {
        let (known, bits) = ([0; LANES], [0; LANES]);
        let loose = Self {
            min,
            max,
            known,
            bits,
        };
        loose.map(&known, |allowed, _| allowed).unwrap_or(loose)
    }

    #[inline(always)]
    pub(super) fn row(&self, lane: usize) -> Allowed {
        Allowed {
            min: self.min[lane],
            max: self.max[lane],
            known: self.known[lane],
            bits: self.bits[lane],
        }
    }

    /// Whether each row allows one value.
    #[inline(always)]
    pub(super) fn is_exact(&self) -> bool {
        lanes_where(|lane| self.min[lane] != self.max[lane]) == 0
    }

    #[inline(always)]
    pub(super) fn is_met_by(&self, values: &RowLanes) -> bool {
        lanes_where(|lane| !self.row(lane).contains(values[lane])) == 0
    }

    /// What the hole must be for `step` to meet this goal. `None` if on some row it cannot.
    #[inline(always)]
    pub(super) fn undo(&self, step: OuterStep, operand: &RowLanes) -> Option<Self> {
        match (step.op, step.hole) {
            (Op::Add, _) => self.map(operand, Allowed::undo_add),
            (Op::Mul, _) => self.map(operand, Allowed::undo_mul),
            (Op::And, _) => self.map(operand, Allowed::undo_and),
            (Op::Xor, _) => self.map(operand, Allowed::undo_xor),
            (Op::Or, _) => self.map(operand, Allowed::undo_or),
            (Op::Sub, Side::Left) => self.map(operand, Allowed::undo_sub),
            (Op::Sub, Side::Right) => self.map(operand, Allowed::undo_sub_from),
            (Op::Div, Side::Left) => self.map(operand, Allowed::undo_div),
            (Op::Div, Side::Right) => self.map(operand, Allowed::undo_div_into),
            (Op::Rem, Side::Left) => self.map(operand, Allowed::undo_rem),
            (Op::Rem, Side::Right) => self.map(operand, Allowed::undo_rem_of),
            (Op::Shl, Side::Left) => self.map(operand, Allowed::undo_shl),
            (Op::Shl, Side::Right) => self.map(operand, Allowed::undo_shl_of),
            (Op::Shr, Side::Left) => self.map(operand, Allowed::undo_shr),
            (Op::Shr, Side::Right) => self.map(operand, Allowed::undo_shr_of),
        }
    }

    #[inline(always)]
    fn map(&self, operand: &RowLanes, undo: impl Fn(Allowed, i32) -> Allowed) -> Option<Self> {
        let mut goal = *self;
        // Most steps are impossible, which shows before the tightening.
        goal.update(|lane, allowed| undo(allowed, operand[lane]))?;
        goal.update(|_, allowed| allowed.tightened())?;
        Some(goal)
    }

    /// `None` if a row is left with no value.
    #[inline(always)]
    fn update(&mut self, change: impl Fn(usize, Allowed) -> Allowed) -> Option<()> {
        for lane in 0..LANES {
            let row = change(lane, self.row(lane));
            (self.min[lane], self.max[lane]) = (row.min, row.max);
            (self.known[lane], self.bits[lane]) = (row.known, row.bits);
        }
        (lanes_where(|lane| self.min[lane] > self.max[lane]) == 0).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use golf_source::integer::Integer;

    use super::*;

    /// Rust's own result, unless it panics or shifts bits out.
    fn checked(step: OuterStep, hole: i32, operand: i32) -> Option<i32> {
        let (a, b) = match step.hole {
            Side::Left => (hole, operand),
            Side::Right => (operand, hole),
        };
        let result = step.op.apply(a.into(), b.into(), Integer::I32, false)? as i32;
        (step.op != Op::Shl || result >> b == a).then_some(result)
    }

    fn random_value(rng: &mut fastrand::Rng) -> i32 {
        rng.i32(..) >> rng.choice([0, 16, 24, 26, 28, 29, 30]).unwrap()
    }

    #[test]
    fn undoing_a_chain_of_steps_never_loses_the_true_value() {
        let (mut rng, steps) = (fastrand::Rng::with_seed(1), OuterStep::ALL);
        for _ in 0..30_000 {
            let (mut value, mut chain) = (random_value(&mut rng), Vec::new());
            while chain.len() < 3 {
                let (step, operand) = (*rng.choice(&steps).unwrap(), random_value(&mut rng));
                if let Some(result) = checked(step, value, operand) {
                    assert_eq!(step.apply(&[value; LANES], &[operand; LANES])[0], result);
                    chain.push((step, operand, value));
                    value = result;
                }
            }
            let mut goal = HoleGoal::between([value; LANES], [value; LANES]);
            for &(step, operand, hole) in chain.iter().rev() {
                let undone = goal.undo(step, &[operand; LANES]);
                goal = undone
                    .filter(|goal| goal.is_met_by(&[hole; LANES]))
                    .unwrap_or_else(|| panic!("{chain:?}"));
            }
        }
    }

    #[test]
    fn one_step_from_an_exact_goal_leaves_only_values_that_work() {
        for step in OuterStep::ALL.into_iter().filter(|step| step.op != Op::Rem) {
            for (target, operand) in [(5, 3), (-12, 4), (12, -3), (6, 100), (24, 3), (-2, -9)] {
                let goal = HoleGoal::between([target; LANES], [target; LANES])
                    .undo(step, &[operand; LANES]);
                for hole in -1300..1300 {
                    let is_allowed = goal.is_some_and(|goal| goal.is_met_by(&[hole; LANES]));
                    let works = checked(step, hole, operand) == Some(target);
                    assert_eq!(is_allowed, works, "{step:?} {hole} {operand} {target}");
                }
            }
        }
    }
}
