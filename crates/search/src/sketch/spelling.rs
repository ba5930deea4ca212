//! How each operation is written.

use golf_source::operator::{Op, Precedence};

use super::forms::Form;
use super::portable::machine::Operation::{self, *};

impl Operation {
    /// The binary operators come in the order of [`Op::ALL`].
    pub fn of(op: Op) -> Self {
        Self::ALL[Mul as usize + op as usize]
    }

    /// A method has a name in place of a symbol, and the precedence of an atom.
    pub(super) fn spelling(self) -> (&'static str, Precedence) {
        match self {
            Neg => ("-", Precedence::Prefix),
            Not => ("!", Precedence::Prefix),
            Cast => ("as ", Precedence::Cast),
            Greater => (">", Precedence::Compare),
            AtLeast => (">=", Precedence::Compare),
            Equal => ("==", Precedence::Compare),
            Unequal => ("!=", Precedence::Compare),
            Both => ("&&", Precedence::And),
            Either => ("||", Precedence::Or),
            CountOnes => (".count_ones(", Precedence::Atom),
            Min => (".min(", Precedence::Atom),
            Max => (".max(", Precedence::Atom),
            Pow => (".pow(", Precedence::Atom),
            Term | ChosenTerm | ChosenLiteral => ("", Precedence::Atom),
            Mul | Div | Rem | Add | Sub | Shl | Shr | And | Xor | Or => {
                let op = Op::ALL[self as usize - Mul as usize];
                (op.symbol(), op.precedence())
            }
        }
    }

    /// Whether each operand needs parentheses. One that is alone is the first.
    pub(super) fn parentheses(self, first: &Form, second: Option<&Form>) -> [bool; 2] {
        let precedence = self.spelling().1;
        [
            // After a type, `<<` would open generic arguments.
            first.precedence < precedence || self == Shl && first.ends_in_type,
            second.is_some_and(|second| second.precedence <= precedence)
                && precedence != Precedence::Atom,
        ]
    }
}
