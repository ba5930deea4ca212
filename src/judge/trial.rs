//! Running a solution on a suite, and settling on one failure to report.

use super::executable::{Executable, Job, Printed, Stop};
use super::frames::Frames;
use super::outcome::{FailingCase, Failure, Fault};
use super::suite::Suite;
use super::{Judge, compare};
use crate::Result;
use crate::collection::wire;

/// An input that a solution fails on.
pub(super) struct Miss {
    pub(super) input: Vec<u8>,
    pub(super) expected: Vec<u8>,
    pub(super) fault: Fault,
}

/// How one process fared on some cases.
pub(super) enum Attempt {
    Passed,
    /// One case took longer than the patience allowed, which proves nothing.
    Stalled,
    Failed(Miss),
}

/// An encoded input and its expected result.
pub(super) type Pair<'a> = (&'a [u8], &'a [u8]);

impl Judge {
    /// A passing solution costs one run, in a shuffled order. Any failure is
    /// looked for again in the suite's own order, so the report does not depend
    /// on the shuffle. The first run is impatient, so that an endless loop costs
    /// little more than one time limit.
    pub(super) fn try_on(
        &self,
        executable: &Executable,
        suite: &Suite,
    ) -> Result<(Option<Failure>, Printed)> {
        let ordered = suite.pairs();
        let mut shuffled = ordered.clone();
        fastrand::shuffle(&mut shuffled);

        let (mut attempt, mut printed) = self.attempt(executable, &shuffled, true)?;
        if let Attempt::Stalled = attempt {
            if let (Attempt::Failed(miss), printed) = self.attempt(executable, &ordered, false)? {
                return self.report(executable, miss, printed);
            }
            (attempt, printed) = self.attempt(executable, &shuffled, false)?;
        }
        if let Attempt::Passed = attempt {
            attempt = self.probe_for_counting(executable, &shuffled)?;
        }
        let Attempt::Failed(miss) = attempt else {
            return Ok((None, printed));
        };
        // A solution that is slow throughout has no one input to blame.
        if !matches!(miss.fault, Fault::Timeout(_)) {
            let reversed = ordered.iter().rev().copied().collect();
            for order in [ordered, reversed] {
                if let (Attempt::Failed(miss), printed) = self.attempt(executable, &order, false)? {
                    return self.report(executable, miss, printed);
                }
            }
        }
        self.report(executable, miss, printed)
    }

    /// Among few cases, a solution that only counts its calls could guess the
    /// shuffle. But it must then give the same first answer in a new process,
    /// so start one on a case that needs another.
    fn probe_for_counting(&self, executable: &Executable, passed: &[Pair]) -> Result<Attempt> {
        let differs =
            |(_, expected): &&Pair| !compare::accepts(self.manifest(), expected, passed[0].1);
        match passed.iter().find(differs) {
            Some(&case) => Ok(self.attempt(executable, &[case], false)?.0),
            None => Ok(Attempt::Passed),
        }
    }

    pub(super) fn attempt(
        &self,
        executable: &Executable,
        cases: &[Pair],
        impatient: bool,
    ) -> Result<(Attempt, Printed)> {
        let manifest = self.manifest();
        let inputs: Frames = cases.iter().map(|(input, _)| input).collect();
        let job = Job {
            compares: true,
            patience: impatient.then(|| self.patience()),
            ..Job::new(&inputs, manifest.limits)
        };
        let run = executable.run(job, |index, actual| {
            compare::accepts(manifest, cases[index].1, actual)
        })?;
        let Some((index, stop)) = run.stopped else {
            return Ok((Attempt::Passed, run.printed));
        };
        let (input, expected) = cases[index];
        let fault = match stop {
            Stop::Stalled => return Ok((Attempt::Stalled, run.printed)),
            Stop::Rejected(actual) => compare::wrong_answer(manifest, expected, &actual),
            Stop::Fault(fault) => fault,
        };
        let miss = Miss {
            input: input.to_vec(),
            expected: expected.to_vec(),
            fault,
        };
        Ok((Attempt::Failed(miss), run.printed))
    }

    pub(super) fn patience(&self) -> std::time::Duration {
        self.manifest().limits.time / 10
    }

    /// Repeats a failure alone, which isolates its prints, and shrinks it.
    /// Running into a limit again would take too long.
    fn report(
        &self,
        executable: &Executable,
        mut miss: Miss,
        mut printed: Printed,
    ) -> Result<(Option<Failure>, Printed)> {
        let mut passes_alone = false;
        if miss.fault.is_quick_to_repeat() {
            match self.attempt(executable, &[(&miss.input, &miss.expected)], false)? {
                (Attempt::Failed(alone), own) => {
                    (miss, printed) = self.shrink(executable, alone, own)?
                }
                _ => passes_alone = true,
            }
        }
        let manifest = self.manifest();
        let example = manifest
            .examples
            .iter()
            .find(|e| wire::encode(&e.input) == miss.input);
        let case = FailingCase {
            input: self.input(&miss.input),
            expected: wire::decode(&manifest.signature.result, &miss.expected),
            name: example.and_then(|example| example.name.clone()),
            drawing: self.draw(&miss.input),
            passes_alone,
        };
        let failure = Failure {
            fault: miss.fault,
            case: Some(case),
        };
        Ok((Some(failure), printed))
    }
}

impl Fault {
    pub(super) fn is_quick_to_repeat(&self) -> bool {
        matches!(
            self,
            Self::WrongAnswer { .. } | Self::Panic { .. } | Self::Crash(_)
        )
    }
}
