//! Finds the layouts that show in the code: tables, and constants that are shifted and masked.

use golf_source::data::{Data, DataLiteral};
use golf_source::integer::IntegerLiteral;
use golf_source::syntax::{Tree, range, visit_arguments, with_deep_stack};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr};

use super::layout::FieldLayout;

/// A smaller constant has too few bits to be a table.
const SMALLEST_TABLE: u128 = 16;

/// The literals whose layout can be guessed, in the order of the source.
pub(super) fn layouts(text: &str, literals: Vec<DataLiteral>) -> Vec<(DataLiteral, FieldLayout)> {
    let constants = with_deep_stack(|| {
        let mut finder = MaskedShifts(Vec::new());
        if let Some(tree) = Tree::parse(text) {
            tree.walk(&mut finder);
        }
        finder.0
    });
    let mut all = constants.unwrap_or_default();
    for literal in literals {
        if matches!(literal.data, Data::Bytes(_) | Data::Array(_)) {
            all.push((literal, FieldLayout::named("table")));
        }
    }
    all.sort_by_key(|(literal, _)| literal.bytes.start);
    all
}

struct MaskedShifts(Vec<(DataLiteral, FieldLayout)>);

impl Visit<'_> for MaskedShifts {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0.extend(masked_shift(expr));
        visit::visit_expr(self, expr);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit_arguments(self, call);
    }
}

/// `K>>h&m`, `m&K>>h` or `(K>>h)%n`, where `m` and `n-1` are all ones.
fn masked_shift(expr: &Expr) -> Option<(DataLiteral, FieldLayout)> {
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
    let Expr::Binary(shift) = strip_casts(shift) else {
        return None;
    };
    let constant = number(&shift.left).filter(|&n| n >= SMALLEST_TABLE)?;
    let bits = modulus
        .checked_ilog2()
        .filter(|bits| (1..=64).contains(bits))?;
    if !matches!(shift.op, BinOp::Shr(_)) || !modulus.is_power_of_two() {
        return None;
    }

    let stride = stride(&shift.right)
        .filter(|&stride| stride > 0)
        .unwrap_or(1);
    // Fields that lie end to end need no list of shifts.
    let shifts = match stride == bits {
        true => Vec::new(),
        false => (0..=constant.ilog2()).step_by(stride as usize).collect(),
    };
    let literal = DataLiteral {
        bytes: range(strip_casts(&shift.left)),
        data: Data::Number(constant),
    };
    Some((literal, FieldLayout::of_bits("constant", bits, shifts)))
}

/// A number that every value of `count` is a multiple of.
fn stride(count: &Expr) -> Option<u32> {
    let Expr::Binary(count) = strip_casts(count) else {
        return None;
    };
    match count.op {
        BinOp::Mul(_) => number_and_other(count)?.0.try_into().ok(),
        BinOp::Shl(_) => 1u32.checked_shl(number(&count.right)?.try_into().ok()?),
        _ => None,
    }
}

fn number_and_other(binary: &syn::ExprBinary) -> Option<(u128, &Expr)> {
    match number(&binary.right) {
        Some(n) => Some((n, &binary.left)),
        None => Some((number(&binary.left)?, &binary.right)),
    }
}

fn number(expr: &Expr) -> Option<u128> {
    IntegerLiteral::of_expr(strip_casts(expr))?.to_u128()
}

/// What is inside any parentheses and casts.
fn strip_casts(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => strip_casts(&inner.expr),
        Expr::Cast(inner) => strip_casts(&inner.expr),
        _ => expr,
    }
}
