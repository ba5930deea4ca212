//! A partial answer with one hole in it, and which operands may be taken off that hole.

use super::catalogue::{Catalogue, Entry, EntryId, Rarity};
use super::goal::HoleGoal;
use super::step::OuterStep;
use crate::expr::{Op, Precedence, Side};

/// One level of a partial answer. The outermost has no `taken`.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) goal: HoleGoal,
    pub(super) taken: Option<Move>,
    /// The bytes of all that is around the hole.
    pub(super) used: usize,
    /// Every filling up to this rarity has been tried, as part of a filling for an outer hole.
    pub(super) tried_to: Rarity,
}

/// The operator around a hole, and its other operand.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) step: OuterStep,
    pub(super) operand: EntryId,
}

/// What follows for every operand that one step takes off one hole.
pub(super) struct StepRules {
    step: OuterStep,
    /// Earlier operands would only repeat another order of the same terms.
    pub(super) first_operand: EntryId,
    takes_constants: bool,
    /// The bytes around the new hole, without the operand.
    used: usize,
}

impl Frame {
    pub(super) fn outermost(goal: HoleGoal) -> Self {
        Self {
            goal,
            taken: None,
            used: 0,
            tried_to: 0,
        }
    }

    /// `None` if the step would only repeat another order of the same terms.
    #[inline(always)]
    pub(super) fn rules(&self, step: OuterStep, catalogue: &Catalogue) -> Option<StepRules> {
        let precedence = step.op.precedence();
        let mut rules = StepRules {
            step,
            first_operand: 0,
            takes_constants: true,
            used: self.used + step.op.symbol().len(),
        };
        let Some(outer) = self.taken else {
            return Some(rules);
        };
        let side = outer.step.side_beside(catalogue.entry(outer.operand));
        rules.used += side.parentheses(outer.step.op, precedence);
        // The terms of `a+b-c` or `a^b^c` can come in any order, so they are taken in the
        // catalogue's. Only the last to be taken may be subtracted from.
        if step.has_any_order() && outer.step.op.precedence() == precedence {
            if outer.step.hole == Side::Right {
                return None;
            }
            rules.takes_constants = !catalogue.entry(outer.operand).is_constant;
            if (step.op, step.hole) != (Op::Sub, Side::Right) {
                rules.first_operand = outer.operand;
            }
        }
        Some(rules)
    }
}

impl StepRules {
    /// Terms that can come in any order are taken one at a time, and only one is a constant.
    #[inline(always)]
    pub(super) fn allows(&self, operand: Entry) -> bool {
        (self.takes_constants | !operand.is_constant)
            & !(self.step.has_any_order() & (operand.precedence == self.step.op.precedence()))
    }

    /// The bytes around the new hole.
    #[inline(always)]
    pub(super) fn used_with(&self, operand: Entry) -> usize {
        let parentheses = match self.step.side_beside(operand) {
            Side::Left => operand.precedence.parentheses_after(self.step.op),
            Side::Right => operand.precedence.parentheses_before(self.step.op),
        };
        self.used + usize::from(operand.bytes) + parentheses
    }
}

impl OuterStep {
    #[inline(always)]
    fn has_any_order(self) -> bool {
        !matches!(
            self.op.precedence(),
            Precedence::Product | Precedence::Shift
        )
    }

    /// Where the hole is written. A factor such as `x%7` needs no parentheses on its left.
    #[inline(always)]
    pub(super) fn side_beside(self, operand: Entry) -> Side {
        match (self.op, operand.precedence) {
            (Op::Mul, Precedence::Product) => Side::Right,
            _ => self.hole,
        }
    }
}
