//! Goes through the fillings in rounds, and shares the time between passes that differ in their patience.
//!
//! A filling's round is the sum of its gaps' ranks, with the highest counted twice. That favours fillings
//! whose gaps are alike in length: they are likelier, and more of them are dropped at their first gap.
//!
//! Most candidates that loop will loop for ever, so the first pass allows few steps. A later pass repeats
//! only the rounds in which the one before it dropped a candidate that might be right.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use golf_source::{Error, Result};
use once_cell::sync::OnceCell;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::forms::{Forms, highest_rank};
use super::opening::Opening;
use super::portable::driver::RunLimits;
use super::requests::Asker;
use super::shared_runs::SharedRuns;
use super::worker::{Doubts, Job, Worker};
use super::{Runner, Sketch};
use crate::request::Budget;
use crate::stop::Stop;

#[derive(Clone, Copy)]
struct Policy {
    steps: i64,
    /// It trusts the opening, drops hopeless candidates, and pins a loop's bound.
    presumes: bool,
    /// The pass whose doubts it settles.
    follows: Option<usize>,
    /// Its fraction of the time, while an earlier pass has work.
    share: f64,
}

#[rustfmt::skip]
const POLICIES: [Policy; 6] = [
    Policy { steps: 1 << 6, presumes: true, follows: None, share: 1.0 },
    Policy { steps: 1 << 10, presumes: true, follows: Some(0), share: 0.3 },
    Policy { steps: 1 << 15, presumes: true, follows: Some(1), share: 0.15 },
    Policy { steps: 1 << 15, presumes: false, follows: Some(2), share: 0.1 },
    Policy { steps: 1 << 20, presumes: true, follows: Some(2), share: 0.1 },
    Policy { steps: 1 << 25, presumes: true, follows: Some(4), share: 0.05 },
];
/// The claim of completeness is this pass's.
const CAREFUL: usize = 3;
const SHORTEST_TURN: Duration = Duration::from_millis(10);
/// No search gets further, unless its gaps have so few fillings that the rounds are empty.
const LAST_ROUND: usize = 320;
/// Below this rank, a job is too small to split.
const SPLIT_RANK: usize = 16;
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

    /// Whether a candidate that has passed may still be finished, though its turn is over.
    fn has_time(&self) -> bool;
}

/// Every filling of up to `bytes` bytes was tried.
#[derive(Clone, Copy)]
pub struct Completeness {
    pub bytes: usize,
    /// If some runs were stopped, the fewest steps that they had taken with no right output.
    pub steps: Option<i64>,
}

#[derive(Default)]
struct Pass {
    /// Those of each finished round, from the first.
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
    /// The last round whose forms are stored.
    furthest: usize,
    /// The most that a round's list of jobs has taken.
    job_memory: usize,
    /// For the passes that presume.
    openings: [OnceCell<Opening>; POLICIES.len()],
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
            furthest: 0,
            job_memory: 0,
            openings: Default::default(),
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
        if self.passes[0].doubts.is_empty() {
            let mut first = benches[0].lock().unwrap_or_else(PoisonError::into_inner);
            self.skip_impatient_passes(&mut *first.runner, &|| {
                start.elapsed() > budget.time || budget.interrupted.load(Relaxed)
            })?;
        }
        loop {
            let last_round = self
                .round_for(referee.max_bytes().min(LAST_ROUND))
                .min(LAST_ROUND);
            let has_room = self.forms.iter().map(Forms::memory).sum::<usize>() + self.job_memory
                < budget.memory / 2 / GROWTH_PER_RANK;
            let Some((pass, turn)) = self.next_turn(last_round, has_room) else {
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
            bytes: (1..=max_bytes)
                .take_while(|&bytes| self.round_for(bytes) < rounds.len())
                .count(),
            steps: rounds
                .iter()
                .any(|doubts| doubts.unfinished)
                .then_some(POLICIES[CAREFUL].steps),
        }
    }

    /// A sketch may take many steps before its first output, whatever fills it.
    fn skip_impatient_passes(
        &mut self,
        runner: &mut dyn Runner,
        is_over: &dyn Fn() -> bool,
    ) -> Result<()> {
        for (number, policy) in POLICIES
            .iter()
            .enumerate()
            .filter(|(_, policy)| policy.steps <= 1 << 20)
        {
            let (sketch, limits) = (
                &self.sketch,
                RunLimits {
                    steps: policy.steps,
                    ends_early: false,
                },
            );
            if (Asker {
                runner,
                sketch,
                limits,
                is_over,
            })
            .guesses_reach_output()?
            {
                for skipped in (0..number).filter(|&skipped| skipped != CAREFUL) {
                    self.passes[skipped].doubts = vec![
                        Doubts {
                            unfinished: true,
                            presumed: true
                        };
                        LAST_ROUND + 1
                    ];
                }
                break;
            }
        }
        Ok(())
    }

    /// The last round that can have a filling of this many bytes.
    fn round_for(&self, bytes: usize) -> usize {
        let longest_gap = (bytes + 1).saturating_sub(self.forms.len());
        if longest_gap == 0 {
            0
        } else {
            highest_rank(bytes) + highest_rank(longest_gap)
        }
    }

    /// The pass that goes next, and how long it may take.
    fn next_turn(&mut self, last_round: usize, has_room: bool) -> Option<(usize, Duration)> {
        let mut ready = Vec::new();
        for (number, policy) in POLICIES.iter().enumerate() {
            let Some(earlier) = policy.follows else {
                ready.push(number);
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
        // Only a round that no pass has reached needs more forms.
        let last_round = if has_room {
            last_round
        } else {
            last_round.min(self.furthest)
        };
        ready.retain(|&number| self.passes[number].doubts.len() <= last_round);
        // The careful pass leads only once the passes before it have really run.
        if self.passes[CAREFUL - 1].doubts.len() > LAST_ROUND {
            ready.sort_by_key(|&number| number == CAREFUL);
        }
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
        let (policy, round, sketch) =
            (POLICIES[pass], self.passes[pass].doubts.len(), &self.sketch);
        let bound = sketch.bound.filter(|_| policy.presumes);
        let limits = RunLimits {
            steps: policy.steps,
            ends_early: bound.is_some(),
        };
        let mut gaps = Vec::from_iter(
            (0..sketch.gaps.len()).filter(|&gap| Some(sketch.gaps[gap].site) != bound),
        );
        gaps.sort_by_key(|&gap| sketch.gaps[gap].site);

        self.furthest = self.furthest.max(round);
        let most = round / 2;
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
        share_out(round, &ranks, &mut Vec::new(), &mut shares, is_over);
        let mut jobs = Vec::new();
        for ranks in &shares {
            let is_split = benches.len() > 1
                && ranks.iter().map(|(_, rank)| rank).sum::<usize>() >= SPLIT_RANK;
            let parts = if is_split {
                3 * benches.len() as u64 + 1
            } else {
                1
            };
            jobs.extend((0..parts).map(|part| Job { ranks, part, parts }));
        }
        let lists: usize = shares.iter().map(|ranks| size_of_val(&ranks[..])).sum();
        self.job_memory = self.job_memory.max(lists + size_of_val(&jobs[..]));
        if jobs.is_empty() {
            return Ok((!is_over()).then_some(Doubts {
                presumed: bound.is_some(),
                unfinished: false,
            }));
        }

        let (next, forms, opening) = (AtomicUsize::new(0), &self.forms, &self.openings[pass]);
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
                .map_or_else(|| SharedRuns::new(&mut asker), Ok)?;
            let opening = policy
                .presumes
                .then(|| opening.get_or_try_init(|| Opening::find(&mut asker)))
                .transpose()?;
            let mut worker = Worker::new(asker, forms, referee, &mut shared, opening);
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

/// Lists each way to pick one of every gap's ranks that belongs to this round.
fn share_out(
    round: usize,
    gaps: &[Vec<(usize, usize)>],
    picked: &mut Vec<(usize, usize)>,
    all: &mut Vec<Vec<(usize, usize)>>,
    is_over: &dyn Fn() -> bool,
) {
    let least = |ranks: &Vec<(usize, usize)>| ranks.first().map_or(LAST_ROUND, |&(_, rank)| rank);
    let ranks = picked
        .iter()
        .map(|&(_, rank)| rank)
        .chain(gaps.iter().map(least));
    let earliest = ranks.clone().sum::<usize>() + ranks.max().unwrap_or(0);
    match gaps.split_first() {
        None if earliest == round => all.push(picked.clone()),
        Some((first, later)) if earliest <= round && !is_over() => {
            for &own in first {
                picked.push(own);
                share_out(round, later, picked, all, is_over);
                picked.pop();
            }
        }
        _ => {}
    }
}
