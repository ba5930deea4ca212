//! Random expressions, for the benchmarks that plant an answer and race to find it.

use std::env;
use std::ffi::OsStr;
use std::process::Command;

use fastrand::Rng;

/// Names a command to race against, which prints the seconds that it took.
pub(crate) const RIVAL: &str = "GOLF_BENCH_RIVAL";

/// The first number on the command line, or 1.
pub(crate) fn seed() -> u64 {
    let mut numbers = env::args().filter_map(|argument| argument.parse().ok());
    numbers.next().unwrap_or(1)
}

pub(crate) fn seconds_of_rival(rival: &OsStr, arguments: &[&str]) -> f64 {
    let printed = Command::new(rival).args(arguments).output().unwrap().stdout;
    String::from_utf8(printed).unwrap().trim().parse().unwrap()
}

pub(crate) fn geometric_mean(numbers: &[f64]) -> f64 {
    (numbers.iter().map(|n| n.ln()).sum::<f64>() / numbers.len() as f64).exp()
}

/// An operator's symbol, its precedence and its checked arithmetic.
pub(crate) type Operator = (&'static str, u8, fn(i32, i32) -> Option<i32>);

const OPERATORS: [Operator; 10] = [
    ("*", 5, i32::checked_mul),
    ("/", 5, i32::checked_div),
    ("%", 5, i32::checked_rem),
    ("+", 4, i32::checked_add),
    ("-", 4, i32::checked_sub),
    ("<<", 3, |a, b| a.checked_shl(b.try_into().ok()?)),
    (">>", 3, |a, b| a.checked_shr(b.try_into().ok()?)),
    ("&", 2, |a, b| Some(a & b)),
    ("^", 1, |a, b| Some(a ^ b)),
    ("|", 0, |a, b| Some(a | b)),
];

/// Written apart from the search's own, so that it shares none of that one's blind spots.
pub(crate) enum Expr {
    Variable(usize, &'static str),
    Literal(i32),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub(crate) fn random(rng: &mut Rng, leaves: usize, variables: &[&'static str]) -> Self {
        if leaves > 1 {
            let left = rng.usize(1..leaves);
            let [a, b] = [left, leaves - left].map(|n| Self::random(rng, n, variables).into());
            return Self::Binary(rng.choice(OPERATORS).unwrap(), a, b);
        }
        let index = rng.usize(..variables.len());
        match rng.u8(..4) {
            0 => Self::Literal(rng.i32(1..=9)),
            1 => Self::Literal(rng.i32(10..=99)),
            _ => Self::Variable(index, variables[index]),
        }
    }

    pub(crate) fn value(&self, row: &[i32]) -> Option<i32> {
        match self {
            Self::Variable(index, _) => Some(row[*index]),
            Self::Literal(n) => Some(*n),
            Self::Binary((_, _, apply), a, b) => apply(a.value(row)?, b.value(row)?),
        }
    }

    pub(crate) fn text(&self) -> String {
        match self {
            Self::Variable(_, name) => (*name).into(),
            Self::Literal(n) => n.to_string(),
            Self::Binary((symbol, precedence, _), a, b) => {
                a.as_operand(*precedence) + symbol + &b.as_operand(precedence + 1)
            }
        }
    }

    /// In parentheses, if it binds more loosely than `least`.
    fn as_operand(&self, least: u8) -> String {
        match self {
            Self::Binary((_, precedence, _), ..) if *precedence < least => {
                format!("({})", self.text())
            }
            _ => self.text(),
        }
    }
}
