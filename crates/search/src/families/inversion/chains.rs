//! Writes a sum, or a chain of `&`, `^` or `|`, without the parentheses that its terms were found in.

use crate::expr::{Expr, Op, Unary};

/// `a-(b-3)` becomes `a-b+3`, and `a^(b^c)` becomes `a^b^c`. It may then overflow where it did not.
pub(super) fn flattened(expr: Expr) -> Expr {
    match expr {
        Expr::Binary(Op::Add | Op::Sub, ..) => {
            let mut sum = Sum::default();
            sum.add(expr, 1);
            sum.into_expr()
        }
        Expr::Binary(op @ (Op::And | Op::Xor | Op::Or), a, b) => match *b {
            Expr::Binary(inner, b, c) if inner == op => flattened(a.binary(op, *b).binary(op, *c)),
            b => flattened(*a).binary(op, flattened(b)),
        },
        Expr::Binary(op, a, b) => flattened(*a).binary(op, flattened(*b)),
        other => other,
    }
}

#[derive(Default)]
struct Sum {
    added: Vec<Expr>,
    subtracted: Vec<Expr>,
    constant: i128,
}

impl Sum {
    fn add(&mut self, expr: Expr, sign: i128) {
        match expr {
            Expr::Binary(op @ (Op::Add | Op::Sub), a, b) => {
                self.add(*a, sign);
                self.add(*b, if op == Op::Add { sign } else { -sign });
            }
            Expr::Unary(Unary::Neg, inner) => self.add(*inner, -sign),
            Expr::Literal(n) => self.constant += sign * n as i128,
            term if sign > 0 => self.added.push(flattened(term)),
            term => self.subtracted.push(flattened(term)),
        }
    }

    /// What is added comes first, so that an unsigned sum never goes below zero on the way.
    fn into_expr(mut self) -> Expr {
        match self.constant {
            0 => {}
            1.. => self.added.push(Expr::number(self.constant)),
            _ => self.subtracted.push(Expr::number(-self.constant)),
        }
        let start = (self.added.into_iter().reduce(|a, b| a.binary(Op::Add, b)))
            .or_else(|| Some(self.subtracted.pop()?.unary(Unary::Neg)))
            .unwrap_or(Expr::Literal(0));
        (self.subtracted.into_iter()).fold(start, |a, b| a.binary(Op::Sub, b))
    }
}

#[cfg(test)]
#[test]
fn chains_lose_their_parentheses_and_join_their_constants() {
    use golf_source::integer::Integer;
    use golf_source::quoted::Charset;

    use crate::expr::{Scope, Variable};

    let scope = Scope {
        variables: vec![Variable::new("x", Integer::I32)],
        wrapping: false,
        charset: Charset::Any,
    };
    let x = || Expr::Variable(0);
    let rem = || x().with(Op::Rem, 7);
    for (expr, text) in [
        (x().binary(Op::Sub, rem().with(Op::Sub, 3)), "x+3-x%7"),
        (
            Expr::number(5).binary(Op::Sub, rem().with(Op::Add, 9)),
            "-4-x%7",
        ),
        (
            Expr::number(0).binary(Op::Sub, x()).with(Op::And, 6),
            "-x&6",
        ),
        (x().binary(Op::Xor, rem().with(Op::Xor, 3)), "x^x%7^3"),
        (x().binary(Op::And, rem().with(Op::Xor, 3)), "x&(x%7^3)"),
    ] {
        assert_eq!(flattened(expr).print(&scope), text);
    }
}
