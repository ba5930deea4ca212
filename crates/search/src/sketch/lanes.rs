//! Evaluates many candidates of one outline at once. The loops have no branches, so that the compiler
//! turns them into whichever vector instructions the processor has.

use std::ops::Range;

use multiversion::multiversion;

use super::portable::machine::{Arithmetic, Instruction, Operation, Specialized};

/// The most candidates that are evaluated together. Their values stay in the nearest cache.
pub(super) const WIDTH: usize = 512;

/// For each leaf, what each candidate has chosen.
#[derive(Default)]
pub(super) struct Choices {
    pub(super) columns: Vec<[i64; WIDTH]>,
    pub(super) leaves: usize,
    pub(super) len: usize,
}

impl Choices {
    pub(super) fn candidate(&self, lane: usize) -> impl Iterator<Item = i64> {
        self.columns[..self.leaves]
            .iter()
            .map(move |column| column[lane % WIDTH])
    }

    /// Just this candidate.
    pub(super) fn of(candidate: &[i64]) -> Self {
        let columns = Vec::from_iter(candidate.iter().map(|&choice| [choice; WIDTH]));
        Self {
            leaves: columns.len(),
            columns,
            len: 1,
        }
    }

    /// Drops all but these lanes.
    pub(super) fn keep(&mut self, lanes: &mut [u32]) {
        lanes.sort_unstable();
        for column in &mut self.columns[..self.leaves] {
            for (place, &lane) in lanes.iter().enumerate() {
                column[place] = column[lane as usize];
            }
        }
        self.len = lanes.len();
    }

    /// Becomes a part of the list that joins each of `earlier` to each choice for the `later` leaves.
    pub(super) fn fill(&mut self, earlier: &Self, later: &[Range<i64>], part: Range<u64>) {
        (self.leaves, self.len) = (
            earlier.leaves + later.len(),
            (part.end - part.start) as usize,
        );
        if self.columns.len() < self.leaves {
            self.columns.resize(self.leaves, [0; WIDTH]);
        }
        let (inherited, own) = self.columns.split_at_mut(earlier.leaves);
        for (column, source) in inherited.iter_mut().zip(&earlier.columns) {
            count(
                &mut column[..self.len],
                part.start,
                1,
                0..earlier.len as i64,
            );
            column[..self.len]
                .iter_mut()
                .for_each(|choice| *choice = source[*choice as usize % WIDTH]);
        }
        let mut stride = earlier.len as u64;
        for (column, choices) in own.iter_mut().zip(later) {
            count(&mut column[..self.len], part.start, stride, choices.clone());
            stride = stride.saturating_mul((choices.end - choices.start) as u64);
        }
    }
}

/// Writes one digit of the numbers from `first`: that which moves on after every `stride` of them.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn count(column: &mut [i64], first: u64, stride: u64, digits: Range<i64>) {
    let radix = (digits.end - digits.start) as f64;
    let (digit, offset) = (first / stride % radix as u64, first % stride);
    let (per_stride, per_radix) = (1.0 / stride as f64, 1.0 / radix);
    for (lane, out) in (0i32..).zip(column) {
        // The halves keep rounding from mattering.
        let turns = digit as f64 + ((offset as f64 + f64::from(lane) + 0.5) * per_stride).floor();
        let digit = turns - ((turns + 0.5) * per_radix).floor() * radix;
        // SAFETY: it is below the radix.
        *out = digits.start + unsafe { digit.to_int_unchecked::<i64>() };
    }
}

/// Some of the candidates, each at a row of its own.
pub(super) struct Lanes<'a> {
    pub(super) choices: &'a Choices,
    /// For each, its place among the choices, and where its row starts in `terms`.
    pub(super) candidates: &'a [u32],
    pub(super) rows: &'a [u32],
    /// Its length is a power of two.
    pub(super) terms: &'a [i64],
}

#[derive(Default)]
pub(super) struct Stack(Vec<[i64; WIDTH]>);

impl Stack {
    /// Each lane's value.
    pub(super) fn evaluate(&mut self, program: &[Instruction], lanes: &Lanes) -> &[i64] {
        if self.0.len() <= program.len() {
            self.0.resize(program.len() + 1, [0; WIDTH]);
        }
        evaluate(&mut self.0, program, lanes);
        &self.0[0][..lanes.candidates.len()]
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn evaluate(stack: &mut [[i64; WIDTH]], program: &[Instruction], lanes: &Lanes) {
    let (len, mut depth) = (lanes.candidates.len(), 0);
    let term = |row: u32, term: i64| {
        // SAFETY: the mask keeps it within the slice, whose length is a power of two.
        unsafe {
            *lanes
                .terms
                .get_unchecked((row + term as u32) as usize & (lanes.terms.len() - 1))
        }
    };
    assert!(lanes.terms.len().is_power_of_two());
    for &Instruction {
        operation,
        arithmetic,
        argument,
    } in program
    {
        depth = depth + 1 - operation.operands();
        let (below, above) = stack.split_at_mut(depth);
        let out = &mut below[depth - 1][..len];
        match operation {
            Operation::Term => out
                .iter_mut()
                .zip(lanes.rows)
                .for_each(|(out, &row)| *out = term(row, argument.into())),
            Operation::ChosenTerm | Operation::ChosenLiteral => {
                let column = &lanes.choices.columns[usize::from(argument)];
                for (out, &candidate) in out.iter_mut().zip(lanes.candidates) {
                    *out = column[candidate as usize % WIDTH];
                }
                if operation == Operation::ChosenTerm {
                    out.iter_mut()
                        .zip(lanes.rows)
                        .for_each(|(out, &row)| *out = term(row, *out));
                }
            }
            _ if arithmetic.is_wide() => {
                operation.specialize(Sweep::<true>(arithmetic, out, &above[0]))
            }
            _ => operation.specialize(Sweep::<false>(arithmetic, out, &above[0])),
        }
    }
}

/// Applies an operation to each pair of operands, and leaves the result in the first.
struct Sweep<'a, const IS_WIDE: bool>(Arithmetic, &'a mut [i64], &'a [i64]);

impl<const IS_WIDE: bool> Specialized<()> for Sweep<'_, IS_WIDE> {
    #[inline(always)]
    fn with(self, operation: Operation) {
        for (a, &b) in self.1.iter_mut().zip(self.2) {
            *a = self.0.apply(operation, IS_WIDE, *a, b);
        }
    }
}
