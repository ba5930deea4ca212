//! Inside a compiled sketch: takes the search's requests, and gives each site its value.
//!
//! A request starts with its kind and the [`RunLimits`]. `../requests.rs` writes the rest.

use std::collections::BTreeMap;

use super::machine::{Instruction, Operation, Specialized};
use super::words::{Reader, mix, put_list};

/// Runs candidates to their end.
pub const CANDIDATES: i64 = 0;
/// Runs on values that are given, up to the first row that has none.
pub const PROBES: i64 = 1;

/// How many runs are made with guessed values, to see whether any value could help.
pub const GUESSES: i64 = 7;

/// The most terms of a site, and leaves of a candidate.
pub const MAX_TERMS: usize = 32;
pub const MAX_LEAVES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunLimits {
    /// How many loop bodies and calls may run before any right output. Each right print or case allows more.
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
    /// A probe reached a row that it has no value for.
    NewRow,
    /// It made the same mistake with whatever values were guessed for the rest.
    Hopeless,
}

impl Ending {
    pub fn decode(word: i64) -> Self {
        let known = [
            Self::Failed,
            Self::Short,
            Self::Passed,
            Self::Unfinished,
            Self::NewRow,
            Self::Hopeless,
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
    /// One for each site, which is empty if its values are guessed. A probe has none.
    programs: Vec<Vec<Instruction>>,
    choices: [i64; MAX_LEAVES],
    stack: [i64; MAX_LEAVES],
    /// By their keys, the values that all the probes of a request give.
    listed_rows: BTreeMap<i64, i64>,
    /// The values that a probe gives to the other rows in turn, and how many it has given.
    script: Vec<i64>,
    given: usize,
    /// Whether the row that takes the script's first value keeps it, and that row's key.
    keeps_first: bool,
    first_key: i64,
    /// Unless it is 0, the seed of small values for the rows that have none.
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
        self.listed_rows.clear();
        self.script.clear();
        self.seed = 0;
        let mut number = 0;
        while !request.0.is_empty() {
            for program in &mut self.programs {
                program.clear();
                program.extend(request.list().iter().map(|&word| Instruction::decode(word)));
            }
            let (leaves, is_partial) = (request.size(), self.programs.iter().any(Vec::is_empty));
            for choices in request.list().chunks(leaves) {
                self.choices[..leaves].copy_from_slice(choices);
                let ending = match is_partial {
                    true if self.is_hopeless(limits, run) => Ending::Failed,
                    true => Ending::NewRow,
                    false => run(self, limits, 0).ending,
                };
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
        self.listed_rows.clear();
        self.keeps_first = request.word() != 0;
        let first_case = request.size();
        for row in request.list().chunks(2) {
            self.listed_rows.insert(row[0], row[1]);
        }
        while !request.0.is_empty() {
            let usual_site = request.word();
            self.seed = request.word();
            self.script.clear();
            self.script.extend_from_slice(request.list());
            self.new_row.clear();
            self.given = 0;
            let Outcome {
                mut ending,
                progress,
                mistake,
            } = run(self, limits, first_case);
            let is_unusual = self
                .new_row
                .first()
                .is_some_and(|&site| usual_site >= 0 && site != usual_site);
            if is_unusual && self.is_hopeless(limits, run) {
                ending = Ending::Hopeless;
            }
            reply.extend([ending as i64, progress.0 as i64, progress.1 as i64, mistake]);
            put_list(reply, &self.new_row);
        }
    }

    /// In `a=?;b=?;print!("{a}")`, a wrong `a` shows only after `b` has been asked for. Guesses for `b` find
    /// it out, though they cannot prove it.
    fn is_hopeless(&mut self, limits: RunLimits, run: Run) -> bool {
        let (mut first, mut agreeing) = (None, 0);
        let all_agree = (1..=GUESSES).all(|seed| {
            (self.seed, self.given) = (seed, 0);
            let outcome = run(self, limits, 0);
            // A guess may cause a panic, which says nothing.
            let is_panic = outcome.ending == Ending::Failed && outcome.mistake == 0;
            agreeing += i64::from(!is_panic);
            is_panic || outcome.mistake != 0 && *first.get_or_insert(outcome) == outcome
        });
        self.seed = 0;
        all_agree && agreeing > GUESSES / 2
    }

    /// What a site gives, which is `FAILED` for a panic. `None` if the run is to end at a new row.
    #[inline]
    pub fn value(&mut self, site: usize, terms: &[i64]) -> Option<i64> {
        let Some(program) = self
            .programs
            .get(site)
            .filter(|program| !program.is_empty())
        else {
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
        Some(machine.top)
    }

    #[inline(never)]
    fn listed_value(&mut self, site: usize, terms: &[i64]) -> Option<i64> {
        let key = row_key(site, terms);
        if let Some(&value) = self.listed_rows.get(&key) {
            return Some(value);
        }
        if self.given == 0 {
            self.first_key = key;
        } else if self.keeps_first && key == self.first_key && !self.script.is_empty() {
            return Some(self.script[0]);
        }
        self.given += 1;
        match self.script.get(self.given - 1) {
            Some(&value) => Some(value),
            None if self.seed != 0 => Some(mix(key, self.seed) >> 40 & 127 >> (self.seed % 7)),
            None => {
                self.new_row.push(site as i64);
                self.new_row.extend_from_slice(terms);
                None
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
