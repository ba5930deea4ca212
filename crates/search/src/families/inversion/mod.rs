//! Works backwards from the outputs.
//!
//! If the answer is `h%y^9`, then `h%y` is the outputs `^9`, and that leaves few values for `h`. So this
//! takes operands off the outside, one at a time, and drops a guess as soon as some row has no value
//! left. What remains is looked up in a catalogue. A round shares its work between the guesses by how
//! likely each is, and every round has more work than the last.

mod allowed;
mod answer;
mod catalogue;
mod chains;
mod evidence;
mod frame;
mod goal;
mod index;
mod odds;
mod round;
mod step;
mod tables;
mod value_table;
mod walk;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use goal::HoleGoal;
use round::{Round, Work};
use step::LANES;
use tables::RoundTables;
use walk::InwardWalk;

use crate::bank::Bank;
use crate::problem::Problem;
use crate::strategy::{Family, Strategy, boxed};
use crate::turn::{Progress, Turn};

pub(super) const FAMILY: Family = Family {
    name: "inversion",
    strategies: &[(2.0, |problem| Inversion::new(problem).map(boxed))],
};

/// The work of the first round, and what each round multiplies it by.
const FIRST_WORK: Work = 300_000.0;
const WORK_GROWTH: Work = 3.0;
/// No search gets this far, unless a table has so few expressions that its rounds are empty.
const LAST_WORK: Work = 1e15;
/// The catalogue has one expression for this much of a round's work.
const WORK_PER_ENTRY: Work = 1400.0;
/// Outputs that hold this many bits have a short answer only if a short formula made them. This
/// family is the likeliest to find such a formula, so it then gets most of the time at first,
/// and a good part of it afterwards.
const MANY_BITS: f64 = 36.0;
const EARLY_BOOST: f64 = 100.0;
const LATE_BOOST: f64 = 8.0;
/// The early boost ends after this fraction of the time, or after this long.
const EARLY_SHARE: f64 = 0.25;
const LONGEST_EARLY_TIME: Duration = Duration::from_secs(3);

struct Inversion {
    goal: HoleGoal,
    /// The table's rows that the lanes stand for.
    rows: [usize; LANES],
    boost: Option<f64>,
    /// They are made in its first turn.
    tables: Option<RoundTables>,
    /// What the current round may spend.
    work: Work,
    round: Round,
}

impl Inversion {
    fn new(problem: &Problem) -> Option<Self> {
        let question = &problem.question;
        if question.exact_targets().is_none() && question.sets().is_none() {
            return None;
        }
        let targets = question.narrow_targets()?;
        // It cannot keep to using each term once.
        if problem.discount() > 0 {
            return None;
        }
        // A set with gaps counts as the range around it.
        let narrow = |n: i128| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let bounds = (0..targets.len()).map(|row| question.bounds(row));
        let (mins, maxes): (Vec<_>, Vec<_>) =
            bounds.map(|(min, max)| (narrow(min), narrow(max))).unzip();
        let width = |row: usize| maxes[row].abs_diff(mins[row]);
        let rows = choose_rows(&targets, width);
        let distinct = HashSet::<i32>::from_iter(targets.iter().copied()).len();
        let row_bits = |row| {
            (distinct as f64 / (f64::from(width(row)) + 1.0))
                .log2()
                .max(0.0)
        };
        let bits: f64 = (0..targets.len()).map(row_bits).sum();
        Some(Self {
            goal: HoleGoal::between(rows.map(|row| mins[row]), rows.map(|row| maxes[row])),
            rows,
            boost: (bits >= MANY_BITS).then_some(EARLY_BOOST),
            tables: None,
            work: 0.0,
            round: Round::default(),
        })
    }

    fn start_round(&mut self, turn: &Turn, bank: &Bank) -> Progress {
        if self.work > enough_work(turn.max_bytes()) {
            return Progress::Finished;
        }
        self.work = (self.work * WORK_GROWTH).max(FIRST_WORK);
        let tables = (self.tables).get_or_insert_with(|| RoundTables::new(turn, bank, &self.rows));
        tables.grow(turn, (self.work / WORK_PER_ENTRY) as usize);
        InwardWalk::new(turn, tables, &self.round).start(self.goal, self.work);
        Progress::Working
    }
}

impl Strategy for Inversion {
    fn step(&mut self, turn: &Turn, bank: &Bank) -> Progress {
        let early_time = turn
            .budget
            .time
            .mul_f64(EARLY_SHARE)
            .min(LONGEST_EARLY_TIME);
        if turn.search_start.elapsed() > early_time {
            self.boost = self.boost.and(Some(LATE_BOOST));
        }
        let round = &self.round;
        let Some(tables) = self.tables.as_ref().filter(|_| !round.is_over()) else {
            return self.start_round(turn, bank);
        };
        let new_walk = |_| InwardWalk::new(turn, tables, round);
        turn.run_jobs(&mut 0, usize::MAX, new_walk, |walk, _| {
            let job = round.next_job();
            job.inspect(|job| walk.run(job)).is_some() && !turn.must_stop()
        });
        Progress::Working
    }

    fn own_boost(&self) -> Option<f64> {
        self.boost
    }
}

/// After a round of this much work, few answers of at most `bytes` are still unfound.
fn enough_work(bytes: usize) -> Work {
    (200.0 * Work::powf(4.0, bytes as f32)).min(LAST_WORK)
}

/// The rows that fewest expressions can match: the narrowest, then those with different targets, then
/// the largest. A short table's rows are repeated.
fn choose_rows(targets: &[i32], width: impl Fn(usize) -> u32) -> [usize; LANES] {
    let mut seen = HashSet::new();
    let mut rows = Vec::from_iter((0..targets.len()).map(|row| (!seen.insert(targets[row]), row)));
    rows.sort_by_key(|&(is_repeat, row)| {
        (width(row), is_repeat, Reverse(targets[row].unsigned_abs()))
    });
    std::array::from_fn(|lane| rows[lane % rows.len()].1)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use golf_source::integer::Integer;

    use super::*;
    use crate::{Budget, Question, Request, Variable, search};

    fn shortest(ty: Integer, inputs: &[i128], output: fn(i128) -> i128, stop_at: usize) -> String {
        let request = Request::new(
            vec![Variable::new("x", ty)],
            inputs.iter().map(|&x| vec![x]).collect(),
            Question::exact(inputs.iter().map(|&x| output(x)).collect()),
        );
        let budget = Budget {
            time: Duration::from_secs(120),
            memory: 1 << 28,
            threads: 2,
            stop_at: Some(stop_at),
            families: &[FAMILY.name.into()],
            interrupted: &AtomicBool::new(false),
        };
        let results = search(&request, budget, &|_| {}).unwrap().unwrap().results;
        let found = results
            .into_iter()
            .find(|found| found.family.name == FAMILY.name);
        found.expect("the family has a result").text
    }

    #[rstest::rstest]
    #[case::solved_constant(Integer::I32, |x| 54321 - x * x, "54321-x*x")]
    #[case::solved_xor(Integer::I32, |x| (x * x) ^ 54321, "x*x^54321")]
    #[case::parentheses(Integer::I32, |x| ((x ^ (x + x)) & (x * x)) - x, "((x^x+x)&x*x)-x")]
    #[case::remainder(Integer::I32, |x| (x * x / 7) % (x + 9), "x*x/7%(x+9)")]
    #[case::unsigned(Integer::U8, |x| (255 - x) / 3 + x % 5, "!x/3+x%5")]
    fn it_finds_what_made_the_table(
        #[case] ty: Integer,
        #[case] output: fn(i128) -> i128,
        #[case] maker: &str,
    ) {
        let inputs = Vec::from_iter((1..=20).map(|n| n * n * 7 % 113));
        let found = shortest(ty, &inputs, output, maker.len());
        assert!(found.len() <= maker.len(), "{found}");
    }

    #[test]
    fn it_finds_an_answer_for_a_term_that_exceeds_32_bits() {
        let inputs = Vec::from_iter((1..=12).map(|n| n * n * 7_777_777_777 + n));
        assert_eq!(shortest(Integer::U64, &inputs, |x| x % 13 * 3, 6).len(), 6);
    }
}
