//! Searches a task that has words among its inputs, or as its outputs, or `char`s among its inputs.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use golf_pack::words::WordOutputs;
use golf_search::{Budget, Findings, Found, Request, search};
use golf_source::{Error, Result};

use super::attempts::{self, WordAttempt};
use super::char_keys;
use super::key_set::KeySet;
use super::keys::WordKeys;
use super::race::RoundTime;

/// The fraction of the time that choosing terms may take, and the time that it may take anyway.
const CHOOSING_SHARE: f64 = 0.1;
const LEAST_CHOOSING_TIME: Duration = Duration::from_millis(20);
/// For each search for where the words end.
const ENDING: RoundTime = RoundTime {
    share: 0.04,
    longest: Duration::from_millis(250),
};
/// Words as outputs ask several questions of each set of terms, so fewer sets get a trial.
const SETS_FOR_WORDS: usize = 3;

#[derive(Default)]
pub(super) struct WordTask {
    /// With words as inputs, the request's only variable is the row's number.
    pub(super) keys: Option<WordKeys>,
    pub(super) outputs: Option<WordOutputs>,
}

impl WordTask {
    pub(super) fn run(
        &self,
        base: &Request,
        budget: Budget,
        report: &(dyn Fn(&Found) + Sync),
    ) -> Result<Option<Findings>> {
        let start = Instant::now();
        let choosing_time = budget.time.mul_f64(CHOOSING_SHARE).max(LEAST_CHOOSING_TIME);
        let must_stop = || start.elapsed() > choosing_time || budget.interrupted.load(Relaxed);
        let (mut sets, mut long_shots) = (vec![None], Vec::new());
        // A shape says its own casts.
        let casts = base.shape.is_none().then(|| char_keys::sets(base));
        if let Some(keys) = &self.keys {
            sets = keys.sets(base, &must_stop).into_iter().map(Some).collect();
            long_shots = keys.long_shots(base, &must_stop);
        } else if let Some(casts) = casts.filter(|casts| !casts.is_empty()) {
            sets = casts.into_iter().map(Some).collect();
        } else if self.outputs.is_none() {
            return search(base, budget, report);
        }
        if sets.is_empty() {
            let problem = "golf has no terms that tell these inputs apart; \
                search a table of some part of them";
            return Err(Error::Request(problem.into()));
        }

        let (mut requests, mut slices) = (vec![base.clone()], Vec::new());
        if let Some(outputs) = &self.outputs {
            sets.truncate(SETS_FOR_WORDS);
            requests = outputs.requests(base);
            slices = slicing_attempts(outputs, base, sets[0].as_ref(), budget)?;
        }
        let mut attempts = Vec::new();
        for set in &sets {
            attempts.extend(
                requests
                    .iter()
                    .map(|request| WordAttempt::new(request, set.as_ref())),
            );
        }
        attempts.extend(slices);
        long_shots.retain(|set| !sets.iter().flatten().any(|other| other == set));
        let long_shots = long_shots
            .iter()
            .map(|set| WordAttempt::new(&requests[0], Some(set)));
        let time = budget.time.saturating_sub(start.elapsed());
        attempts::run_all(attempts, long_shots, Budget { time, ..budget }, report)
    }
}

/// Searches for where the words end in one string. Each attempt then asks where they start.
fn slicing_attempts(
    outputs: &WordOutputs,
    base: &Request,
    keys: Option<&KeySet>,
    budget: Budget,
) -> Result<Vec<WordAttempt>> {
    let budget = Budget {
        time: ENDING.each(budget.time, 1),
        stop_at: None,
        ..budget
    };
    let mut attempts = Vec::new();
    for (ending, request) in outputs.ending_requests(base) {
        let request = keys.map_or(request.clone(), |keys| keys.apply(&request));
        let results = search(&request, budget, &|_| {})?
            .into_iter()
            .flat_map(|findings| findings.results);
        let answer = results.min_by_key(|found| found.text.len());
        let starts = answer.and_then(|answer| outputs.start_request(base, ending, &answer.text));
        attempts.extend(starts.map(|starts| WordAttempt::new(&starts, keys)));
    }
    Ok(attempts)
}
