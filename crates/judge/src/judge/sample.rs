//! The cases on which batches are tried: a bounded number, with those that have caught a version first.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::cases::{EncodedCase, Suite};
use super::screen::Patience;
use crate::collection::manifest::Manifest;
use crate::run::Frames;

/// About as many calls, or runs of a program, as take the time of compiling a few versions.
const MAX_CALLS: usize = 1 << 14;
const MAX_RUNS: usize = 8;
/// Made inputs may be far slower than a challenge's own.
const MAX_MADE_CALLS: usize = 1 << 10;
/// A version may use this much processor time, and [`SLOWDOWN`] times what passing ones took.
const LEAST_TIME: Duration = Duration::from_millis(30);
const SLOWDOWN: u32 = 5;
/// What [`Patience::Long`] adds to that.
const EXTRA_TIME: Duration = Duration::from_millis(800);

/// The cases that have caught a version, then the others. Under `each-argument`, a case is a run.
pub(super) struct Sample(Mutex<[Arc<Stage>; 2]>);

/// Cases that are tried together.
#[derive(Default)]
pub(super) struct Stage {
    inputs: Frames,
    expected: Frames,
    passes: Mutex<Passes>,
    /// The time allowed until a version has passed.
    time_at_first: Option<Duration>,
}

#[derive(Clone, Copy, Default)]
struct Passes {
    count: u32,
    total_time: Duration,
    /// The longest of those that had [`Patience::Long`].
    slowest: Duration,
}

impl Sample {
    pub(super) fn new(manifest: &Manifest, suite: &Suite) -> Self {
        let runs = (manifest.each_argument.as_ref())
            .map(|each| Suite::of_runs(&suite.shuffled(), each, manifest));
        let cases = Vec::from_iter(runs.as_ref().unwrap_or(suite).iter());
        Self::of(choose(&cases, most_cases(manifest, MAX_CALLS)))
    }

    /// Of cases that golf has made. They keep their order, so that a failure is on a small input.
    pub(super) fn of_made(manifest: &Manifest, suite: &Suite) -> Self {
        let mut cases = choose(
            &Vec::from_iter(suite.iter()),
            most_cases(manifest, MAX_MADE_CALLS),
        );
        cases.sort_by_key(|case| (case.input.len(), case.input));
        Self::of(cases)
    }

    fn of(cases: Vec<EncodedCase>) -> Self {
        let others = Stage::new(cases);
        let caught = Stage {
            time_at_first: Some(Duration::ZERO),
            ..Stage::default()
        };
        Self(Mutex::new([caught, others].map(Arc::new)))
    }

    pub(super) fn stages(&self) -> [Arc<Stage>; 2] {
        lock(&self.0).clone()
    }

    pub(super) fn len(&self) -> usize {
        self.stages().iter().map(|stage| stage.inputs.len()).sum()
    }

    /// How long a version takes to pass. `None` until one has.
    pub(super) fn usual_time(&self) -> Option<Duration> {
        let times = self.stages().map(|stage| {
            let passes = *lock(&stage.passes);
            Some(
                passes
                    .total_time
                    .checked_div(passes.count)?
                    .max(passes.slowest),
            )
        });
        times.into_iter().flatten().reduce(|a, b| a + b)
    }

    /// Has this case tried early from now on, whether or not it was in the sample.
    pub(super) fn promote(&self, case: EncodedCase) {
        let mut stages = lock(&self.0);
        let [caught, others] = &*stages;
        if caught.inputs.iter().any(|input| input == case.input) {
            return;
        }
        // The case may be a slow one, so the first stage is timed anew. Until then, it is known
        // to take no longer than both did, unless the case comes from outside them.
        let was_timed = others.inputs.iter().any(|input| input == case.input);
        let both = (caught.time_allowed(Patience::Usual)).zip(others.time_allowed(Patience::Usual));
        let caught = Stage {
            time_at_first: both.filter(|_| was_timed).map(|(a, b)| a + b),
            ..Stage::new(caught.cases().chain([case]))
        };
        let others = Stage {
            passes: Mutex::new(*lock(&others.passes)),
            ..Stage::new(others.cases().filter(|other| other.input != case.input))
        };
        *stages = [caught, others].map(Arc::new);
    }
}

impl Stage {
    fn new<'a>(cases: impl IntoIterator<Item = EncodedCase<'a>>) -> Self {
        let mut stage = Self::default();
        for case in cases {
            stage.inputs.push(case.input);
            stage.expected.push(case.expected);
        }
        stage
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = EncodedCase<'_>> {
        let pairs = self.inputs.iter().zip(self.expected.iter());
        pairs.map(|(input, expected)| EncodedCase { input, expected })
    }

    pub(super) fn record_pass(&self, time: Duration, patience: Patience) {
        let mut passes = lock(&self.passes);
        if patience == Patience::Long {
            passes.slowest = passes.slowest.max(time);
        }
        passes.count += 1;
        passes.total_time += time;
    }

    /// The processor time after which a version is taken to loop for ever. `None` if unknown.
    pub(super) fn time_allowed(&self, patience: Patience) -> Option<Duration> {
        let passes = *lock(&self.passes);
        let usual = match passes.total_time.checked_div(passes.count) {
            Some(mean) => LEAST_TIME + (mean * SLOWDOWN).max(passes.slowest * 2),
            None => self.time_at_first?,
        };
        Some(match patience {
            Patience::Usual => usual,
            Patience::Long => usual + EXTRA_TIME,
        })
    }
}

fn most_cases(manifest: &Manifest, calls: usize) -> usize {
    match manifest.function_signature() {
        Some(_) => calls,
        None => MAX_RUNS,
    }
}

/// At most `most` cases, shuffled. Chance would miss the edges, so some places go to both ends
/// of the suite, and some to the first case with each result.
fn choose<'a>(cases: &[EncodedCase<'a>], most: usize) -> Vec<EncodedCase<'a>> {
    let mut random = fastrand::Rng::with_seed(0);
    let all = 0..cases.len();
    let mut results = HashSet::new();
    let first_with_its_result =
        (all.clone()).filter(|&index| results.insert(cases[index].expected));
    let preferred = (all.clone().take(most / 8))
        .chain(all.clone().rev().take(most / 8))
        .chain(first_with_its_result.take(most / 4));

    let mut by_chance = random.choose_multiple(all, most);
    random.shuffle(&mut by_chance);

    let mut seen = HashSet::new();
    let mut chosen = Vec::from_iter(
        (preferred.chain(by_chance))
            .filter(|&index| seen.insert(index))
            .take(most),
    );
    random.shuffle(&mut chosen);
    chosen.into_iter().map(|index| cases[index]).collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
