//! Expressions of type `bool`: their meaning and their shortest Rust spelling.

use golf_source::integer::{Integer, shortest_signed};
use golf_source::quoted;

use super::{Comparison, Expr, Precedence, Scope, Unary, characters};

#[derive(Clone, Debug)]
pub(crate) enum Predicate {
    /// If a type is given, the right side is a number, and has that as its suffix.
    Compare(Expr, Comparison, Expr, Option<Integer>),
    Join(Box<Predicate>, Connective, Box<Predicate>),
    /// `matches!(…)`, with inclusive ranges as its patterns.
    Matches(Expr, Vec<(i128, i128)>),
    Not(Box<Predicate>),
}

/// `&` and `|` are left out: their sides need parentheses, so `&&` and `||` are shorter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Connective {
    Or,
    And,
    Xor,
}

impl Predicate {
    pub(crate) fn compare(a: Expr, comparison: Comparison, b: Expr) -> Self {
        Self::Compare(a, comparison, b, None)
    }

    /// Compares `expr`, as a `ty`, with a constant. Nothing outside a comparison gives its sides a
    /// type, so the constant may need a suffix.
    pub(crate) fn against(
        expr: Expr,
        ty: Integer,
        comparison: Comparison,
        constant: i128,
        scope: &Scope,
    ) -> Self {
        let suffix = (expr.own_type(scope).is_none() && ty != Integer::I32).then_some(ty);
        Self::Compare(expr, comparison, Expr::number(constant), suffix)
    }

    pub(crate) fn join(self, connective: Connective, other: Self) -> Self {
        Self::Join(self.into(), connective, other.into())
    }

    /// The opposite sense, with no `!` where a comparison can be turned round instead.
    pub(crate) fn negated(&self) -> Self {
        match self {
            Self::Compare(a, comparison, b, suffix) => {
                // `>=0` stays, as an unsigned type has no -1.
                let (comparison, b) = match (comparison.negated(), constant(b)) {
                    (Comparison::AtLeast, Some(n)) if n != 0 => {
                        (Comparison::Greater, Expr::number(n - 1))
                    }
                    (Comparison::AtMost, Some(n)) if !is_a_maximum(n) => {
                        (Comparison::Less, Expr::number(n + 1))
                    }
                    (comparison, _) => (comparison, b.clone()),
                };
                Self::Compare(a.clone(), comparison, b, *suffix)
            }
            Self::Join(a, Connective::Or, b) => a.negated().join(Connective::And, b.negated()),
            Self::Join(a, Connective::And, b) => a.negated().join(Connective::Or, b.negated()),
            Self::Join(a, Connective::Xor, b) => a.negated().join(Connective::Xor, (**b).clone()),
            Self::Matches(..) => Self::Not(self.clone().into()),
            Self::Not(inner) => (**inner).clone(),
        }
    }

    /// `None` if it would not compile or would panic.
    pub(crate) fn eval(&self, row: &[i128], scope: &Scope) -> Option<bool> {
        match self {
            Self::Compare(a, comparison, b, suffix) => {
                let ty = suffix.or(a.own_type(scope)).or(b.own_type(scope));
                let ty = ty.unwrap_or(Integer::I32);
                Some(comparison.holds(a.eval(ty, row, scope)?, b.eval(ty, row, scope)?))
            }
            Self::Join(a, connective, b) => match (a.eval(row, scope)?, connective) {
                (true, Connective::Or) => Some(true),
                (false, Connective::And) => Some(false),
                (true, Connective::Xor) => Some(!b.eval(row, scope)?),
                _ => b.eval(row, scope),
            },
            Self::Matches(key, patterns) => {
                let key = key.eval(key.own_type(scope)?, row, scope)?;
                let at = patterns.partition_point(|&(_, high)| high < key);
                Some(patterns.get(at).is_some_and(|&(low, _)| low <= key))
            }
            Self::Not(inner) => Some(!inner.eval(row, scope)?),
        }
    }

    pub(crate) fn print(&self, scope: &Scope) -> String {
        let operand = |inner: &Self| match inner.precedence() < self.precedence() {
            true => format!("({})", inner.print(scope)),
            false => inner.print(scope),
        };
        match self {
            Self::Compare(a, comparison, b, suffix) => {
                if a.char_name(scope).or(b.char_name(scope)).is_some()
                    && let [Some(a), Some(b)] = [a, b].map(|side| side.print_plain_char(scope))
                {
                    return format!("{a}{}{b}", comparison.symbol());
                }
                let (left, mut right) = (a.print(scope), b.print(scope));
                right.extend(suffix.map(|ty| ty.to_string()));
                // After a type, `<` would open generic arguments, and `<-` is a token of its own.
                let can_lead = |side: &Expr, comparison, other: &str| {
                    let is_misread = side.ends_in_type(scope) || other.starts_with('-');
                    !(side.is_block() || comparison == Comparison::Less && is_misread)
                };
                let (symbol, mirrored) = (comparison.symbol(), comparison.mirrored());
                if can_lead(a, *comparison, &right) {
                    format!("{left}{symbol}{right}")
                } else if can_lead(b, mirrored, &left) {
                    format!("{right}{}{left}", mirrored.symbol())
                } else {
                    format!("({left}){symbol}({right})")
                }
            }
            Self::Join(a, connective, b) => {
                let symbol = match connective {
                    Connective::Or => "||",
                    Connective::And => "&&",
                    Connective::Xor => "^",
                };
                format!("{}{symbol}{}", operand(a), operand(b))
            }
            Self::Matches(key, patterns) => {
                let of_char = key.char_name(scope).into_iter().flat_map(|name| {
                    let literal = |n| characters::literal(n, scope);
                    [
                        matches(name, patterns, &literal),
                        contains(name, patterns, scope),
                    ]
                });
                let of_code = matches(&key.print(scope), patterns, &|n| Some(shortest_signed(n)));
                let all = of_char.chain([of_code]).flatten();
                all.min_by_key(String::len).unwrap_or_default()
            }
            Self::Not(inner) => format!("!{}", operand(inner)),
        }
    }

    fn precedence(&self) -> Precedence {
        match self {
            Self::Join(_, Connective::Or, _) => Precedence::Or,
            Self::Join(_, Connective::And, _) => Precedence::And,
            Self::Compare(..) => Precedence::Compare,
            Self::Join(_, Connective::Xor, _) => Precedence::BitXor,
            Self::Matches(..) | Self::Not(_) => Precedence::Prefix,
        }
    }
}

/// `matches!(key,…)`, if `literal` can spell the ends of the ranges.
fn matches(
    key: &str,
    ranges: &[(i128, i128)],
    literal: &dyn Fn(i128) -> Option<String>,
) -> Option<String> {
    let pattern = |&(low, high): &(i128, i128)| match high {
        _ if low == high => literal(low),
        _ if is_a_maximum(high) => Some(format!("{}..={}", literal(low)?, literal(high)?)),
        _ => Some(format!("{}..{}", literal(low)?, literal(high + 1)?)),
    };
    let patterns: Option<Vec<_>> = ranges.iter().map(pattern).collect();
    Some(format!("matches!({key},{})", patterns?.join("|")))
}

/// `"…".contains(name)`, unless a range is too wide for that to be shorter than a pattern.
fn contains(name: &str, ranges: &[(i128, i128)], scope: &Scope) -> Option<String> {
    const WIDEST_RANGE: u128 = 64;
    let is_narrow = |&(low, high): &(i128, i128)| high.abs_diff(low) < WIDEST_RANGE;
    ranges.iter().all(is_narrow).then_some(())?;
    let codes = ranges.iter().flat_map(|&(low, high)| low..=high);
    let members: String = codes.map(characters::from_code).collect::<Option<_>>()?;
    Some(format!(
        "{}.contains({name})",
        quoted::string(&members, scope.charset)
    ))
}

/// The value of a literal, which may be negated. It leaves out the least value of any type.
fn constant(expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Literal(n) => (*n).try_into().ok(),
        Expr::Unary(Unary::Neg, inner) if matches!(**inner, Expr::Literal(_)) => {
            let n = -constant(inner)?;
            Integer::ALL.iter().all(|ty| ty.min != n).then_some(n)
        }
        _ => None,
    }
}

/// Whether some type holds `n` but not `n+1`.
fn is_a_maximum(n: i128) -> bool {
    Integer::ALL
        .iter()
        .any(|ty| u128::try_from(n) == Ok(ty.max))
}
