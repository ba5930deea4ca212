//! Makes one key of a table's variables.

use std::collections::HashMap;

use golf_search::{Request, Variable};
use golf_source::integer::Integer;
use golf_source::operator::{Op, Precedence};

use crate::code::{Code, CodeType, Spelling, bounds_of};
use crate::lookup::Lookup;

/// The largest modulus that is tried on each of several variables.
const MAX_MODULUS: i128 = 32;

/// Code for a key, and its value on each row.
#[derive(Clone)]
pub(crate) struct Index {
    pub(crate) code: Code,
    pub(crate) keys: Vec<i128>,
}

/// The indices that tell apart the rows with different `values`, the tightest first.
pub(crate) fn candidates(request: &Request, values: &[i128]) -> Vec<Index> {
    let column =
        |(place, variable)| Index::of(variable, request.inputs.iter().map(|row| row[place]));
    let mut columns = Vec::from_iter(request.variables.iter().enumerate().map(column));
    for place in (0..columns.len()).rev() {
        let column = columns.remove(place);
        if !decide(&columns, values) {
            columns.insert(place, column);
        }
    }
    let mut all = Vec::new();
    for mut digits in [columns.clone(), reduced(columns.clone(), values)] {
        for _ in 0..2 {
            all.extend(row_major(&digits, values.len()));
            digits.reverse();
        }
    }
    if let [a, b] = &columns[..] {
        let joined = [Op::Add, Op::Sub, Op::Mul, Op::Xor].map(|op| a.join(op, b));
        let others = joined.into_iter().chain([triangle(a, b)]).flatten();
        all.extend(others.filter(|index| decide(std::slice::from_ref(index), values)));
    }
    let from_zero = Vec::from_iter(all.iter().filter_map(Index::shifted_to_zero));
    all.extend(from_zero);
    all.retain(|index| index.code.bounds.0 >= 0);
    all.sort_by_cached_key(|index| (index.code.bounds.1, index.code.bytes(None)));
    let mut distinct = Vec::<Index>::new();
    for index in all {
        if distinct.iter().all(|other| other.keys != index.keys) {
            distinct.push(index);
        }
    }
    distinct
}

fn decide(columns: &[Index], values: &[i128]) -> bool {
    let mut seen = HashMap::new();
    values.iter().enumerate().all(|(row, value)| {
        let key = Vec::from_iter(columns.iter().map(|column| column.keys[row]));
        *seen.entry(key).or_insert(value) == value
    })
}

/// Each of several variables by its smallest remainder that still decides the values.
fn reduced(mut columns: Vec<Index>, values: &[i128]) -> Vec<Index> {
    for place in (0..columns.len()).filter(|_| values.len() > 1) {
        let whole = columns[place].clone();
        let (low, high) = whole.code.bounds;
        let moduli = 2..=high.saturating_sub(low).min(MAX_MODULUS);
        let mut remainders = moduli.filter_map(|modulus| whole.with(Op::Rem, modulus));
        let is_reduced = columns.len() > 1
            && remainders.any(|remainder| {
                columns[place] = remainder;
                decide(&columns, values)
            });
        if !is_reduced {
            columns[place] = whole;
        }
    }
    columns
}

/// The variables as the digits of one number, highest first.
fn row_major(digits: &[Index], rows: usize) -> Option<Index> {
    let Some((first, rest)) = digits.split_first() else {
        return Some(Index::constant(0, rows));
    };
    rest.iter().try_fold(first.clone(), |high, digit| {
        let (low, top) = digit.code.bounds;
        high.with(Op::Mul, top.checked_sub(low)?.checked_add(1)?)?
            .join(Op::Add, digit)
    })
}

/// Numbers the pairs in which order does not matter: the greater's triangular number, plus the lesser.
fn triangle(a: &Index, b: &Index) -> Option<Index> {
    let pick = |method, choose: fn(i128, i128) -> i128| {
        let keys = Vec::from_iter(a.keys.iter().zip(&b.keys).map(|(&a, &b)| choose(a, b)));
        let code = a
            .code
            .call(method, &b.code, bounds_of(keys.iter().copied()));
        Index { code, keys }
    };
    let mut greater = pick("max", i128::max);
    greater.code = greater.code.shared(2);
    let product = greater.join(Op::Mul, &greater.with(Op::Add, 1)?)?;
    product
        .with(Op::Div, 2)?
        .join(Op::Add, &pick("min", i128::min))
}

impl Index {
    fn of(variable: &Variable, keys: impl Iterator<Item = i128>) -> Self {
        let precedence = match variable.is_cast() {
            true => Precedence::Cast,
            false => Precedence::Atom,
        };
        let spelling = match &variable.character {
            Some(name) => Spelling::new(name.clone(), CodeType::Char, Precedence::Atom),
            None => Spelling::new(
                variable.text.clone(),
                CodeType::Own(variable.ty),
                precedence,
            ),
        };
        Self::new(spelling, keys.collect())
    }

    pub(crate) fn new(spelling: Spelling, keys: Vec<i128>) -> Self {
        let code = Code::term(spelling, bounds_of(keys.iter().copied()));
        Self { code, keys }
    }

    /// `None` if it gives one key to rows with different `values`.
    pub(crate) fn lookup(self, values: &[i128]) -> Option<Lookup> {
        let entries = self.keys.into_iter().zip(values.iter().copied());
        Lookup::new(self.code, entries, None)
    }

    fn constant(n: i128, rows: usize) -> Self {
        Self {
            code: Code::number(n),
            keys: vec![n; rows],
        }
    }

    fn keys_with(&self, op: Op, others: &[i128]) -> Option<Vec<i128>> {
        let pairs = self.keys.iter().zip(others);
        pairs
            .map(|(&a, &b)| op.apply(a, b, Integer::I128, false))
            .collect()
    }

    fn join(&self, op: Op, other: &Self) -> Option<Self> {
        let keys = self.keys_with(op, &other.keys)?;
        let code = (self.code).join_within(op, &other.code, bounds_of(keys.iter().copied()));
        code.bytes(None).map(|_| Self { code, keys })
    }

    fn with(&self, op: Op, n: i128) -> Option<Self> {
        let keys = self.keys_with(op, &vec![n; self.keys.len()])?;
        let mut code = self.code.with(op, n);
        code.bounds = bounds_of(keys.iter().copied());
        code.bytes(None).map(|_| Self { code, keys })
    }

    fn shifted_to_zero(&self) -> Option<Self> {
        let low = self.code.bounds.0;
        // Subtracting takes two bytes, which one or two unused slots do not.
        self.with(Op::Add, low.checked_neg()?)
            .filter(|_| !(0..2).contains(&low))
    }
}
