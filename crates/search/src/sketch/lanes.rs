//! Evaluates many candidates of one outline at once. The loops have no branches, so that the compiler
//! turns them into whichever vector instructions the processor has.

use std::ops::Range;

use multiversion::multiversion;

use super::portable::machine::{Arithmetic, Instruction, Operation, Specialized};

/// The most candidates that are evaluated together. Their values stay in the nearest cache.
pub(super) const WIDTH: usize = 256;
/// Loops go on to a multiple of this, as a loop over whole vectors is quicker. Any value is safe in a spare lane.
const VECTOR: usize = 32;

/// A value for each candidate.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column(pub(super) [i64; WIDTH]);

impl Column {
    pub(super) const ZERO: Self = Self([0; WIDTH]);

    /// Moves these lanes, which are in order, to the front.
    pub(super) fn keep(&mut self, lanes: &[u8]) {
        for (place, &lane) in lanes.iter().enumerate() {
            self.0[place % WIDTH] = self.0[usize::from(lane)];
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn fill(lanes: &mut [i64], value: i64) {
    lanes.fill(value);
}

/// Whether the lanes, of which there is at least one, are all alike.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn is_uniform(lanes: &[i64]) -> bool {
    lanes
        .iter()
        .fold(0, |differences, value| differences | value ^ lanes[0])
        == 0
}

/// At least this many of the columns, to work in.
pub(super) fn room(columns: &mut Vec<Column>, count: usize) -> &mut [Column] {
    if columns.len() < count {
        columns.resize(count, Column::ZERO);
    }
    columns
}

/// The lanes below `len` that pass a test.
#[inline(always)]
pub(super) fn lanes_where(
    len: usize,
    lanes: &mut [u8; WIDTH],
    test: impl Fn(usize) -> bool,
) -> &[u8] {
    let mut count = 0;
    for lane in 0..len.min(WIDTH) {
        lanes[count % WIDTH] = lane as u8;
        count += usize::from(test(lane));
    }
    &lanes[..count]
}

/// For each leaf, what each candidate has chosen.
#[derive(Default)]
pub(super) struct Choices {
    pub(super) columns: Vec<Column>,
    pub(super) leaves: usize,
    pub(super) len: usize,
}

impl Choices {
    /// Just this candidate.
    pub(super) fn of(candidate: &[i64]) -> Self {
        let columns = Vec::from_iter(candidate.iter().map(|&choice| Column([choice; WIDTH])));
        Self {
            leaves: columns.len(),
            columns,
            len: 1,
        }
    }

    pub(super) fn candidate(&self, lane: usize) -> impl Iterator<Item = i64> {
        self.columns[..self.leaves]
            .iter()
            .map(move |column| column.0[lane % WIDTH])
    }

    pub(super) fn keep(&mut self, lanes: &[u8]) {
        self.columns[..self.leaves]
            .iter_mut()
            .for_each(|column| column.keep(lanes));
        self.len = lanes.len();
    }

    pub(super) fn clear(&mut self, leaves: usize) {
        room(&mut self.columns, leaves);
        (self.leaves, self.len) = (leaves, 0);
    }

    /// Adds a candidate of `other`.
    pub(super) fn push(&mut self, other: &Self, lane: usize) {
        for (column, choice) in self.columns.iter_mut().zip(other.candidate(lane)) {
            column.0[self.len % WIDTH] = choice;
        }
        self.len += 1;
    }

    /// Becomes a part of the list that joins each of `earlier` to each choice for the `later` leaves.
    pub(super) fn fill(&mut self, earlier: &Self, later: &[Range<i64>], part: Range<u64>) {
        self.clear(earlier.leaves + later.len());
        self.len = (part.end - part.start) as usize;
        let (inherited, own) = self.columns.split_at_mut(earlier.leaves);
        for (column, source) in inherited.iter_mut().zip(&earlier.columns) {
            count(
                &mut column.0[..self.len],
                part.start,
                1,
                0..earlier.len as i64,
            );
            column.0[..self.len]
                .iter_mut()
                .for_each(|choice| *choice = source.0[*choice as usize % WIDTH]);
        }
        let mut stride = earlier.len as u64;
        for (column, choices) in own.iter_mut().zip(later) {
            count(
                &mut column.0[..self.len.next_multiple_of(VECTOR)],
                part.start,
                stride,
                choices.clone(),
            );
            stride = stride.saturating_mul((choices.end - choices.start) as u64);
        }
    }
}

/// Writes one digit of the numbers from `first`: that which moves on after every `stride` of them.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn count(column: &mut [i64], first: u64, stride: u64, digits: Range<i64>) {
    let radix = (digits.end - digits.start) as u64;
    let (digit, offset) = (first / stride % radix, first % stride);
    if stride >= WIDTH as u64 {
        let (before, after) = column.split_at_mut(column.len().min((stride - offset) as usize));
        before.fill(digits.start + digit as i64);
        return after.fill(digits.start + ((digit + 1) % radix) as i64);
    }
    // With such small numbers, a product and a shift divide exactly.
    let (per_stride, offset) = (((1 << 20) / stride + 1) as u32, offset as u32);
    let small = radix.min(WIDTH as u64 + 1) as u32;
    let per_radix = if radix > WIDTH as u64 {
        0
    } else {
        (1 << 20) / small + 1
    };
    for (lane, out) in (0u32..).zip(column) {
        let turns = (offset + lane).wrapping_mul(per_stride) >> 20;
        let sum = digit + u64::from(turns - (turns.wrapping_mul(per_radix) >> 20) * small);
        *out = digits.start + sum.min(sum.wrapping_sub(radix)) as i64;
    }
}

/// Leaves each candidate's value in the first column of `stack`, which has one for each instruction and a
/// spare. `leaves` are what the leaves may be.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn evaluate<'a>(
    stack: &mut [Column],
    program: &[Instruction],
    leaves: &[Range<i64>],
    choices: &Choices,
    terms: &dyn Fn(usize) -> &'a Column,
) {
    let (len, mut depth) = (choices.len.next_multiple_of(VECTOR).min(WIDTH), 0);
    for &Instruction {
        operation,
        arithmetic,
        argument,
    } in program
    {
        depth = depth + 1 - operation.operands();
        let ((below, above), argument) = (stack.split_at_mut(depth), usize::from(argument));
        let out = &mut below[depth - 1].0[..len];
        match operation {
            Operation::Term => each_lane(out, terms(argument), |_, term| term),
            Operation::ChosenLiteral => {
                each_lane(out, &choices.columns[argument], |_, choice| choice)
            }
            Operation::ChosenTerm => {
                for term in leaves[argument].clone() {
                    let sources = choices.columns[argument]
                        .0
                        .iter()
                        .zip(&terms(term as usize).0);
                    for (out, (&chosen, &value)) in out.iter_mut().zip(sources) {
                        // An `if` here would not compile to vector instructions.
                        *out ^= (*out ^ value) & -i64::from(chosen == term);
                    }
                }
            }
            _ if arithmetic.is_wide() => {
                operation.specialize(Sweep::<true>(arithmetic, out, &above[0]))
            }
            _ => operation.specialize(Sweep::<false>(arithmetic, out, &above[0])),
        }
    }
}

#[inline(always)]
fn each_lane(out: &mut [i64], other: &Column, join: impl Fn(i64, i64) -> i64) {
    for (out, other) in out.iter_mut().zip(&other.0) {
        *out = join(*out, *other);
    }
}

/// Applies an operation to each pair of operands, and leaves the result in the first.
struct Sweep<'a, const IS_WIDE: bool>(Arithmetic, &'a mut [i64], &'a Column);

impl<const IS_WIDE: bool> Specialized<()> for Sweep<'_, IS_WIDE> {
    #[inline(always)]
    fn with(self, operation: Operation) {
        let arithmetic = self.0;
        each_lane(
            self.1,
            self.2,
            #[inline(always)]
            |a, b| arithmetic.apply(operation, IS_WIDE, a, b),
        );
    }
}

#[test]
fn counting_gives_each_digit() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let [stride, radix] = [(); 2]
            .map(|()| rng.u64(1..1 << 12) >> rng.u32(..12) | 1)
            .map(|n| n + rng.u64(..2));
        let (first, mut column) = (rng.u64(..1 << 40), [0; WIDTH]);
        count(&mut column, first, stride, 5..5 + radix as i64);
        let digits = (first..).map(|n| 5 + (n / stride % radix) as i64);
        assert!(
            column.into_iter().eq(digits.take(WIDTH)),
            "{stride} {radix}"
        );
    }
}
