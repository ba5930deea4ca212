//! Shares the time between the bank and the families. They take turns, and every
//! thread works on the one whose turn it is, so the bank needs no lock.

use std::time::{Duration, Instant};

use golf_source::{Error, Result};
use rayon::ThreadPoolBuilder;

use super::bank::{Bank, Growth};
use super::families;
use super::findings::FamilyId;
use super::problem::Problem;
use super::request::Budget;
use super::results::BestResults;
use super::stop::Stop;
use super::strategy::Strategy;
use super::trend::Trend;
use super::turn::{Progress, Turn};

/// Turns start short, so that an easy answer comes at once, and lengthen with the search.
const SHORTEST_TURN: Duration = Duration::from_micros(100);
const LONGEST_TURN: Duration = Duration::from_millis(20);
/// For its first moments a strategy need not beat other families, so that each has a result to show.
const WARM_UP: Duration = Duration::from_micros(500);
/// A strategy's share of the time depends on its results only after it has run for this long.
const TIME_BEFORE_BOOST: Duration = Duration::from_millis(10);
const TIME_BEFORE_PENALTY: Duration = Duration::from_millis(100);
/// Once the best result is longer than this, families that trail it get less time:
/// such a table holds too much information for a short expression to fit by chance.
const LONG_RESULT_BYTES: usize = 24;
/// The bank's share of the time, on the scale of the weights in the families' descriptors.
const BANK_WEIGHT: f64 = 6.0;
/// About the weight of the bank and all the strategies together.
const DOMINANT_WEIGHT: f64 = 100.0;
/// A dominant strategy runs alone for this long. It often needs less than the others' first turns take.
const HEAD_START: Duration = Duration::from_millis(30);
/// The bank stops growing after this fraction of the time, apart from what a dominant strategy
/// took. Families then go on to longer expressions, which are not stored.
const BANK_TIME_SHARE: f64 = 0.3;
/// The bank's fraction of the memory. Most of the rest is for the meet-in-the-middle's indexes.
const BANK_MEMORY_SHARE: f64 = 0.55;
/// A trend is looked for after this long, so that a quick answer never waits for it.
const TIME_BEFORE_TREND: Duration = Duration::from_millis(20);
/// What the weights of the strategies for a trend's residue are multiplied by: while a strategy
/// for the whole outputs claims most of the time, and afterwards.
const EARLY_RESIDUE_SHARE: f64 = 0.2;
const LATE_RESIDUE_SHARE: f64 = 2.0;

/// A strategy, and how much time it has had.
struct Scheduled {
    strategy: Box<dyn Strategy>,
    family: FamilyId,
    weight: f64,
    /// Whether it works on the residue of a trend.
    is_for_residue: bool,
    spent: Duration,
    /// The sum of each turn's seconds divided by the weight at that time. The lowest goes next.
    weighted_time: f64,
    progress: Progress,
}

impl Scheduled {
    /// A family whose best is near the best of all suits the table, so its time counts for less.
    fn add_time(&mut self, time: Duration, results: &BestResults, residue_share: f64) {
        let best = results.shortest();
        let boost = match results.shortest_of(self.family).saturating_sub(best) {
            _ if self.spent < TIME_BEFORE_BOOST => 1.0,
            0 => 6.0,
            1 => 3.0,
            2 => 1.5,
            _ if best > LONG_RESULT_BYTES && self.spent > TIME_BEFORE_PENALTY => 0.2,
            _ => 1.0,
        };
        let boost = match self.is_for_residue {
            true => boost * residue_share,
            false => self.own_boost().unwrap_or(boost),
        };
        self.spent += time;
        self.weighted_time += time.as_secs_f64() / (self.weight * boost);
    }

    fn own_boost(&self) -> Option<f64> {
        self.strategy.own_boost().filter(|_| !self.is_for_residue)
    }

    fn claimed_weight(&self) -> f64 {
        self.own_boost().map_or(0.0, |boost| boost * self.weight)
    }

    /// Whether it claims most of the time.
    fn is_dominant(&self) -> bool {
        self.progress != Progress::Finished && self.claimed_weight() >= DOMINANT_WEIGHT
    }
}

/// The strategies that the budget allows and that apply to the problem.
fn strategies(problem: &Problem, budget: Budget, stop: &Stop) -> Vec<Scheduled> {
    let mut all = Vec::new();
    for (family, descriptor) in families::all().filter(|(id, _)| budget.allows(id.name)) {
        // Making a strategy is slow on a large table.
        for &(weight, make) in stop.cut_short(descriptor.strategies) {
            all.extend(make(problem).map(|strategy| Scheduled {
                strategy,
                family,
                weight,
                is_for_residue: false,
                spent: Duration::ZERO,
                weighted_time: 0.0,
                progress: Progress::Working,
            }));
        }
    }
    all
}

/// Offers the plain lookups of a trend's residue, and schedules every family for it.
fn add_residue(trend: &Trend, turn: &Turn, scheduled: &mut Vec<Scheduled>) {
    let turn = Turn {
        trend: Some(trend),
        ..*turn
    };
    families::lookup::offer_all(&trend.residue, |expr| turn.offer(expr));
    for strategy in strategies(&trend.residue, turn.budget, turn.stop) {
        scheduled.push(Scheduled {
            is_for_residue: true,
            ..strategy
        });
    }
}

/// Runs the search, and returns the level up to which the enumeration was complete.
pub(super) fn run(
    problem: &Problem,
    results: &BestResults,
    budget: Budget,
    stop: &Stop,
    start: Instant,
) -> Result<usize> {
    let pool = ThreadPoolBuilder::new().num_threads(budget.threads).build();
    let pool = pool.map_err(|error| {
        Error::Request(format!(
            "cannot start the threads: {error}; lower --threads"
        ))
    })?;
    let lookup = families::lookup_family();
    if problem.shape.is_none() {
        families::lookup::offer_all(problem, |expr| results.offer_fallback(lookup, expr));
        if let Some(predicate) = families::lookup::listed_rows(problem) {
            results.offer_fallback_predicate(lookup, &predicate);
        }
    }
    let mut strategies = strategies(problem, budget, stop);
    for dominant in strategies.iter_mut().filter(|s| s.is_dominant()) {
        dominant.weighted_time = -HEAD_START.as_secs_f64() / dominant.claimed_weight();
    }
    let mut bank = Bank::new(problem, stop);
    let bank_memory = (budget.memory as f64 * BANK_MEMORY_SHARE) as usize;
    let mut growth = Some(Growth::new(&bank, bank_memory, budget.threads));
    let (mut bank_weighted_time, mut dominated_time) = (0.0, Duration::ZERO);
    let (mut trend, mut has_sought_trend) = (None, false);

    loop {
        let now = Instant::now();
        let mut turn = Turn {
            problem,
            trend: None,
            results,
            budget,
            stop,
            pool: &pool,
            search_start: start,
            ends: now + ((now - start) / 32).clamp(SHORTEST_TURN, LONGEST_TURN),
            family: lookup,
            warm_up_length: None,
        };
        if turn.must_stop() || strategies.iter().all(|s| s.progress == Progress::Finished) {
            break;
        }
        if !has_sought_trend && now - start > TIME_BEFORE_TREND {
            (trend, has_sought_trend) = (Trend::find(problem, stop), true);
            trend
                .iter()
                .for_each(|trend| add_residue(trend, &turn, &mut strategies));
            continue;
        }
        let residue_share = match strategies.iter().any(Scheduled::is_dominant) {
            true => EARLY_RESIDUE_SHARE,
            false => LATE_RESIDUE_SHARE,
        };
        let next = strategies
            .iter_mut()
            .filter(|s| s.progress == Progress::Working)
            .min_by(|a, b| a.weighted_time.total_cmp(&b.weighted_time))
            .filter(|next| {
                growth.is_none() || bank.has_a_term() && next.weighted_time <= bank_weighted_time
            });
        if let Some(next) = next {
            if let Some(trend) = &trend {
                // Each strategy may now have a twin that builds the same indexes.
                turn.budget.memory /= 2;
                if next.is_for_residue {
                    (turn.problem, turn.trend) = (&trend.residue, Some(trend));
                }
            }
            turn.family = next.family;
            turn.warm_up_length = (next.spent < WARM_UP).then(|| results.shortest_of(lookup));
            next.progress = next.strategy.step(&turn, &bank);
            next.add_time(now.elapsed(), results, residue_share);
            if next.is_dominant() {
                dominated_time += now.elapsed();
            }
            continue;
        }

        let Some(growing) = &mut growth else { break };
        let shared_time = (now - start).saturating_sub(dominated_time);
        let is_late = bank.has_a_term() && shared_time > budget.time.mul_f64(BANK_TIME_SHARE);
        let is_done = !growing.step(&turn, &mut bank) || is_late;
        if let Some(growth) = growth.take_if(|_| is_done && !stop.is_set()) {
            growth.finish(&mut bank);
        }
        for scheduled in &mut strategies {
            if scheduled.progress == Progress::Waiting {
                scheduled.progress = Progress::Working;
            }
        }
        bank_weighted_time += now.elapsed().as_secs_f64() / BANK_WEIGHT;
    }
    let whole = strategies.iter().filter(|s| !s.is_for_residue);
    let complete_to = whole.map(|s| s.strategy.complete_to()).max();
    // Freeing gigabytes is slow, so the results do not wait for it.
    pool.spawn(move || drop((strategies, bank, growth)));
    Ok(complete_to.unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::atomic::{AtomicBool, AtomicUsize};

    use golf_source::integer::Integer;

    use super::*;
    use crate::bank::BankCursor;
    use crate::expr::Expr;
    use crate::{Question, Request, Variable};

    /// The search is stopped either among the stored blocks, or inside a job that makes more.
    #[rstest::rstest]
    fn no_block_is_visited_and_no_level_claimed_after_a_stop(#[values(true, false)] stored: bool) {
        let x = Variable::new("x", Integer::I32);
        let question = Question::exact(vec![917, 15, 88123, 5, 4242]);
        let request = Request::new(vec![x], (1..=5).map(|x| vec![x]).collect(), question);
        let interrupted = AtomicBool::new(false);
        let stop = &Stop::new(&interrupted);
        let problem = &Problem::new(request, stop).unwrap().unwrap();
        let (start, time) = (Instant::now(), Duration::from_secs(3600));
        let turn = Turn {
            problem,
            trend: None,
            results: &BestResults::new(problem, stop, 1, &|_| {}),
            budget: Budget {
                time,
                memory: 1 << 25,
                threads: 1,
                stop_at: None,
                families: &[],
                interrupted: &interrupted,
            },
            stop,
            pool: &ThreadPoolBuilder::new().num_threads(1).build().unwrap(),
            search_start: start,
            ends: start + time,
            family: families::family_ids().next().unwrap(),
            warm_up_length: None,
        };
        let mut bank = Bank::new(problem, stop);
        let mut growth = Growth::new(&bank, turn.budget.memory, 1);
        while !bank.has_all_of(4) {
            assert!(growth.step(&turn, &mut bank));
        }
        growth.finish(&mut bank);

        let (mut cursor, late_visits, mut claimed) =
            (BankCursor::default(), AtomicUsize::new(0), 0);
        while !stop.is_set() {
            claimed = cursor.complete_to();
            let progress = cursor.step(&turn, &bank, 20, |_, number| {
                late_visits.fetch_add(stop.is_set().into(), Relaxed);
                interrupted.fetch_or(number.is_some() == stored, Relaxed);
            });
            assert!(progress == Progress::Working);
        }
        assert_eq!(late_visits.into_inner(), 0);
        assert_eq!(cursor.complete_to(), claimed);

        turn.offer(fitting_match(problem));
        assert_eq!(turn.results.shortest(), usize::MAX);
        turn.results
            .offer_fallback(turn.family, fitting_match(problem));
        assert_ne!(turn.results.shortest(), usize::MAX);
    }

    fn fitting_match(problem: &Problem) -> Expr {
        let arms = problem
            .inputs
            .iter()
            .cloned()
            .zip(problem.question.targets().iter().copied());
        Expr::Match(vec![Expr::Variable(0)], arms.collect(), 0)
    }
}
