//! Some of the catalogue's expressions, sorted by their values so that a goal can be looked up.

use std::ops::Range;

use super::catalogue::{Catalogue, EntryId, Rarity};
use super::goal::HoleGoal;
use super::round::Work;
use super::step::{LANES, RowLanes, lanes_where};
use crate::turn::Turn;

/// How many rows' values it holds. Few expressions pass them all, and those are read from the catalogue.
const COLUMNS: usize = 6;
/// A run longer than this is narrowed by its second column before it is scanned.
const LONG_RUN: usize = 2 * LANES;
/// Sorting this many entries takes a few milliseconds, so the stop signal is polled between parts.
const SORTED_AT_ONCE: usize = 1 << 17;
/// What it takes to search a sorted column, to compare a vector with a goal, and to run one forwards.
const SEARCH_WORK: Work = 40.0;
const COMPARISON_WORK: Work = 3.0;
const TEST_WORK: Work = 15.0;

pub(super) struct ValueIndex {
    /// That of its rarest expressions.
    pub(super) rarity: Rarity,
    /// In the order of the first column, and then of the second.
    ids: Vec<EntryId>,
    /// Each has a vector's worth of padding, as does `firsts`.
    columns: Vec<Vec<i32>>,
    /// The different values in the first column.
    firsts: Vec<i32>,
    /// Where the run of each of those starts, and where the last one ends.
    starts: Vec<u32>,
}

/// What to look for in an index.
pub(super) struct Query<'a, T, F> {
    goal: &'a HoleGoal,
    /// Takes a lane's number and sixteen values for that row, and gives a bit for each that may do.
    test: T,
    /// Is called with each entry that the goal allows and that passes the test, on the rows that
    /// the index holds.
    found: F,
    /// What is left to spend.
    pub(super) work: Work,
}

impl<'a, T: Fn(usize, &RowLanes) -> u16, F: FnMut(EntryId)> Query<'a, T, F> {
    pub(super) fn new(goal: &'a HoleGoal, work: Work, test: T, found: F) -> Self {
        Self {
            goal,
            test,
            found,
            work,
        }
    }
}

impl ValueIndex {
    /// Indexes the catalogue's entries from `first` on. `None` if the search stops meanwhile.
    pub(super) fn new(turn: &Turn, catalogue: &Catalogue, first: usize) -> Option<Self> {
        let keyed = |id| {
            let [first, second] = [0, 1].map(|lane| i64::from(catalogue.values(id)[lane]));
            ((first << 32) + (second - i64::from(i32::MIN)), id)
        };
        let mut order = Vec::from_iter((first as EntryId..catalogue.len() as EntryId).map(keyed));
        let mut columns = vec![vec![0; order.len() + LANES]; COLUMNS];
        sort(&mut order, turn);
        let (mut firsts, mut starts) = (Vec::new(), Vec::new());
        for (at, &(_, id)) in turn.stop.cut_short(order.iter().enumerate()) {
            let values = catalogue.values(id);
            for (column, &value) in columns.iter_mut().zip(values) {
                column[at] = value;
            }
        }
        for (at, &first) in columns[0][..order.len()].iter().enumerate() {
            if firsts.last() != Some(&first) {
                firsts.push(first);
                starts.push(at as u32);
            }
        }
        starts.push(order.len() as u32);
        firsts.extend([i32::MAX; LANES]);
        (!turn.stop.is_set()).then(|| Self {
            rarity: catalogue.rarity(),
            ids: order.iter().map(|&(_, id)| id).collect(),
            columns,
            firsts,
            starts,
        })
    }

    /// Ends early if the query's work runs out. Small positive values are the likeliest, so they come first.
    #[inline(always)]
    pub(super) fn find(
        &self,
        query: &mut Query<impl Fn(usize, &RowLanes) -> u16, impl FnMut(EntryId)>,
    ) {
        let (min, max) = (query.goal.min[0], query.goal.max[0]);
        for (min, max) in [(min.max(0), max), (min, max.min(-1))] {
            if min <= max {
                self.find_between(min, max, query);
            }
        }
    }

    #[inline(always)]
    fn find_between(
        &self,
        min: i32,
        max: i32,
        query: &mut Query<impl Fn(usize, &RowLanes) -> u16, impl FnMut(EntryId)>,
    ) {
        let count = self.starts.len() - 1;
        let mut at = self.firsts[..count].partition_point(|&first| first < min);
        query.work -= SEARCH_WORK;
        while at < count && self.firsts[at] <= max && query.work > 0.0 {
            let firsts = window(&self.firsts, at);
            let mut passing = allowed(query.goal, 0, firsts)
                & lanes_where(|lane| firsts[lane] <= max)
                & first_lanes(count - at);
            query.work -= COMPARISON_WORK;
            if passing.count_ones() > 1 {
                passing &= (query.test)(0, firsts);
                query.work -= TEST_WORK;
            }
            while passing != 0 && query.work > 0.0 {
                // Neighbouring values that all pass are scanned as one run.
                let start = passing.trailing_zeros() as usize;
                let end = start + (passing >> start).trailing_ones() as usize;
                passing &= !first_lanes(end);
                let mut run = self.starts[at + start] as usize..self.starts[at + end] as usize;
                if end == start + 1 && run.len() > LONG_RUN {
                    run = self.narrowed(run, query.goal);
                    query.work -= SEARCH_WORK;
                }
                self.scan(run, query);
            }
            at += LANES;
        }
    }

    /// The part of a run whose second column is within the goal's range.
    #[inline(always)]
    fn narrowed(&self, run: Range<usize>, goal: &HoleGoal) -> Range<usize> {
        let seconds = &self.columns[1][run.clone()];
        let start = seconds.partition_point(|&second| second < goal.min[1]);
        let end = seconds.partition_point(|&second| second <= goal.max[1]);
        run.start + start..run.start + end
    }

    #[inline(always)]
    fn scan(
        &self,
        run: Range<usize>,
        query: &mut Query<impl Fn(usize, &RowLanes) -> u16, impl FnMut(EntryId)>,
    ) {
        let goal = query.goal;
        for at in run.clone().step_by(LANES) {
            let values = |column: usize| window(&self.columns[column], at);
            let mut passing = first_lanes(run.end - at)
                & allowed(goal, 1, values(1))
                & allowed(goal, 2, values(2));
            query.work -= 2.0 * COMPARISON_WORK;
            for column in 1..COLUMNS {
                if passing == 0 {
                    break;
                }
                passing &=
                    allowed(goal, column, values(column)) & (query.test)(column, values(column));
                query.work -= TEST_WORK;
            }
            while passing != 0 {
                (query.found)(self.ids[at + passing.trailing_zeros() as usize]);
                passing &= passing - 1;
                query.work -= SEARCH_WORK;
            }
            if query.work <= 0.0 {
                return;
            }
        }
    }
}

#[inline(always)]
fn window(values: &[i32], at: usize) -> &RowLanes {
    values[at..]
        .first_chunk()
        .expect("the padding is a whole vector")
}

#[inline(always)]
fn allowed(goal: &HoleGoal, row: usize, values: &RowLanes) -> u16 {
    let allowed = goal.row(row);
    lanes_where(|lane| allowed.contains(values[lane]))
}

#[inline(always)]
fn first_lanes(count: usize) -> u16 {
    ((1u32 << count.min(LANES)) - 1) as u16
}

/// Leaves the entries in any order if the search stops meanwhile.
fn sort(entries: &mut [(i64, EntryId)], turn: &Turn) {
    if turn.stop.is_set() {
        return;
    }
    if entries.len() <= SORTED_AT_ONCE {
        return entries.sort_unstable_by_key(|entry| entry.0);
    }
    let (low, _, high) = entries.select_nth_unstable_by_key(entries.len() / 2, |entry| entry.0);
    turn.pool.join(|| sort(low, turn), || sort(high, turn));
}
