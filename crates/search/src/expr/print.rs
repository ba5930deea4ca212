//! The shortest Rust spelling of an expression.

use std::collections::BTreeMap;

use golf_source::integer::{self, Integer, shortest_signed};
use golf_source::quoted;

use super::{Expr, Op, Precedence, Scope, Unary, characters};

impl Expr {
    pub(crate) fn print(&self, scope: &Scope) -> String {
        let operand = |inner: &Self, parenthesized| match parenthesized {
            true => format!("({})", inner.print(scope)),
            false => inner.print(scope),
        };
        match self {
            Self::Variable(index) => scope.variables[*index].text.clone(),
            Self::Literal(n) => integer::shortest(*n),
            Self::Unary(op, inner) => {
                let symbol = if *op == Unary::Neg { '-' } else { '!' };
                format!(
                    "{symbol}{}",
                    operand(inner, inner.precedence(scope) < Precedence::Prefix)
                )
            }
            Self::Binary(op, a, b) if op.commutes() && a.is_block() && !b.is_block() => {
                (**b).clone().binary(*op, (**a).clone()).print(scope)
            }
            Self::Binary(op, a, b) => {
                // After a type, `<<` would open generic arguments.
                let ambiguous = *op == Op::Shl && a.ends_in_type(scope);
                let a = operand(
                    a,
                    ambiguous || a.is_block() || a.precedence(scope).parentheses_before(*op) > 0,
                );
                let b = operand(b, b.precedence(scope).parentheses_after(*op) > 0);
                format!("{a}{}{b}", op.symbol())
            }
            Self::Cast(inner, ty) => {
                let is_loose = inner.is_block() || inner.precedence(scope) < Precedence::Cast;
                match inner.char_name(scope) {
                    Some(name) => cast(name, *ty),
                    None => cast(&operand(inner, is_loose), *ty),
                }
            }
            Self::Call(method, a, b) => method.print(a, b.as_deref(), scope),
            Self::Bytes(bytes, index) => {
                format!(
                    "{}[{}]",
                    quoted::bytes(bytes, scope.charset),
                    index.print(scope)
                )
            }
            Self::Array(items, _, index) => format!("[{}][{}]", list(items), index.print(scope)),
            Self::Match(keys, arms, default) => {
                let number = |n| Some(shortest_signed(n));
                print_match(keys, arms, *default, &number, scope).unwrap_or_default()
            }
        }
    }

    /// At the start of a function's body this would be a whole statement, so no operator can follow it.
    pub(super) fn is_block(&self) -> bool {
        matches!(self, Self::Match(..))
    }

    pub(super) fn ends_in_type(&self, scope: &Scope) -> bool {
        match self {
            Self::Binary(op, _, b) => {
                b.precedence(scope) > op.precedence() && b.ends_in_type(scope)
            }
            _ => self.precedence(scope) == Precedence::Cast,
        }
    }
}

/// `operand as ty`, or `operand as _`.
pub(super) fn cast(operand: &str, ty: Option<Integer>) -> String {
    let space = if operand.ends_with([')', ']']) {
        ""
    } else {
        " "
    };
    let ty = ty.map_or("_".into(), |ty| ty.to_string());
    format!("{operand}{space}as {ty}")
}

/// A `match` whose results are spelt by `result`. Its keys are `char`s if that is shorter.
pub(super) fn print_match(
    keys: &[Expr],
    arms: &BTreeMap<Vec<i128>, i128>,
    default: i128,
    result: &dyn Fn(i128) -> Option<String>,
    scope: &Scope,
) -> Option<String> {
    let (space, open, close) = match keys.len() {
        ..=1 => (" ", "", ""),
        _ => ("", "(", ")"),
    };
    let spell = |names: Vec<Option<&str>>| {
        let mut patterns = BTreeMap::<_, Vec<_>>::new();
        for (key, value) in arms {
            let parts = key.iter().zip(&names).map(|(&n, name)| match name {
                Some(_) => characters::literal(n, scope),
                None => Some(shortest_signed(n)),
            });
            let pattern = parts.collect::<Option<Vec<_>>>()?.join(",");
            let alike = patterns.entry(*value).or_default();
            alike.push(format!("{open}{pattern}{close}"));
        }
        let arm = |(value, keys): (i128, Vec<String>)| {
            Some(format!("{}=>{},", keys.join("|"), result(value)?))
        };
        let arms: String = patterns.into_iter().map(arm).collect::<Option<_>>()?;
        let keys = keys.iter().zip(names);
        let keys = keys.map(|(key, name)| name.map_or_else(|| key.print(scope), String::from));
        let (keys, default) = (Vec::from_iter(keys).join(","), result(default)?);
        Some(format!(
            "match{space}{open}{keys}{close}{{{arms}_=>{default}}}"
        ))
    };
    let names = Vec::from_iter(keys.iter().map(|key| key.char_name(scope)));
    let with_chars = names.iter().any(Option::is_some).then_some(names);
    let both = with_chars.into_iter().chain([vec![None; keys.len()]]);
    both.filter_map(spell).min_by_key(String::len)
}

fn list(numbers: &[i128]) -> String {
    Vec::from_iter(numbers.iter().copied().map(shortest_signed)).join(",")
}

pub(crate) fn byte_length(value: u8, scope: &Scope) -> usize {
    quoted::byte(value, '"', scope.charset).len()
}

pub(crate) fn literal_length(n: impl Into<i128>) -> usize {
    let n: i128 = n.into();
    let size = n.unsigned_abs();
    let spelt = |&bytes: &usize| size < literals_below(bytes) as u128;
    usize::from(n < 0) + (1..34).find(spelt).unwrap_or(34)
}

/// The least number that no literal of `bytes` bytes can spell, or `i128::MAX`.
pub(crate) fn literals_below(bytes: usize) -> i128 {
    const BELOW: [i128; 40] = {
        let (mut below, mut bytes) = ([0; 40], 1);
        while bytes < 40 {
            let (decimal, hex) = (
                10i128.saturating_pow(bytes),
                16i128.saturating_pow(bytes.saturating_sub(2)),
            );
            below[bytes as usize] = if hex > decimal { hex } else { decimal };
            bytes += 1;
        }
        below
    };
    BELOW[bytes.min(BELOW.len() - 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literal_lengths_agree_with_their_spelling() {
        for bytes in 1..33 {
            let first_longer = literals_below(bytes);
            for (n, length) in [(first_longer - 1, bytes), (first_longer, bytes + 1)] {
                assert_eq!(
                    (shortest_signed(n).len(), literal_length(n)),
                    (length, length),
                    "{n}"
                );
                assert_eq!(
                    (shortest_signed(-n).len(), literal_length(-n)),
                    (length + 1, length + 1)
                );
            }
        }
    }
}
