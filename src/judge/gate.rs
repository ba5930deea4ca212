//! A quick yes or no, for trying many versions of one solution.

use super::Judge;
use super::suite::Suite;
use super::trial::Attempt;
use crate::parallel::in_parallel;
use crate::{Result, Source};

pub(crate) struct Gate<'a> {
    judge: &'a Judge,
    /// Cases from fresh seeds that have caught some version out.
    extra: Vec<Suite>,
}

impl<'a> Gate<'a> {
    pub(crate) fn new(judge: &'a Judge) -> Result<Self> {
        judge.suite()?;
        Ok(Self {
            judge,
            extra: Vec::new(),
        })
    }

    /// It explains nothing, and takes a long wait on one case for a failure.
    pub(crate) fn admits(&self, source: &Source) -> Result<bool> {
        let judge = self.judge;
        let Ok(executable) = judge
            .builder
            .solution(judge.manifest(), source, judge.profile())?
        else {
            return Ok(false);
        };
        for suite in self.extra.iter().chain([judge.suite()?]) {
            let mut cases = suite.pairs();
            fastrand::shuffle(&mut cases);
            if !matches!(judge.attempt(&executable, &cases, true)?.0, Attempt::Passed) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Judges in full, and on fresh seeds if there is a generator, and counts the fresh
    /// cases. `None` for a failure, whose cases then become part of the gate.
    pub(crate) fn confirm(&mut self, source: &Source, seeds: usize) -> Result<Option<usize>> {
        let judge = self.judge;
        if !judge.check(source)?.passed() {
            return Ok(None);
        }
        let seeds = Vec::from_iter(
            (0..seeds)
                .filter(|_| judge.has_generator())
                .map(|_| fastrand::u64(..)),
        );
        let trials = in_parallel(&seeds, |&seed| {
            let suite = judge.make_suite(Some(seed))?;
            Ok((
                judge.check_on(source, judge.profile(), &suite)?.passed(),
                suite,
            ))
        })?;
        let (cases, before) = (
            trials.iter().map(|(_, suite)| suite.len()).sum(),
            self.extra.len(),
        );
        self.extra.extend(
            trials
                .into_iter()
                .filter(|(passed, _)| !passed)
                .map(|(_, suite)| suite),
        );
        Ok((self.extra.len() == before).then_some(cases))
    }
}
