//! How long solutions take on the same calls.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use golf_source::{Result, Source};

use super::front::Judge;
use crate::run::{self, Ending, Executable, ExitRule, Frames, Job};

/// The calls are doubled until the slowest solution takes this long, so that starting it counts for little.
const LONG_ENOUGH: Duration = Duration::from_millis(100);
/// Each solution's time is its best in this many runs, taken in turn with the others.
const RUNS: usize = 3;

pub struct Timing {
    /// The challenge's cases are shuffled, and then cut short or repeated to make this many calls.
    pub calls: usize,
    /// For each solution. It includes passing it each input and taking its result.
    pub times: Vec<Duration>,
}

impl Timing {
    /// `None` if one of them does not get through a single call.
    pub fn measure(judge: &Judge, sources: &[&Source]) -> Result<Option<Self>> {
        let mut executables = Vec::new();
        for source in sources {
            match run::build(judge.manifest(), source, judge.profile)? {
                Ok(executable) => executables.push(executable),
                Err(_) => return Ok(None),
            }
        }
        let suite = judge.cases.default_suite()?;
        let cases = suite.shuffled();
        let run_each = |calls| -> Result<Option<Vec<Duration>>> {
            let inputs: Frames = cases
                .iter()
                .cycle()
                .take(calls)
                .map(|case| case.input)
                .collect();
            let run = |executable| time(judge, executable, &inputs);
            executables.iter().map(run).collect()
        };
        let Some(times) = run_each(1)? else {
            return Ok(None);
        };
        let mut timing = Self { calls: 1, times };
        // Too many calls can run into a limit, which ends the doubling too.
        while timing.times.iter().all(|&time| time < LONG_ENOUGH)
            && let Some(times) = run_each(timing.calls * 2)?
        {
            timing = Self {
                calls: timing.calls * 2,
                times,
            };
        }
        for _ in 1..RUNS {
            for (best, time) in timing
                .times
                .iter_mut()
                .zip(run_each(timing.calls)?.unwrap_or_default())
            {
                *best = time.min(*best);
            }
        }
        Ok(Some(timing))
    }
}

/// `None` if some input gets no result.
fn time(judge: &Judge, executable: &Executable, inputs: &Frames) -> Result<Option<Duration>> {
    let job = Job {
        exit_rule: ExitRule::MayFail,
        ..Job::new(inputs, judge.manifest().limits)
    };
    let start = Instant::now();
    let run = executable.run(job, &mut |_| ControlFlow::Continue(()))?;
    Ok(matches!(run.ending, Ending::Finished).then(|| start.elapsed()))
}
