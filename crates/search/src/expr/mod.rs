//! Integer expressions: their operators, their Rust spelling and their meaning.

#[cfg(test)]
mod against_rustc;
mod call;
mod characters;
mod eval;
mod predicate;
mod print;

use std::collections::BTreeMap;

pub(super) use call::Method;
use golf_source::integer::Integer;
pub(super) use golf_source::operator::{Comparison, Op, Precedence, Unary};
use golf_source::quoted::Charset;
pub(super) use predicate::{Connective, Predicate};
pub(super) use print::{byte_length, literal_length, literals_below};

/// The enumeration uses the literals from 1 to this. Families solve for longer ones.
pub const LARGEST_LITERAL: i32 = 99;

#[derive(Clone, Debug)]
pub(super) enum Expr {
    Variable(usize),
    Literal(u128),
    Unary(Unary, Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// A cast. With no type, it is `as _`.
    Cast(Box<Expr>, Option<Integer>),
    /// `receiver.method(argument)`
    Call(Method, Box<Expr>, Option<Box<Expr>>),
    /// `b"…"[index]`
    Bytes(Vec<u8>, Box<Expr>),
    /// `[…][index]`, with the least and the greatest item, which decide the types that it can have.
    Array(Vec<i128>, [i128; 2], Box<Expr>),
    /// `match (keys) { arms, _ => default }`
    Match(Vec<Expr>, BTreeMap<Vec<i128>, i128>, i128),
}

/// What an expression's variables are, and how it is to be read and written.
#[derive(Clone, Debug)]
pub(super) struct Scope {
    pub(super) variables: Vec<Variable>,
    /// Overflow wraps, as under `-O`.
    pub(super) wrapping: bool,
    pub(super) charset: Charset,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// A name, a path such as `s[0]`, or a cast such as `c as u8`.
    pub text: String,
    pub ty: Integer,
    /// The `char` that `text` casts, if it is one. `ty` holds all its values.
    pub character: Option<String>,
}

impl Variable {
    pub fn new(text: impl Into<String>, ty: Integer) -> Self {
        Self {
            text: text.into(),
            ty,
            character: None,
        }
    }

    /// The code of the `char` at `path`, as a `ty` that holds all its values.
    pub fn of_char(path: &str, ty: Integer) -> Self {
        Self {
            character: Some(path.into()),
            ..Self::new(print::cast(path, Some(ty)), ty)
        }
    }

    /// What a program calls it: for a `char`, that has no cast.
    pub fn name(&self) -> &str {
        self.character.as_ref().unwrap_or(&self.text)
    }

    pub fn is_cast(&self) -> bool {
        self.text.contains("as ") && !self.text.ends_with(')')
    }
}

/// One side of a binary operator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    /// The bytes of parentheses that an operand of this precedence needs on this side of `op`.
    pub(super) fn parentheses(self, op: Op, operand: Precedence) -> usize {
        match self {
            Self::Left => operand.parentheses_before(op),
            Self::Right => operand.parentheses_after(op),
        }
    }
}

impl Expr {
    pub(super) fn number(n: impl Into<i128>) -> Self {
        let n = n.into();
        let size = Self::Literal(n.unsigned_abs());
        if n < 0 { size.unary(Unary::Neg) } else { size }
    }

    pub(super) fn array(items: Vec<i128>, index: Self) -> Self {
        let extremes = [items.iter().min(), items.iter().max()].map(|n| *n.unwrap_or(&0));
        Self::Array(items, extremes, index.into())
    }

    pub(super) fn unary(self, op: Unary) -> Self {
        Self::Unary(op, self.into())
    }

    pub(super) fn binary(self, op: Op, right: Self) -> Self {
        Self::Binary(op, self.into(), right.into())
    }

    pub(super) fn call(self, method: Method, argument: Option<Self>) -> Self {
        Self::Call(method, self.into(), argument.map(Box::new))
    }

    /// Joins two expressions by `op`, with `other` on the given side.
    pub(super) fn join(self, op: Op, other: Self, side: Side) -> Self {
        match side {
            Side::Left => other.binary(op, self),
            Side::Right => self.binary(op, other),
        }
    }

    /// `self op n`
    pub(super) fn with(self, op: Op, n: impl Into<i128>) -> Self {
        self.binary(op, Self::number(n))
    }

    /// `self*n`, folded into a factor that is there already.
    pub(super) fn times(self, n: u32) -> Self {
        match self {
            Self::Binary(Op::Mul, a, b) => match (*a, *b) {
                (Self::Literal(factor), other) | (other, Self::Literal(factor)) => {
                    other.binary(Op::Mul, Self::Literal(factor.saturating_mul(n.into())))
                }
                (a, b) => a.binary(Op::Mul, b).with(Op::Mul, n),
            },
            _ => self.with(Op::Mul, n),
        }
    }

    /// The ways to make this a `ty`: by casting the whole, or each variable. They
    /// differ in length, and may differ in value.
    pub(super) fn casts(&self, ty: Integer, scope: &Scope) -> Vec<Self> {
        if self.own_type(scope) == Some(ty) {
            return vec![self.clone()];
        }
        vec![
            Self::Cast(self.clone().into(), Some(ty)),
            self.retyped(ty, scope),
        ]
    }

    /// With each variable cast to `ty`, apart from those in a shift's count or an exponent.
    pub(super) fn retyped(&self, ty: Integer, scope: &Scope) -> Self {
        let retyped = |inner: &Self| inner.retyped(ty, scope);
        let cast = |inner: &Self| match inner.own_type(scope) == Some(ty) {
            true => inner.clone(),
            false => Self::Cast(inner.clone().into(), Some(ty)),
        };
        match self {
            Self::Variable(_) | Self::Bytes(..) | Self::Call(Method::CountOnes, ..) => cast(self),
            Self::Cast(inner, _) => cast(inner),
            Self::Unary(op, inner) => retyped(inner).unary(*op),
            Self::Binary(op, a, b) if op.is_shift() => retyped(a).binary(*op, (**b).clone()),
            Self::Binary(op, a, b) => retyped(a).binary(*op, retyped(b)),
            Self::Call(Method::Pow, a, b) => retyped(a).call(Method::Pow, b.as_deref().cloned()),
            Self::Call(method, a, b) => retyped(a).call(*method, b.as_deref().map(retyped)),
            Self::Literal(_) | Self::Array(..) | Self::Match(..) => self.clone(),
        }
    }

    pub(super) fn precedence(&self, scope: &Scope) -> Precedence {
        match self {
            Self::Binary(op, ..) => op.precedence(),
            Self::Cast(..) => Precedence::Cast,
            Self::Variable(index) if scope.variables[*index].is_cast() => Precedence::Cast,
            _ => Precedence::Prefix,
        }
    }
}
