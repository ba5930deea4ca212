//! A quick yes or no, for trying many versions of one solution.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use golf_source::abilities::can_vary;
use golf_source::{Result, Source};

use super::cases::Suite;
use super::fresh::{FreshEvidence, FreshSeeds};
use super::front::Judge;
use super::made::MadeCases;
use super::outcome::Cause;
use super::runner::{Attempt, Wait};
use super::sample::Sample;
use crate::Value;
use crate::collection::Input;
use crate::parallel::in_parallel;
use crate::run::{self, Batched, Diagnostic, Member, Pace, Printed, Profile};

/// How many versions one call of rustc is given: enough to pay for starting it, and few enough to
/// keep within the time limit for compiling.
const MIN_BATCH: usize = 4;
const MAX_BATCH: usize = 160;
/// Optimising pays once an unoptimised version takes about as long to run as it would add to compiling.
const QUICK_RUN: Duration = Duration::from_millis(25);
const SEEDS_AT_ONCE: usize = 4;
/// Code that can vary gets this many runs here. A verdict takes many more.
const RUNS_AGAINST_LUCK: usize = 8;

pub struct Screen<'a> {
    judge: &'a Judge,
    /// The cases of fresh seeds on which some version failed.
    extra: Vec<Suite>,
    sample: Sample,
    made: Suite,
    made_sample: Sample,
    /// By its text, why a version that passed the challenge's cases failed a made one.
    mismatches: Mutex<HashMap<String, Mismatch>>,
    pace: Pace,
    /// Under `-O`, a batch takes many times longer to compile. While versions are quick without it,
    /// they are built unoptimised, with overflow wrapping as it would.
    skips_optimizing: AtomicBool,
}

/// How a version did in a batch.
#[derive(Clone, Debug, PartialEq)]
pub enum Screened {
    Passed,
    Failed,
    /// With the errors that point at its own text.
    NotBuilt(Vec<Diagnostic>),
}

/// How long a version in a batch may run.
#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// A few times as long as those that have passed.
    Usual,
    /// Long enough for a slower algorithm. If one passes, its time is usual from then on.
    Long,
}

impl From<bool> for Screened {
    fn from(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

/// A made input, and what a version did on it in place of giving the draft's result.
#[derive(Clone)]
pub struct Mismatch {
    pub input: Input,
    pub expected: Option<Value>,
    pub cause: Cause,
}

impl<'a> Screen<'a> {
    /// Versions must pass the `made` cases, as well as the challenge's.
    pub fn new(judge: &'a Judge, made: &MadeCases) -> Result<Self> {
        let made = made.suite();
        Ok(Self {
            judge,
            extra: Vec::new(),
            sample: Sample::new(judge.manifest(), judge.cases.default_suite()?),
            made_sample: Sample::of_made(judge.manifest(), &made),
            made,
            mismatches: Mutex::default(),
            pace: Pace::default(),
            skips_optimizing: (judge.profile == Profile::Optimized).into(),
        })
    }

    /// Unlike a verdict, it gives no reason, and counts a long wait on one case as a failure.
    pub fn admits(&self, source: &Source) -> Result<bool> {
        let default = self.judge.cases.suite_for(source)?;
        self.admits_on(source, self.extra.iter().chain([&*default]))
    }

    /// Whether it passes these suites, and then the made cases.
    fn admits_on<'s>(
        &self,
        source: &Source,
        suites: impl Iterator<Item = &'s Suite>,
    ) -> Result<bool> {
        let judge = self.judge;
        let Ok(executable) = run::build(judge.manifest(), source, judge.profile)? else {
            return Ok(false);
        };
        let runner = judge.runner(&executable);
        for suite in suites {
            if !self.learn_from(runner.attempt(&suite.shuffled(), Wait::Briefly)?)
                || runner
                    .failure_by_chance(suite, |runs| runs < RUNS_AGAINST_LUCK)?
                    .is_some()
            {
                return Ok(false);
            }
        }
        let made = Vec::from_iter(self.made.iter());
        let shares =
            Vec::from_iter(made.chunks(made.len().div_ceil(rayon::current_num_threads()).max(1)));
        let attempts = in_parallel(&shares, |cases| runner.attempt_packed(cases, Wait::Briefly))?;
        Ok(attempts
            .into_iter()
            .all(|attempt| self.learn_from_made(source, attempt)))
    }

    /// Why this text was rejected, if only a made case stood in its way.
    pub fn mismatch(&self, text: &str) -> Option<Mismatch> {
        self.mismatches().get(text).cloned()
    }

    fn mismatches(&self) -> MutexGuard<'_, HashMap<String, Mismatch>> {
        self.mismatches
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// For each candidate, whether it passes a sample of the cases. This is many times faster than
    /// [`Screen::admits`], but on a large suite it can miss a rare fault, until that method or
    /// [`Screen::check`] has met it. It also rejects what is far slower than the others.
    pub fn admit_all(&self, candidates: &[Source], patience: Patience) -> Result<Vec<Screened>> {
        // Each version of a quine has a case of its own.
        if self.judge.manifest().is_quine {
            return in_parallel(candidates, |candidate| Ok(self.admits(candidate)?.into()));
        }
        let verdicts = self.admit_in_batches(candidates, patience)?;
        let usual_time = self.sample.usual_time();
        let is_slow = !candidates.is_empty() && usual_time.is_none_or(|time| time > QUICK_RUN);
        match is_slow && self.skips_optimizing.swap(false, Relaxed) && usual_time.is_none() {
            true => self.admit_in_batches(candidates, patience),
            false => Ok(verdicts),
        }
    }

    fn admit_in_batches(&self, candidates: &[Source], patience: Patience) -> Result<Vec<Screened>> {
        let distinct: BTreeMap<_, _> = candidates.iter().map(|c| (identity(c), c)).collect();
        let distinct = Vec::from_iter(distinct.into_values());
        let mut batches = Vec::new();
        for alike in distinct.chunk_by(|a, b| a.signature_text() == b.signature_text()) {
            let count = (alike.len().div_ceil(MAX_BATCH))
                .next_multiple_of(rayon::current_num_threads())
                .min(alike.len().div_ceil(MIN_BATCH));
            // Dealt out in turn, as neighbours tend to cost the same.
            let batch = |first| Vec::from_iter(alike.iter().copied().skip(first).step_by(count));
            batches.extend((0..count).map(batch));
        }
        let verdicts = in_parallel(&batches, |batch| self.admit_batch(batch, patience))?;
        let identities = batches.into_iter().flatten().map(identity);
        let verdicts: BTreeMap<_, _> = identities.zip(verdicts.concat()).collect();
        Ok(candidates
            .iter()
            .map(|c| verdicts[&identity(c)].clone())
            .collect())
    }

    /// Whether [`Screen::admits`] could reject this after [`Screen::admit_all`] has let it through.
    pub fn is_partial_for(&self, source: &Source) -> Result<bool> {
        Ok(self.sample.len() < self.judge.evidence()?.cases()
            || self.made_sample.len() < self.made.iter().len()
            || can_vary(source.text()))
    }

    fn admit_batch(&self, sources: &[&Source], patience: Patience) -> Result<Vec<Screened>> {
        let manifest = self.judge.manifest();
        let mut flags = self.judge.profile.flags(manifest.rules);
        if self.skips_optimizing.load(Relaxed) {
            flags.retain(|&flag| flag != "-O");
            flags.push("-Cdebug-assertions=off");
        }
        let built = run::build_batch(manifest, sources, &flags, &self.pace)?;
        let pairs = Vec::from_iter(sources.iter().zip(built));
        in_parallel(&pairs, |(source, built)| match built {
            Batched::Built(member) => {
                let attempt = |sample| self.try_sample(sample, member, patience);
                let passed = self.learn_from(attempt(&self.sample)?)
                    && self.learn_from_made(source, attempt(&self.made_sample)?);
                Ok(passed.into())
            }
            Batched::Rejected(errors) => Ok(Screened::NotBuilt(errors.clone())),
            Batched::Unsuited => Ok(self.admits(source)?.into()),
        })
    }

    /// The first stage's attempt that did not pass, or else a pass.
    fn try_sample(&self, sample: &Sample, member: &Member, patience: Patience) -> Result<Attempt> {
        for stage in sample.stages() {
            let cases = Vec::from_iter(stage.cases());
            if cases.is_empty() {
                continue;
            }
            let at_first = self.skips_optimizing.load(Relaxed).then_some(QUICK_RUN * 2);
            let (executable, start) = (
                member.executable(stage.time_allowed(patience).or(at_first)),
                Instant::now(),
            );
            match self
                .judge
                .runner(&executable)
                .attempt_packed(&cases, Wait::Briefly)?
            {
                Attempt::Passed(_) => stage.record_pass(start.elapsed(), patience),
                other => return Ok(other),
            }
        }
        Ok(Attempt::Passed(Printed::default()))
    }

    /// As [`Screen::learn_from`], for an attempt on made cases.
    fn learn_from_made(&self, source: &Source, attempt: Attempt) -> bool {
        let Attempt::Failed(found) = attempt else {
            return matches!(attempt, Attempt::Passed(_));
        };
        self.made_sample.promote(found.case());
        let manifest = self.judge.manifest();
        let mismatch = Mismatch {
            input: manifest.decode_input(&found.input),
            expected: manifest.decode_result(&found.expected),
            cause: found.cause,
        };
        self.mismatches()
            .insert(source.scored_text().to_owned(), mismatch);
        false
    }

    /// Whether the attempt passed. A case that it failed on is tried early on later batches.
    fn learn_from(&self, attempt: Attempt) -> bool {
        if let Attempt::Failed(found) = &attempt {
            self.sample.promote(found.case());
        }
        matches!(attempt, Attempt::Passed(_))
    }

    /// Whether the judge passes it, and it passes the other cases that are known.
    pub fn check(&self, source: &Source) -> Result<bool> {
        if !self.judge.check(source)?.passed() {
            // This adds the case that it fails on to the sample.
            self.admits(source)?;
            return Ok(false);
        }
        self.admits_on(source, self.extra.iter())
    }

    /// If there is a generator, judges on a few fresh seeds at a time while `wants_more`.
    /// `None` for a failure, whose cases every later version must pass too.
    pub fn try_fresh_seeds(
        &mut self,
        source: &Source,
        wants_more: impl Fn(FreshEvidence) -> bool,
    ) -> Result<Option<FreshEvidence>> {
        let (mut evidence, before) = (FreshEvidence::default(), self.extra.len());
        let mut seeds = FreshSeeds::new(self.judge)?;
        loop {
            for trial in seeds.try_on(&[source], SEEDS_AT_ONCE)? {
                evidence = trial.evidence;
                if !trial.outcomes[0].passed() {
                    self.extra.push(trial.suite);
                }
            }
            if self.extra.len() > before || !self.judge.has_generator() || !wants_more(evidence) {
                break;
            }
        }
        if self.extra.len() == before {
            return Ok(Some(evidence));
        }
        self.admits(source)?;
        Ok(None)
    }
}

/// All that a verdict depends on.
fn identity(source: &Source) -> (Option<&str>, &str) {
    (source.signature_text(), source.scored_text())
}

#[cfg(test)]
mod tests;
