//! Inside a compiled sketch: takes the search's requests, and gives each site its value.
//!
//! A request starts with its kind and the [`RunLimits`]. `../requests.rs` writes the rest.

use std::collections::BTreeMap;

use super::machine::{FAILED, Instruction, Operation, Specialized};
use super::words::{Reader, mix, put_list};

/// Runs candidates to their end.
pub const CANDIDATES: i64 = 0;
/// Runs on the values that some rows list, up to the first row that is not listed.
pub const PROBES: i64 = 1;

/// The most terms of a site, and leaves of a candidate.
pub const MAX_TERMS: usize = 32;
pub const MAX_LEAVES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunLimits {
    /// How many loop bodies and calls may run without any right output.
    pub steps: i64,
    /// A case passes as soon as all its output is there, whatever would follow.
    pub ends_early: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// Its result was wrong, or it panicked.
    Failed,
    /// Its output was right, but it ended too soon.
    Short,
    Passed,
    /// It reached a limit, so it may yet be right.
    Unfinished,
    /// A probe reached a row that it does not list.
    NewRow,
}

impl Ending {
    pub fn decode(word: i64) -> Self {
        let known = [
            Self::Failed,
            Self::Short,
            Self::Passed,
            Self::Unfinished,
            Self::NewRow,
        ];
        known
            .get(word as usize)
            .copied()
            .unwrap_or(Self::Unfinished)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub ending: Ending,
    /// The case at which it ended, and the right bytes of output on that case.
    pub progress: (usize, usize),
    /// A hash of the wrong output, or 0 if there was none.
    pub mistake: i64,
}

/// Runs the sketch from the case of this number.
pub type Run<'a> = &'a mut dyn FnMut(&mut Driver, RunLimits, usize) -> Outcome;

/// A site and the values of its terms, on which alone a candidate's value depends.
pub fn row_key(site: usize, terms: &[i64]) -> i64 {
    terms
        .iter()
        .fold(mix(1, site as i64), |hash, &term| mix(hash, term))
}

/// Nothing here allocates during a run, whose memory is thrown away.
#[derive(Default)]
pub struct Driver {
    /// One for each site, or none during a probe.
    programs: Vec<Vec<Instruction>>,
    choices: [i64; MAX_LEAVES],
    stack: [i64; MAX_LEAVES],
    /// By their keys, the values that all the probes of a request list, and those of this one.
    shared_rows: BTreeMap<i64, i64>,
    own_rows: Vec<i64>,
    /// Unless it is 0, the seed of small values for the rows that are not listed.
    seed: i64,
    /// The site and the terms of the row that ended a probe.
    new_row: Vec<i64>,
}

impl Driver {
    pub fn answer(&mut self, request: &[i64], run: Run, reply: &mut Vec<i64>) {
        let mut request = Reader(request);
        let kind = request.word();
        let limits = RunLimits {
            steps: request.word(),
            ends_early: request.word() != 0,
        };
        match kind {
            CANDIDATES => self.run_candidates(request, limits, run, reply),
            _ => self.run_probes(request, limits, run, reply),
        }
    }

    /// Replies with the number and the ending of each that did not fail.
    fn run_candidates(
        &mut self,
        mut request: Reader,
        limits: RunLimits,
        run: Run,
        reply: &mut Vec<i64>,
    ) {
        self.programs.resize(request.size(), Vec::new());
        let mut number = 0;
        while !request.0.is_empty() {
            for program in &mut self.programs {
                program.clear();
                program.extend(request.list().iter().map(|&word| Instruction::decode(word)));
            }
            let leaves = request.size();
            for choices in request.list().chunks(leaves) {
                self.choices[..leaves].copy_from_slice(choices);
                let ending = run(self, limits, 0).ending;
                if ending != Ending::Failed {
                    reply.extend([number, ending as i64]);
                }
                number += 1;
            }
        }
    }

    /// Replies with the outcome and the new row of each.
    fn run_probes(
        &mut self,
        mut request: Reader,
        limits: RunLimits,
        run: Run,
        reply: &mut Vec<i64>,
    ) {
        self.programs.clear();
        self.new_row.reserve(1 + MAX_TERMS);
        self.shared_rows.clear();
        for row in request.list().chunks(2) {
            self.shared_rows.insert(row[0], row[1]);
        }
        let first_case = request.size();
        while !request.0.is_empty() {
            self.seed = request.word();
            self.own_rows.clear();
            self.own_rows.extend_from_slice(request.list());
            self.new_row.clear();
            let Outcome {
                ending,
                progress,
                mistake,
            } = run(self, limits, first_case);
            reply.extend([ending as i64, progress.0 as i64, progress.1 as i64, mistake]);
            put_list(reply, &self.new_row);
        }
    }

    /// What a site gives, or how the run ends there.
    #[inline]
    pub fn value(&mut self, site: usize, terms: &[i64]) -> Result<i64, Ending> {
        let Some(program) = self.programs.get(site) else {
            return self.listed_value(site, terms);
        };
        let mut machine = Machine {
            top: 0,
            depth: 0,
            stack: &mut self.stack,
            choices: &self.choices,
            terms,
        };
        for instruction in program {
            instruction
                .operation
                .specialize((&mut machine, instruction));
        }
        if machine.top == FAILED {
            Err(Ending::Failed)
        } else {
            Ok(machine.top)
        }
    }

    #[inline(never)]
    fn listed_value(&mut self, site: usize, terms: &[i64]) -> Result<i64, Ending> {
        let key = row_key(site, terms);
        let own = self.own_rows.chunks(2).find(|row| row[0] == key);
        match own
            .map(|row| &row[1])
            .or_else(|| self.shared_rows.get(&key))
        {
            Some(&value) => Ok(value),
            None if self.seed != 0 => Ok(mix(key, self.seed) >> 40 & 127 >> (self.seed % 7)),
            None => {
                self.new_row.push(site as i64);
                self.new_row.extend_from_slice(terms);
                Err(Ending::NewRow)
            }
        }
    }
}

/// Evaluates one candidate. `../lanes.rs` does the same for many at once.
struct Machine<'a> {
    /// The last value, which is not on the stack.
    top: i64,
    depth: usize,
    stack: &'a mut [i64; MAX_LEAVES],
    choices: &'a [i64; MAX_LEAVES],
    terms: &'a [i64],
}

impl Specialized<()> for (&mut Machine<'_>, &Instruction) {
    #[inline(always)]
    fn with(self, operation: Operation) {
        let (
            machine,
            &Instruction {
                arithmetic,
                argument,
                ..
            },
        ) = self;
        let (argument, top) = (usize::from(argument) % MAX_LEAVES, machine.top);
        let apply = |a, b| match arithmetic.is_wide() {
            true => arithmetic.apply(operation, true, a, b),
            false => arithmetic.apply(operation, false, a, b),
        };
        machine.top = match operation.operands() {
            0 => {
                machine.stack[machine.depth % MAX_LEAVES] = top;
                machine.depth += 1;
                match operation {
                    Operation::Term => machine.terms[argument],
                    Operation::ChosenTerm => machine.terms[machine.choices[argument] as usize],
                    _ => machine.choices[argument],
                }
            }
            1 => apply(top, 0),
            _ => {
                machine.depth -= 1;
                apply(machine.stack[machine.depth % MAX_LEAVES], top)
            }
        };
    }
}
