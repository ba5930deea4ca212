//! Of the many ways to write one expression, picks the one that is listed.

use golf_source::operator::Precedence;

use super::forms::{Form, FormNode, Forms};
use super::portable::machine::Operation::{self, *};

impl Forms {
    /// Whether an operation with one operand can be part of a shortest filling, on this one.
    pub(super) fn is_useful_on(&self, operation: Operation, inner: &Form) -> bool {
        match (operation, inner.node) {
            (Cast | CountOnes, _) => !inner.is_constant && inner.operation() != Some(Cast),
            // `-!a` and `!-a` add and subtract one, and bind tightly.
            (_, FormNode::Unary(prefix @ (Neg | Not), innermost)) => {
                prefix != operation
                    && !inner.is_constant
                    && self.get(innermost).precedence != Precedence::Prefix
            }
            // Every comparison has an opposite that is no longer.
            _ => inner.precedence != Precedence::Compare,
        }
    }

    /// Whether this is the one spelling that is kept of its operands' orders and groupings.
    pub(super) fn is_normal(&self, operation: Operation, a: u32, b: u32) -> bool {
        let (left, right) = (self.get(a), self.get(b));
        let precedence = operation.spelling().1;
        if left.is_constant && right.is_constant {
            // Only `1>0` is shorter than its value.
            return operation == Greater && left.bytes + right.bytes == 2;
        }
        let is_in_order = || match left.node {
            FormNode::Binary(inner, _, last) if inner == operation => last <= b,
            // `a/b*c` and `a+b-c` cannot turn round. `a-b+c` is `a+c-b`, which no unsigned type minds.
            _ if left.precedence == precedence => operation != Add,
            _ => a <= b || operation == Sub,
        };
        match operation {
            Shl | Shr => !right.is_constant || right.ty == left.ty && right.operation().is_none(),
            Pow => !left.is_constant,
            Min | Max => !left.is_constant && (right.is_constant || b <= a),
            AtLeast => !left.is_constant && !right.is_constant,
            Equal | Unequal => a <= b,
            Both | Either => right.precedence != precedence,
            Add | Sub
                if right.operation() == Some(Neg)
                    || operation == Add && left.operation() == Some(Neg) =>
            {
                false
            }
            Add | Sub | Mul | And | Xor | Or => {
                let can_regroup = right.precedence == precedence
                    && (operation != Mul
                        || left.precedence != precedence
                        || right.operation() == Some(Mul));
                let repeats_a_constant =
                    right.is_constant && self.has_constant_operand(left, operation);
                !can_regroup && !repeats_a_constant && is_in_order()
            }
            _ => true,
        }
    }

    /// Whether a constant that `operation` put after this form could merge with one in it.
    fn has_constant_operand(&self, form: &Form, operation: Operation) -> bool {
        match form.node {
            FormNode::Binary(inner, a, b)
                if inner == operation || [inner, operation] == [Add, Sub] =>
            {
                self.get(b).is_constant || self.has_constant_operand(self.get(a), operation)
            }
            _ => form.is_constant,
        }
    }
}
