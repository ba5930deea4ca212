//! Rust's integer types, and the one reader of integer literals.

use std::fmt;
use std::str::FromStr;

use syn::{Expr, Lit, UnOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    name: &'static str,
    pub bits: u32,
    pub min: i128,
    pub max: u128,
}

macro_rules! integers {
    ($($constant:ident $name:ident),*) => {
        impl Integer {
            $(pub const $constant: Self = Self {
                name: stringify!($name),
                bits: $name::BITS,
                min: $name::MIN as i128,
                max: $name::MAX as u128,
            };)*
            pub const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}
integers!(
    U8 u8, U16 u16, U32 u32, U64 u64, U128 u128, USIZE usize,
    I8 i8, I16 i16, I32 i32, I64 i64, I128 i128, ISIZE isize
);

impl Integer {
    #[inline]
    pub fn name(self) -> &'static str {
        self.name
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        self.min < 0
    }

    #[inline]
    pub fn holds(self, n: i128) -> bool {
        self.min <= n && (n < 0 || n as u128 <= self.max)
    }

    /// `n as Self`, unless that is a `u128` too large for an `i128`.
    #[inline]
    pub fn wrap(self, n: i128) -> Option<i128> {
        let unused = 128 - self.bits;
        match self.is_signed() {
            true => Some(n << unused >> unused),
            false => ((n as u128) << unused >> unused).try_into().ok(),
        }
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Integer {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.iter().find(|integer| integer.name == name);
        found
            .copied()
            .ok_or("give an integer type, such as i32, u8 or usize")
    }
}

/// An integer as it is written. It reaches from `i128::MIN` to `u128::MAX`, as no one type does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntegerLiteral {
    pub is_negative: bool,
    pub magnitude: u128,
}

/// Reads `12`, `-1_000`, `+7`, `0x1f`, `0X1F`, `0o17` or `0b11`. It takes no suffix and no spaces.
pub fn read(text: &str) -> Option<IntegerLiteral> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, unsigned),
    };
    // `from_str_radix` would take a second sign.
    if unsigned.starts_with('_') || digits.contains('+') {
        return None;
    }
    Some(IntegerLiteral {
        is_negative: text.starts_with('-'),
        magnitude: u128::from_str_radix(&digits.replace('_', ""), radix).ok()?,
    })
}

/// The shortest literal for `n`. Hexadecimal can be shorter from 13 decimal digits on.
pub fn shortest(n: u128) -> String {
    std::cmp::min_by_key(n.to_string(), format!("{n:#x}"), String::len)
}

/// The same, after a minus sign if `n` is negative.
pub fn shortest_signed(n: i128) -> String {
    let sign = if n < 0 { "-" } else { "" };
    format!("{sign}{}", shortest(n.unsigned_abs()))
}

impl IntegerLiteral {
    pub fn unsigned(magnitude: u128) -> Self {
        Self {
            is_negative: false,
            magnitude,
        }
    }

    /// An integer with or without a suffix, or a byte such as `b'a'`.
    pub fn of_token(literal: &Lit) -> Option<Self> {
        match literal {
            Lit::Int(n) if !n.suffix().starts_with('f') => read(n.base10_digits()),
            Lit::Byte(byte) => Some(Self::unsigned(byte.value().into())),
            _ => None,
        }
    }

    /// The same, perhaps after a minus sign.
    pub fn of_expr(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Lit(literal) => Self::of_token(&literal.lit),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => Self::of_expr(&unary.expr)
                .map(|n| Self {
                    is_negative: !n.is_negative,
                    ..n
                }),
            _ => None,
        }
    }

    pub fn to_i128(self) -> Option<i128> {
        match self.is_negative {
            true => 0i128.checked_sub_unsigned(self.magnitude),
            false => self.magnitude.try_into().ok(),
        }
    }

    pub fn to_u128(self) -> Option<u128> {
        Some(self.magnitude).filter(|&n| n == 0 || !self.is_negative)
    }
}

#[cfg(test)]
#[rstest::rstest]
#[case("-1_000", Some(-1000))]
#[case("+0X1F", Some(31))]
#[case("0o17", Some(15))]
#[case("0b_11", Some(3))]
#[case("-0x80000000000000000000000000000000", Some(i128::MIN))]
#[case("0x80000000000000000000000000000000", None)]
#[case("0x+1", None)]
#[case("--1", None)]
#[case("_1", None)]
#[case("0x", None)]
#[case("1u8", None)]
#[case("13.0", None)]
fn only_integers_are_read(#[case] text: &str, #[case] value: Option<i128>) {
    assert_eq!(read(text).and_then(IntegerLiteral::to_i128), value);
}
