//! Arithmetic that can be done before the program runs.

use golf_source::integer::{Integer, IntegerLiteral};
use golf_source::operator::Op;
use golf_source::syntax::{encloses, range};
use syn::{BinOp, Expr, Lit, UnOp};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::literal;
use crate::shorten::rule::Chance::{Likely, Maybe, Sure};
use crate::shorten::rule::Rule;

const FOLD: Rule = Rule::new(Sure, "fold constants", "|x|x%(2*8+3)", "|x|x%19");
const GATHER: Rule = Rule::new(Likely, "gather constants", "|x|x+9-2", "|x|x+7");
const IDENTITY: Rule = Rule::new(
    Sure,
    "drop an operation that does nothing",
    "|x|x*1",
    "|x|x",
);
const LIMIT: Rule = Rule::new(Maybe, "a shorter extreme", "|x|x^u32::MAX", "|x|x^!0");

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[FOLD, GATHER, IDENTITY, LIMIT],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let (mut edits, mut folded) = (Vec::new(), 0..0);
    for expr in draft.outline().exprs.iter().rev() {
        let place = range(expr);
        if encloses(&folded, &place) {
            continue;
        }
        let mut propose = |rule, with: String| {
            let edit = draft.replace(rule, place.clone(), format!("({with})"));
            edits.extend((with.len() < place.len()).then_some(edit));
        };
        if let Some(n) = value(expr).filter(|_| !matches!(expr, Expr::Lit(_))) {
            propose(FOLD, n.to_string());
            if let Expr::Cast(cast) = expr {
                propose(FOLD, format!("{n}{}", draft.text_of(&cast.ty)));
            }
            if n.to_string().len() < place.len() {
                folded = place.clone();
            }
        } else if let Expr::Binary(binary) = expr {
            if let Some(operand) = without_identity(binary) {
                propose(IDENTITY, draft.text_of(operand).to_owned());
            }
            gathered(draft, binary)
                .into_iter()
                .for_each(|with| propose(GATHER, with));
        }
        if let Some(with) = extreme(draft.text_of(expr)) {
            propose(LIMIT, with.to_owned());
        }
    }
    edits
}

fn value(expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Lit(_) => IntegerLiteral::of_expr(expr)?.to_i128(),
        Expr::Paren(inner) => value(&inner.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => value(&unary.expr)?.checked_neg(),
        Expr::Cast(cast) if is_integer(&cast.ty) => {
            value(&cast.expr).or_else(|| literal::code(&cast.expr))
        }
        Expr::Binary(binary) => operate(value(&binary.left)?, binary.op, value(&binary.right)?),
        Expr::MethodCall(call) if call.method == "pow" => {
            value(&call.receiver)?.checked_pow(value(call.args.first()?)?.try_into().ok()?)
        }
        Expr::MethodCall(call) if call.method == "len" => length(&call.receiver)?.try_into().ok(),
        _ => None,
    }
}

fn is_integer(ty: &syn::Type) -> bool {
    let syn::Type::Path(ty) = ty else {
        return matches!(ty, syn::Type::Infer(_));
    };
    ty.path
        .get_ident()
        .is_some_and(|name| name.to_string().starts_with(['i', 'u']))
}

fn length(expr: &Expr) -> Option<usize> {
    match (expr, literal::token(expr)) {
        (Expr::Array(array), _) => Some(array.elems.len()),
        (_, Some(Lit::Str(text))) => Some(text.value().len()),
        (_, Some(Lit::ByteStr(bytes))) => Some(bytes.value().len()),
        _ => None,
    }
}

fn operate(a: i128, op: BinOp, b: i128) -> Option<i128> {
    Op::of(op)?.apply(a, b, Integer::I128, false)
}

/// The `x` of `x+0` or `1*x`.
fn without_identity(binary: &syn::ExprBinary) -> Option<&Expr> {
    use BinOp::*;
    match (value(&binary.left), binary.op, value(&binary.right)) {
        (_, Add(_) | Sub(_) | BitOr(_) | BitXor(_) | Shl(_) | Shr(_), Some(0))
        | (_, Mul(_) | Div(_), Some(1)) => Some(&binary.left),
        (Some(0), Add(_) | BitOr(_) | BitXor(_), _) | (Some(1), Mul(_), _) => Some(&binary.right),
        _ => None,
    }
}

/// Two constants in a row, or on either side of an operand, as one.
fn gathered(draft: &Draft, outer: &syn::ExprBinary) -> Option<String> {
    use BinOp::*;
    let (Expr::Binary(inner), last) = (&*outer.left, value(&outer.right)?) else {
        return None;
    };
    let (left, right) = (draft.text_of(&inner.left), draft.text_of(&inner.right));
    let (before, after) = (value(&inner.left), value(&inner.right));
    Some(match (before, inner.op, after, outer.op) {
        (_, Add(_) | Sub(_), Some(n), Add(_) | Sub(_)) => {
            format!(
                "{left}{:+}",
                operate(operate(0, inner.op, n)?, outer.op, last)?
            )
        }
        (_, Mul(_), Some(n), Mul(_)) | (_, Div(_), Some(n), Div(_)) => {
            format!("{left}{}{}", draft.text_of(&inner.op), n.checked_mul(last)?)
        }
        (Some(n), Add(_) | Sub(_), _, Add(_) | Sub(_)) | (Some(n), Mul(_), _, Mul(_)) => {
            format!(
                "{}{} {right}",
                operate(n, outer.op, last)?,
                draft.text_of(&inner.op)
            )
        }
        _ => return None,
    })
}

/// A shorter stand-in for a limit such as `i32::MAX`. It need not be equal: often any large number works.
fn extreme(path: &str) -> Option<&'static str> {
    Some(match path.trim_start_matches("std::").split_once("::") {
        Some(("i8", "MIN")) => "-128",
        Some(("i8", "MAX")) => "127",
        Some(("i16", "MIN")) => "1<<15",
        Some(("i16", "MAX")) => "32767",
        Some(("i32", "MIN")) => "1<<31",
        Some(("i32", "MAX")) => "1<<30",
        Some(("i64" | "isize", "MIN")) => "1<<63",
        Some(("i64" | "isize", "MAX")) => "1<<62",
        Some(("f32" | "f64", "MAX" | "INFINITY")) => "1./0.",
        Some(("f32" | "f64", "MIN" | "NEG_INFINITY")) => "-1./0.",
        Some(("u8" | "u16" | "u32" | "u64" | "u128" | "usize", "MAX")) => "!0",
        Some(("u8" | "u16" | "u32" | "u64" | "u128" | "usize", "MIN")) => "0",
        _ => return None,
    })
}
