//! Goes through the ranks in rounds, and shares the time between passes that differ in their patience.
//!
//! Most candidates that loop will loop for ever, so the first pass allows few steps. A later pass repeats
//! only the rounds in which the one before it dropped a candidate that might be right.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use golf_source::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::forms::{Forms, MAX_RANK_PER_BYTE};
use super::portable::driver::RunLimits;
use super::requests::Asker;
use super::shared_runs::{Doubts, SharedRuns};
use super::worker::{Job, Worker};
use super::{Runner, Sketch};
use crate::request::Budget;
use crate::stop::Stop;

#[derive(Clone, Copy)]
struct Policy {
    steps: i64,
    /// It drops hopeless rows, and pins a loop's bound.
    presumes: bool,
    /// The pass whose doubts it settles.
    follows: Option<usize>,
    /// Its fraction of the time, while an earlier pass has work.
    share: f64,
}

const POLICIES: [Policy; 5] = [
    Policy {
        steps: 1 << 10,
        presumes: true,
        follows: None,
        share: 1.0,
    },
    Policy {
        steps: 1 << 15,
        presumes: true,
        follows: Some(0),
        share: 0.25,
    },
    Policy {
        steps: 1 << 15,
        presumes: false,
        follows: Some(1),
        share: 0.1,
    },
    Policy {
        steps: 1 << 20,
        presumes: true,
        follows: Some(1),
        share: 0.15,
    },
    Policy {
        steps: 1 << 25,
        presumes: true,
        follows: Some(3),
        share: 0.05,
    },
];
/// The claim of completeness is this pass's.
const CAREFUL: usize = 2;
const SHORTEST_TURN: Duration = Duration::from_millis(10);
/// No search gets further, unless its gaps have so few fillings that the rounds are empty.
const LAST_RANK: usize = 160;
/// Below this rank, a job is too small to split.
const SPLIT_RANK: usize = 12;
/// The next rank's forms take up to this many times the memory of all before, while they are sorted.
const GROWTH_PER_RANK: usize = 4;

/// Judges the candidates that pass their run.
pub trait Referee: Sync {
    /// The most bytes that the gaps may take between them, for a result to be the shortest yet.
    fn max_bytes(&self) -> usize;

    /// Takes the text of each gap.
    fn offer(&self, texts: &[String]) -> Result<()>;

    /// Whether a result is short enough to end the search.
    fn is_satisfied(&self) -> bool;
}

/// Every filling of up to `bytes` bytes was tried.
#[derive(Clone, Copy)]
pub struct Completeness {
    pub bytes: usize,
    /// If some runs were stopped, how many steps they had taken with no right output.
    pub steps: Option<i64>,
}

#[derive(Default)]
struct Pass {
    /// Those of each finished round, from rank 0.
    doubts: Vec<Doubts>,
    spent: Duration,
    /// How long its last turn was, if that did not finish the round.
    too_short: Duration,
}

/// A thread's process, and what each pass has learnt there.
struct Bench<'a> {
    runner: Box<dyn Runner + 'a>,
    runs: [Option<SharedRuns>; POLICIES.len()],
}

/// Tries every filling of a sketch, the likeliest first.
pub struct Enumeration {
    sketch: Sketch,
    forms: Vec<Forms>,
    passes: [Pass; POLICIES.len()],
}

impl Enumeration {
    pub fn new(sketch: &Sketch) -> Self {
        let forms = sketch
            .gaps
            .iter()
            .map(|gap| Forms::new(gap, &sketch.sites[gap.site]));
        Self {
            forms: forms.collect(),
            sketch: sketch.clone(),
            passes: Default::default(),
        }
    }

    /// Goes on from the last finished rounds. Returns whether nothing is left to try.
    pub fn run<'a>(
        &mut self,
        budget: Budget,
        new_runner: &dyn Fn() -> Box<dyn Runner + 'a>,
        referee: &dyn Referee,
    ) -> Result<bool> {
        let pool = ThreadPoolBuilder::new().num_threads(budget.threads).build();
        let pool = pool.map_err(|error| {
            Error::Request(format!(
                "cannot start the threads: {error}; lower --threads"
            ))
        })?;
        let new_bench = |_| {
            Mutex::new(Bench {
                runner: new_runner(),
                runs: Default::default(),
            })
        };
        let (benches, start) = (
            Vec::from_iter((0..budget.threads).map(new_bench)),
            Instant::now(),
        );
        loop {
            let last_rank = referee
                .max_bytes()
                .saturating_mul(MAX_RANK_PER_BYTE)
                .min(LAST_RANK);
            let has_room = self.forms.iter().map(Forms::memory).sum::<usize>()
                < budget.memory / 2 / GROWTH_PER_RANK;
            let Some((pass, turn)) = self.next_turn(last_rank, has_room) else {
                return Ok(true);
            };
            let time_left = budget.time.saturating_sub(start.elapsed());
            if time_left.is_zero() || budget.interrupted.load(Relaxed) || referee.is_satisfied() {
                return Ok(false);
            }
            let (stop, began) = (&Stop::new(budget.interrupted), Instant::now());
            let is_over = || stop.is_set() || referee.is_satisfied();
            let doubts = stop.after(turn.min(time_left), || {
                self.round(pass, &pool, &benches, referee, &is_over)
            })?;
            let pass = &mut self.passes[pass];
            pass.spent += began.elapsed();
            pass.too_short = doubts.map_or(began.elapsed(), |_| Duration::ZERO);
            pass.doubts.extend(doubts);
        }
    }

    pub fn completeness(&self, max_bytes: usize) -> Completeness {
        let rounds = &self.passes[CAREFUL].doubts;
        Completeness {
            bytes: (rounds.len().saturating_sub(1) / MAX_RANK_PER_BYTE).min(max_bytes),
            steps: rounds
                .iter()
                .any(|doubts| doubts.unfinished)
                .then_some(POLICIES[CAREFUL].steps),
        }
    }

    /// The pass that goes next, and how long it may take.
    fn next_turn(&mut self, last_rank: usize, has_room: bool) -> Option<(usize, Duration)> {
        let mut ready = Vec::new();
        for (number, policy) in POLICIES.iter().enumerate() {
            let Some(earlier) = policy.follows else {
                ready.extend(has_room.then_some(number));
                continue;
            };
            while let Some(&doubts) = self.passes[earlier]
                .doubts
                .get(self.passes[number].doubts.len())
            {
                if if policy.presumes {
                    doubts.unfinished
                } else {
                    doubts.presumed
                } {
                    ready.push(number);
                    break;
                }
                self.passes[number].doubts.push(doubts);
            }
        }
        ready.retain(|&number| self.passes[number].doubts.len() <= last_rank);
        let (&first, later) = ready.split_first()?;
        let total: Duration = self.passes.iter().map(|pass| pass.spent).sum();
        let owed = later.iter().find_map(|&number| {
            let pass = &self.passes[number];
            let owed = total
                .mul_f64(POLICIES[number].share)
                .saturating_sub(pass.spent);
            (owed >= SHORTEST_TURN.max(2 * pass.too_short)).then_some((number, owed))
        });
        Some(owed.unwrap_or((first, Duration::MAX)))
    }

    /// Does a pass's next round. `None` if it was cut short.
    fn round(
        &mut self,
        pass: usize,
        pool: &ThreadPool,
        benches: &[Mutex<Bench>],
        referee: &dyn Referee,
        is_over: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Doubts>> {
        let (policy, rank, sketch) = (POLICIES[pass], self.passes[pass].doubts.len(), &self.sketch);
        let bound = sketch.bound.filter(|_| policy.presumes);
        let limits = RunLimits {
            steps: policy.steps,
            ends_early: bound.is_some(),
        };
        let mut gaps = Vec::from_iter(
            (0..sketch.gaps.len()).filter(|&gap| Some(sketch.gaps[gap].site) != bound),
        );
        gaps.sort_by_key(|&gap| sketch.gaps[gap].site);

        // Every gap has a rank of at least 1, so none has the whole of it.
        let most = (rank + 1).saturating_sub(gaps.len());
        let mut ranks = Vec::new();
        for &gap in &gaps {
            let forms = &mut self.forms[gap];
            forms.prepare(most, referee.max_bytes(), is_over);
            ranks.push(Vec::from_iter(
                (1..=most)
                    .filter(|&rank| forms.has(rank, referee.max_bytes()))
                    .map(|rank| (gap, rank)),
            ));
        }
        let mut shares = Vec::new();
        share_out(rank, &ranks, &mut Vec::new(), &mut shares, is_over);
        let mut jobs = Vec::new();
        for ranks in &shares {
            let is_split = benches.len() > 1
                && ranks
                    .iter()
                    .any(|&(_, own)| own >= SPLIT_RANK || rank >= 2 * SPLIT_RANK);
            let parts = if is_split {
                3 * benches.len() as u64 + 1
            } else {
                1
            };
            jobs.extend((0..parts).map(|part| Job { ranks, part, parts }));
        }
        if jobs.is_empty() {
            return Ok((!is_over()).then_some(Doubts {
                presumed: bound.is_some(),
                unfinished: false,
            }));
        }

        let (next, forms) = (AtomicUsize::new(0), &self.forms);
        let results = pool.broadcast(|thread| {
            let mut bench = benches[thread.index()]
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let Bench { runner, runs } = &mut *bench;
            let mut asker = Asker {
                runner: &mut **runner,
                sketch,
                limits,
                is_over,
            };
            let mut shared = runs[pass]
                .take()
                .map_or_else(|| SharedRuns::new(&mut asker, policy.presumes), Ok)?;
            let mut worker = Worker::new(asker, forms, referee, &mut shared);
            while let Some(job) = jobs.get(next.fetch_add(1, Relaxed)).filter(|_| !is_over()) {
                worker.run(job)?;
            }
            worker.flush()?;
            let doubts = worker.doubts;
            // A request that was cut short has taught it that runs do not finish.
            runs[pass] = (!is_over()).then_some(shared);
            Ok(doubts)
        });
        let all = results.into_iter().collect::<Result<Vec<_>>>()?;
        Ok((!is_over()).then(|| Doubts {
            unfinished: all.iter().any(|doubts| doubts.unfinished),
            presumed: all.iter().any(|doubts| doubts.presumed),
        }))
    }
}

/// Lists each way to pick one of every gap's ranks, so that they add up to `rank`.
fn share_out(
    rank: usize,
    gaps: &[Vec<(usize, usize)>],
    picked: &mut Vec<(usize, usize)>,
    all: &mut Vec<Vec<(usize, usize)>>,
    is_over: &dyn Fn() -> bool,
) {
    let Some((first, later)) = gaps.split_first() else {
        return all.extend((rank == 0).then(|| picked.clone()));
    };
    let least: usize = later
        .iter()
        .map(|ranks| ranks.first().map_or(LAST_RANK, |&(_, rank)| rank))
        .sum();
    for &(gap, own) in first
        .iter()
        .take_while(|(_, own)| own + least <= rank && !is_over())
    {
        picked.push((gap, own));
        share_out(rank - own, later, picked, all, is_over);
        picked.pop();
    }
}
