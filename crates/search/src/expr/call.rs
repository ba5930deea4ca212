//! The methods of integers that an expression may call.

use golf_source::integer::Integer;

use super::{Expr, Op, Precedence, Scope};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Min,
    Max,
    Pow,
    /// The only one with no argument.
    CountOnes,
}

impl Method {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Pow => "pow",
            Self::CountOnes => "count_ones",
        }
    }

    /// `a.method(b)` for an `a` of type `ty`, unless that panics.
    pub(crate) fn apply(self, a: i128, b: i128, ty: Integer, wrapping: bool) -> Option<i128> {
        match self {
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Pow if wrapping => Op::Mul.apply(a.wrapping_pow(b.try_into().ok()?), 1, ty, true),
            Self::Pow => a.checked_pow(b.try_into().ok()?).filter(|&n| ty.holds(n)),
            Self::CountOnes => Some((a << (i128::BITS - ty.bits)).count_ones().into()),
        }
    }

    pub(super) fn print(self, receiver: &Expr, argument: Option<&Expr>, scope: &Scope) -> String {
        let spell = |receiver: &Expr, argument: Option<&Expr>| {
            let argument = argument.map_or(String::new(), |argument| argument.print(scope));
            format!(
                "{}.{}({argument})",
                receiver.print_receiver(scope),
                self.name()
            )
        };
        let plain = spell(receiver, argument);
        match (self, argument) {
            // `50.min(x*3)` saves the parentheses of `(x*3).min(50)`.
            (Self::Min | Self::Max, Some(other)) => {
                std::cmp::min_by_key(plain, spell(other, Some(receiver)), String::len)
            }
            _ => plain,
        }
    }
}

impl Expr {
    /// As it stands before a method. A literal takes its type as a suffix, as in `3i32`.
    fn print_receiver(&self, scope: &Scope) -> String {
        if let Self::Cast(inner, Some(ty)) = self
            && matches!(**inner, Self::Literal(n) if n <= ty.max)
        {
            return format!("{}{ty}", inner.print(scope));
        }
        let text = self.print(scope);
        let has_prefix = text.starts_with(['-', '!', '*']);
        match has_prefix || self.is_block() || self.precedence(scope) < Precedence::Prefix {
            true => format!("({text})"),
            false => text,
        }
    }
}

#[cfg(test)]
#[rstest::rstest]
#[case(Expr::Variable(0).with(Op::Mul, 3).call(Method::Min, Some(Expr::number(50))), "50.min(x*3)", Some(-9))]
#[case(Expr::Variable(0).call(Method::Max, Some(Expr::number(-2))), "x.max(-2)", Some(-2))]
#[case(Expr::Variable(0).call(Method::CountOnes, None), "x.count_ones()", Some(7))]
#[case(Expr::Variable(0).call(Method::Pow, Some(Expr::number(3))), "x.pow(3)", Some(-27))]
#[case(Expr::Variable(0).call(Method::Pow, Some(Expr::number(5))), "x.pow(5)", None)]
#[case(Expr::number(3).call(Method::Pow, Some(Expr::number(2))), "3.pow(2)", None)]
#[case(Expr::Cast(Expr::number(3).into(), Some(Integer::I8)).call(Method::Pow, Some(Expr::number(2))), "3i8.pow(2)", Some(9))]
fn a_call_has_its_spelling_and_its_value(
    #[case] expr: Expr,
    #[case] text: &str,
    #[case] value: Option<i128>,
) {
    let scope = Scope {
        variables: vec![super::Variable::new("x", Integer::I8)],
        wrapping: false,
        charset: Default::default(),
    };
    let ty = expr.own_type(&scope).unwrap_or(Integer::I8);
    assert_eq!(expr.print(&scope), text);
    assert_eq!(expr.eval(ty, &[-3], &scope), value);
}
