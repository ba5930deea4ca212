//! Finds the layouts that show in the code: tables, and constants that are shifted and masked.

use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Lit};

use super::layout::Layout;
use super::literal::{Data, Literal};
use crate::source::syntax::{Tree, range, visit_arguments, with_deep_stack};

/// A smaller constant has too few bits to be a table.
const LEAST_CONSTANT: u128 = 16;

/// In the order of the source.
pub(super) fn layouts(text: &str, literals: Vec<Literal>) -> Vec<(Literal, Layout)> {
    let constants = with_deep_stack(|| {
        let mut finder = Constants(Vec::new());
        Tree::parse(text)?.walk(&mut finder);
        Some(finder.0)
    });
    let tables = literals
        .into_iter()
        .filter(|literal| matches!(literal.data, Data::Bytes(_) | Data::Array(_)))
        .map(|literal| (literal, Layout::named("table")));
    let mut all = Vec::from_iter(tables.chain(constants.into_iter().flatten().flatten()));
    all.sort_by_key(|(literal, _)| literal.bytes.start);
    all
}

struct Constants(Vec<(Literal, Layout)>);

impl Visit<'_> for Constants {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0.extend(masked_shift(expr));
        visit::visit_expr(self, expr);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit_arguments(self, call);
    }
}

/// `K>>h&m`, `m&K>>h` or `(K>>h)%n`, where `m` and `n-1` are all ones.
fn masked_shift(expr: &Expr) -> Option<(Literal, Layout)> {
    let Expr::Binary(outer) = expr else {
        return None;
    };
    let (shift, modulus) = match outer.op {
        BinOp::BitAnd(_) => {
            number_and_other(outer).and_then(|(mask, shift)| Some((shift, mask.checked_add(1)?)))?
        }
        BinOp::Rem(_) => (&*outer.left, number(&outer.right)?),
        _ => return None,
    };
    let Expr::Binary(shift) = bare(shift) else {
        return None;
    };
    let constant = number(&shift.left).filter(|&n| n >= LEAST_CONSTANT)?;
    let bits = modulus
        .checked_ilog2()
        .filter(|bits| (1..=64).contains(bits))?;
    (matches!(shift.op, BinOp::Shr(_)) && modulus.is_power_of_two()).then_some(())?;

    let stride = stride(&shift.right)
        .filter(|&stride| stride > 0)
        .unwrap_or(1);
    let shifts = (0..=constant.ilog2()).step_by(stride as usize);
    let literal = Literal {
        bytes: range(bare(&shift.left)),
        data: Data::Number(constant),
    };
    Some((
        literal,
        Layout::of_bits(
            "constant",
            bits,
            shifts.filter(|_| stride != bits).collect(),
        ),
    ))
}

/// A number that every value of `count` is a multiple of.
fn stride(count: &Expr) -> Option<u32> {
    let Expr::Binary(count) = bare(count) else {
        return None;
    };
    match count.op {
        BinOp::Mul(_) => number_and_other(count)?.0.try_into().ok(),
        BinOp::Shl(_) => 1u32.checked_shl(number(&count.right)?.try_into().ok()?),
        _ => None,
    }
}

fn number_and_other(binary: &syn::ExprBinary) -> Option<(u128, &Expr)> {
    let (left, right) = (&*binary.left, &*binary.right);
    [(right, left), (left, right)]
        .into_iter()
        .find_map(|(one, other)| Some((number(one)?, other)))
}

fn number(expr: &Expr) -> Option<u128> {
    match bare(expr) {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Int(n), ..
        }) => n.base10_parse().ok(),
        _ => None,
    }
}

/// Without parentheses and casts.
fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => bare(&inner.expr),
        Expr::Cast(inner) => bare(&inner.expr),
        _ => expr,
    }
}
