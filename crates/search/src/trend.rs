//! Peels a short trend, such as `3*x` or `x/4+y`, off the outputs. The families then solve the
//! residue as a problem of its own, and each of their answers is joined to the trend again.

use golf_source::integer::Integer;

use super::arithmetic::extremes;
use super::expr::{Expr, Op, Unary};
use super::problem::Problem;
use super::stop::Stop;

/// About the information that a byte of a solved constant holds.
const BITS_PER_BYTE: f64 = 3.5;
/// A trend must save this many bits more than it costs, or it may be a coincidence.
const MIN_SAVED_BITS: f64 = 8.0;
/// The residue must fit a byte, and span at most a third of what the outputs do.
const MAX_SPAN: i64 = 256;
const MIN_SHRINKAGE: i64 = 3;
/// Trends are compared on at most this many rows, and the best is then checked on all.
const SAMPLE_ROWS: usize = 48;
const MAX_TERMS: usize = 4;
/// Only the first part of a trend may have a larger factor or divisor.
const SMALL_FACTOR: i64 = 12;
const LARGEST_FACTOR: i64 = 99;

#[derive(Clone, Copy, PartialEq)]
enum SummandSign {
    Plus,
    Minus,
}

pub(super) struct Trend {
    /// The same problem, with the residue as its outputs.
    pub(super) residue: Problem,
    form: TrendForm,
    /// What it adds to the residue's expression, apart from parentheses.
    pub(super) bytes: usize,
}

enum TrendForm {
    /// The parts, and the sign of the residue.
    Sum(Vec<(SummandSign, Expr)>, SummandSign),
    Xor(Expr),
}

/// One summand of a trend.
struct Summand {
    expr: Expr,
    /// With the operator that joins it.
    bytes: usize,
    /// On the sample rows.
    values: Vec<i64>,
    is_small: bool,
}

impl Trend {
    /// The trend that leaves the least information, if it leaves clearly less than there was.
    pub(super) fn find(problem: &Problem, stop: &Stop) -> Option<Self> {
        let targets = problem.question.exact_targets()?;
        // Where each term is used once, the bank is pruned for these outputs and fits no others.
        if problem.shape.is_some() || problem.discount() > 0 {
            return None;
        }
        let rows = Vec::from_iter((0..targets.len()).step_by(targets.len().div_ceil(SAMPLE_ROWS)));
        let outputs = rows.iter().map(|&row| narrow(targets[row]));
        let outputs: Vec<_> = outputs.collect::<Option<_>>()?;
        let (min, max) = extremes(&outputs);
        let span = max - min + 1;
        if span < MIN_SHRINKAGE {
            return None;
        }
        let mut best = ScoreToBeat {
            rows: targets.len() as f64,
            bits: targets.len() as f64 * (span as f64).log2() - MIN_SAVED_BITS,
            max_span: MAX_SPAN.min(span / MIN_SHRINKAGE),
        };
        let parts = parts(problem, &rows, &outputs, stop);
        let mut form = best_sum(&parts, &outputs, &mut best, stop);
        for part in &parts {
            let residues = outputs.iter().zip(&part.values).map(|(a, b)| a ^ b);
            if best.is_beaten_by(residues, part.bytes) {
                form = Some(TrendForm::Xor(part.expr.clone()));
            }
        }
        Self::peel(problem, targets, form?)
    }

    fn peel(problem: &Problem, targets: &[i128], mut form: TrendForm) -> Option<Self> {
        let mut residues = Vec::new();
        for (input, &target) in problem.inputs.iter().zip(targets) {
            let value = |expr: &Expr| narrow(problem.eval(expr, input)?);
            let mut residue = narrow(target)?;
            match &form {
                TrendForm::Xor(expr) => residue ^= value(expr)?,
                TrendForm::Sum(parts, _) => {
                    for (sign, expr) in parts {
                        residue -= sign.factor() * value(expr)?;
                    }
                }
            }
            residues.push(i128::from(residue));
        }
        let (min, max) = extremes(&residues);
        if let TrendForm::Sum(_, sign) = &mut form
            && max <= 0
        {
            *sign = SummandSign::Minus;
            residues.iter_mut().for_each(|n| *n = -*n);
        }
        if max - min >= MAX_SPAN.into() || !residues.iter().all(|&n| problem.ty.holds(n)) {
            return None;
        }
        let length = |expr: &Expr| expr.print(&problem.scope).len() + 1;
        let bytes = match &form {
            TrendForm::Xor(expr) => length(expr),
            TrendForm::Sum(parts, _) => parts.iter().map(|(_, expr)| length(expr)).sum(),
        };
        Some(Self {
            residue: problem.with_outputs(residues),
            form,
            bytes,
        })
    }

    /// The ways to make a whole answer of an expression for the residue.
    pub(super) fn join(&self, expr: Expr) -> Vec<Expr> {
        let Problem {
            scope, ty, inputs, ..
        } = &self.residue;
        // A constant that is too large for the terms' type widens the trend to its own.
        let fits = |ty: &Integer| expr.eval(*ty, &inputs[0], scope).is_some();
        let wider = match expr.own_type(scope).is_none() && !fits(ty) {
            true => [Integer::I32, Integer::I64, Integer::I128]
                .into_iter()
                .find(fits),
            false => None,
        };
        let typed = match expr.own_type(scope) {
            Some(_) => expr.casts(*ty, scope),
            None => vec![expr],
        };
        let join = |expr: Expr| match &self.form {
            TrendForm::Xor(trend) => expr.binary(Op::Xor, trend.clone()),
            TrendForm::Sum(parts, sign) => {
                let mut summands = parts.clone();
                add_summands(expr, *sign, &mut summands);
                sum(summands)
            }
        };
        let wholes = typed.into_iter().map(join);
        match wider {
            Some(wider) => wholes.map(|whole| whole.retyped(wider, scope)).collect(),
            None => wholes.collect(),
        }
    }
}

impl SummandSign {
    fn factor(self) -> i64 {
        if self == Self::Plus { 1 } else { -1 }
    }

    fn opposite(self) -> Self {
        if self == Self::Plus {
            Self::Minus
        } else {
            Self::Plus
        }
    }
}

/// The score to beat: the bits of a residue and of its trend together.
struct ScoreToBeat {
    rows: f64,
    bits: f64,
    max_span: i64,
}

impl ScoreToBeat {
    /// Takes the new score if it is better. Most residues spread too far within a few rows.
    fn is_beaten_by(&mut self, residues: impl Iterator<Item = i64>, bytes: usize) -> bool {
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        for residue in residues {
            (min, max) = (min.min(residue), max.max(residue));
            if max - min >= self.max_span {
                return false;
            }
        }
        // A residue that neither starts nor ends at zero needs an offset.
        let bytes = bytes + if min == 0 || max == 0 { 0 } else { 2 };
        let bits = self.rows * ((max - min + 1) as f64).log2() + BITS_PER_BYTE * bytes as f64;
        let is_better = bits < self.bits;
        self.bits = self.bits.min(bits);
        is_better
    }
}

/// Tries every part alone and with each small one, and then a third on the best of those.
fn best_sum(
    parts: &[Summand],
    outputs: &[i64],
    best: &mut ScoreToBeat,
    stop: &Stop,
) -> Option<TrendForm> {
    let signed = || {
        parts
            .iter()
            .flat_map(|part| [(SummandSign::Plus, part), (SummandSign::Minus, part)])
    };
    let small = Vec::from_iter(signed().filter(|(_, part)| part.is_small));
    let mut extend = |start: &[(SummandSign, &Summand)]| {
        let mut rest = outputs.to_vec();
        for (sign, part) in start {
            for (residue, value) in rest.iter_mut().zip(&part.values) {
                *residue -= sign.factor() * value;
            }
        }
        let bytes = start.iter().map(|(_, part)| part.bytes).sum();
        let mut extension = best
            .is_beaten_by(rest.iter().copied(), bytes)
            .then_some(None);
        for &(sign, part) in &small {
            let residues = rest.iter().zip(&part.values);
            let residues = residues.map(|(residue, value)| residue - sign.factor() * value);
            if best.is_beaten_by(residues, bytes + part.bytes) {
                extension = Some(Some((sign, part)));
            }
        }
        extension
    };
    let mut chosen = Vec::new();
    for first in stop.cut_short(signed()) {
        if let Some(second) = extend(&[first]) {
            chosen = [first].into_iter().chain(second).collect();
        }
    }
    if chosen.is_empty() {
        return None;
    }
    chosen.extend(extend(&chosen).flatten());
    let parts = chosen.iter().map(|(sign, part)| (*sign, part.expr.clone()));
    Some(TrendForm::Sum(parts.collect(), SummandSign::Plus))
}

/// Each term and each product of two, alone and times or over a literal.
fn parts(problem: &Problem, rows: &[usize], outputs: &[i64], stop: &Stop) -> Vec<Summand> {
    let part = |expr: Expr, is_small| {
        let value = |&row: &usize| narrow(problem.eval(&expr, &problem.inputs[row])?);
        Some(Summand {
            values: rows.iter().map(value).collect::<Option<_>>()?,
            bytes: expr.print(&problem.scope).len() + 1,
            expr,
            is_small,
        })
    };
    let terms = &problem.terms[..problem.terms.len().min(MAX_TERMS)];
    let mut parts = Vec::new();
    for (index, term) in terms.iter().enumerate() {
        let products = terms[index..].iter().map(|other| {
            (
                term.expr.clone().binary(Op::Mul, other.expr.clone()),
                SMALL_FACTOR,
            )
        });
        for (expr, largest) in [(term.expr.clone(), LARGEST_FACTOR)]
            .into_iter()
            .chain(products)
        {
            let Some(base) = part(expr.clone(), true) else {
                continue;
            };
            let slope = slope(&base.values, outputs);
            let steep = (slope - 1..=slope + 1).filter(|&factor| factor > largest);
            parts.push(base);
            for factor in stop.cut_short((2..=largest).chain(steep)) {
                let is_small = factor <= SMALL_FACTOR && largest == LARGEST_FACTOR;
                for op in [Op::Mul, Op::Div] {
                    parts.extend(part(expr.clone().with(op, factor), is_small));
                }
            }
        }
    }
    parts
}

/// How steep the line is between the rows with the least and the greatest value.
fn slope(values: &[i64], outputs: &[i64]) -> i64 {
    let points = Vec::from_iter(values.iter().copied().zip(outputs.iter().copied()));
    let (first, last) = (points.iter().min(), points.iter().max());
    first.zip(last).map_or(0, |(first, last)| {
        ((last.1 - first.1) / (last.0 - first.0).max(1)).abs()
    })
}

/// Takes a sum apart, so that it needs no parentheses in a longer one.
fn add_summands(expr: Expr, sign: SummandSign, summands: &mut Vec<(SummandSign, Expr)>) {
    match expr {
        Expr::Literal(0) => {}
        Expr::Binary(op @ (Op::Add | Op::Sub), a, b) => {
            add_summands(*a, sign, summands);
            add_summands(
                *b,
                if op == Op::Add { sign } else { sign.opposite() },
                summands,
            );
        }
        _ => summands.push((sign, expr)),
    }
}

/// Adds before it subtracts, which saves a sign and keeps an unsigned sum in range.
fn sum(mut summands: Vec<(SummandSign, Expr)>) -> Expr {
    summands.sort_by_key(|(sign, _)| *sign == SummandSign::Minus);
    let mut total: Option<Expr> = None;
    for (sign, expr) in summands {
        total = Some(match (total, sign) {
            (None, SummandSign::Plus) => expr,
            (None, SummandSign::Minus) => negated(expr),
            (Some(total), SummandSign::Plus) => total.binary(Op::Add, expr),
            (Some(total), SummandSign::Minus) => total.binary(Op::Sub, expr),
        });
    }
    total.unwrap_or(Expr::Literal(0))
}

fn negated(expr: Expr) -> Expr {
    match expr {
        Expr::Binary(op @ (Op::Mul | Op::Div), a, b) => negated(*a).binary(op, *b),
        _ => expr.unary(Unary::Neg),
    }
}

/// Values of 48 bits leave room to add a few without overflow.
fn narrow(n: i128) -> Option<i64> {
    (n.unsigned_abs() < 1 << 48).then_some(n as i64)
}
