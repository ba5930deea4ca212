//! Fills the gaps of a compiled program, which it knows only by running it.
//!
//! A *site* is the arithmetic round one or more gaps, such as `(a*#+#)%#`. Each time that a run reaches
//! one, the values of its terms make a *row*, and the candidate gives a value for that row.
//!
//! Start at [`Enumeration`], in `passes.rs`. It lists `forms` of candidates, a `worker` sweeps each form in
//! `lanes`, and the `opening` and `shared_runs` settle most of them without a run. Where the output forces every
//! value, [`forced_table`] gives the table for the other searches.

mod candidate;
mod forced;
mod forms;
mod lanes;
mod normal_forms;
mod opening;
mod passes;
pub mod portable;
mod requests;
mod shared_runs;
mod spelling;
#[cfg(test)]
mod tests;
mod worker;

use std::fmt;

pub use forced::{ForcedTable, fails_before_any_gap, forced_table};
use golf_source::Result;
use golf_source::integer::Integer;
use golf_source::operator::Precedence;
pub use passes::{Completeness, Enumeration, Referee};
use portable::machine::{Arithmetic, FAILED, Operation};

#[derive(Clone)]
pub struct Sketch {
    /// Best in the order in which a run first reaches them.
    pub sites: Vec<Site>,
    pub gaps: Vec<Gap>,
    /// Overflow wraps, as under `-O`.
    pub wrapping: bool,
    /// A site that is a lone constant, and probably does no more than end the output.
    pub bound: Option<usize>,
}

#[derive(Clone)]
pub struct Site {
    /// Those of one type and length are best kept together.
    pub terms: Vec<Term>,
    /// How many of the terms a gap may use. The rest are operands of the context.
    pub offered: usize,
    pub context: Context,
    pub ty: Type,
}

#[derive(Clone)]
pub struct Term {
    pub text: String,
    pub ty: Type,
}

/// A site's arithmetic. An operation's type is that of its first operand, or for a cast its result.
#[derive(Clone)]
pub enum Context {
    Gap(usize),
    Term(usize),
    Operation(Operation, Type, Vec<Context>),
}

#[derive(Clone)]
pub struct Gap {
    /// The first site that it is in.
    pub site: usize,
    pub ty: Type,
    pub is_constant: bool,
    /// How many times it is written.
    pub places: usize,
    /// A filling that binds more loosely needs parentheses.
    pub precedence: Precedence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Integer(Integer),
    Bool,
    Char,
}

/// A running copy of the compiled sketch, whose `Driver` takes the requests.
pub trait Runner: Send {
    /// The reply, or `None` if the process died or `is_over` came true first.
    fn ask(&mut self, request: &[i64], is_over: &dyn Fn() -> bool) -> Result<Option<Vec<i64>>>;

    /// The first few numbers in what is expected, after this many cases and bytes of output.
    fn expected_numbers(&self, progress: (usize, usize)) -> Vec<i64>;
}

impl Type {
    /// A type of 128 bits is searched within 64.
    fn arithmetic(self, wrapping: bool) -> Arithmetic {
        let (bits, is_signed) = match self {
            Self::Integer(ty) => (ty.bits, ty.is_signed()),
            Self::Bool => (1, false),
            Self::Char => (32, false),
        };
        Arithmetic {
            bits: bits.min(64) as u8,
            is_signed,
            wraps: wrapping && bits <= 64,
        }
    }

    /// Drops repeats and the values of other types, and puts the smallest first.
    fn keep_its_own(self, values: &mut Vec<i64>) {
        values.retain(|&value| value != FAILED && self.arithmetic(false).wrap(value) == value);
        values.sort_by_key(|&value| (value < 0, value.unsigned_abs()));
        values.dedup();
    }

    /// The greatest value that a literal can have here.
    fn largest(self) -> i64 {
        match self {
            Self::Integer(ty) => ty.max.try_into().unwrap_or(i64::MAX),
            Self::Bool => 1,
            Self::Char => 126,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(ty) => ty.fmt(f),
            Self::Bool => f.pad("bool"),
            Self::Char => f.pad("char"),
        }
    }
}

impl Context {
    /// The number of each gap in it, in order.
    pub fn gaps(&self) -> Vec<usize> {
        match self {
            Self::Gap(gap) => vec![*gap],
            Self::Term(_) => Vec::new(),
            Self::Operation(_, _, operands) => operands.iter().flat_map(Self::gaps).collect(),
        }
    }
}
