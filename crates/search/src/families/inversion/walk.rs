//! Spends some work on a partial answer: looks its hole up, and takes more operands off it.

use multiversion::multiversion;
use rayon::prelude::*;

use super::answer::PartialAnswer;
use super::catalogue::{EntryId, OPERATOR_RARITY, Rarity};
use super::evidence::Baseline;
use super::frame::{Frame, Move};
use super::goal::HoleGoal;
use super::index::Query;
use super::odds::{self, Guess};
use super::round::{JOB_WORK, Job, Round, Work};
use super::step::{LANES, OuterStep, RowLanes, lanes_where};
use super::tables::{RoundTables, WORTH_SHARING};
use super::value_table::Hash;
use crate::arithmetic::offset::Offset;
use crate::turn::Turn;

/// The most of a hole's work that looking it up may take.
const LOOKUP_SHARE: f32 = 0.7;
/// A hole tries one operand, with every step, for this much of its work. Most of that is left
/// for the holes inside it. Operands pay better on an exact goal, where they lead to cheap lookups.
const WORK_PER_EXACT_OPERAND: Work = 1400.0;
const WORK_PER_OPERAND: Work = 2800.0;
/// A move with less work than this could do nothing with it.
const LEAST_WORK: Work = 140.0;

pub(super) struct InwardWalk<'a> {
    turn: &'a Turn<'a>,
    tables: &'a RoundTables,
    round: &'a Round,
    /// The partial answer, from the outside in.
    frames: Vec<Frame>,
    /// The guesses for each of the frames, in the same order.
    guesses: Vec<Guess>,
    /// Moves that leave an exact goal, which wait while their hashes are fetched.
    exact_moves: Vec<(Move, [Hash; 2])>,
}

impl<'a> InwardWalk<'a> {
    pub(super) fn new(turn: &'a Turn<'a>, tables: &'a RoundTables, round: &'a Round) -> Self {
        Self {
            turn,
            tables,
            round,
            frames: Vec::new(),
            guesses: Vec::new(),
            exact_moves: Vec::new(),
        }
    }

    /// Begins a round, and leaves most of it as jobs.
    pub(super) fn start(mut self, goal: HoleGoal, work: Work) {
        self.frames.push(Frame::outermost(goal));
        if goal.is_exact() {
            self.answer().fill_exactly(&goal.min);
        }
        explore(&mut self, work);
    }

    pub(super) fn run(&mut self, job: &Job) {
        self.frames.clear();
        self.frames.extend_from_slice(&job.frames);
        for &(next, work) in job.moves.iter().rev() {
            try_move(self, next, work);
        }
    }

    /// For the outermost hole, as there are no jobs for the other threads yet.
    fn list_on_all_threads(&mut self, operands: EntryId) {
        let list = |steps| {
            let mut walk = Self::new(self.turn, self.tables, self.round);
            walk.frames.clone_from(&self.frames);
            list_guesses(&mut walk, steps, operands);
            walk.guesses
        };
        let by_step = || {
            OuterStep::ALL
                .par_chunks(1)
                .with_max_len(1)
                .map(list)
                .collect()
        };
        let lists: Vec<Vec<Guess>> = self.turn.pool.install(by_step);
        self.guesses.extend(lists.into_iter().flatten());
    }

    fn innermost(&self) -> &Frame {
        self.frames.last().expect("there is a frame")
    }

    fn answer(&self) -> PartialAnswer<'_> {
        PartialAnswer {
            turn: self.turn,
            tables: self.tables,
            frames: &self.frames,
        }
    }

    /// The hole that a move leaves of the innermost one.
    #[inline(always)]
    fn after(&self, next: Move) -> Option<Frame> {
        let (outer, catalogue) = (self.innermost(), &self.tables.catalogue);
        let operand = catalogue.entry(next.operand);
        Some(Frame {
            goal: outer.goal.undo(next.step, catalogue.values(next.operand))?,
            taken: Some(next),
            used: outer.rules(next.step, catalogue)?.used_with(operand),
            tried_to: outer
                .tried_to
                .saturating_sub(OPERATOR_RARITY + operand.rarity),
        })
    }

    /// Applies the frames' steps to `values`, from the inside out.
    #[inline(always)]
    fn run_forwards(
        &self,
        frames: &[Frame],
        mut values: RowLanes,
        lanes_of: impl Fn(&RowLanes) -> RowLanes,
    ) -> RowLanes {
        for frame in frames.iter().rev() {
            if let Some(taken) = &frame.taken {
                let operand = lanes_of(self.tables.catalogue.values(taken.operand));
                values = taken.step.apply(&values, &operand);
            }
        }
        values
    }
}

#[multiversion(targets("x86_64+avx512f+avx512cd+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn try_move(walk: &mut InwardWalk, next: Move, work: Work) {
    if let Some(frame) = walk.after(next) {
        walk.frames.push(frame);
        explore(walk, work);
        walk.frames.pop();
    }
}

/// Spends up to about `work` on the innermost hole.
#[inline(always)]
fn explore(walk: &mut InwardWalk, work: Work) {
    if walk.turn.must_stop() {
        return;
    }
    let (tried_to, work, per_operand) = if walk.innermost().goal.is_exact() {
        // It was looked up when its move was listed.
        (walk.tables.catalogue.rarity(), work, WORK_PER_EXACT_OPERAND)
    } else {
        let (tried_to, spent) = look_up(walk, work * LOOKUP_SHARE);
        (tried_to, work - spent, WORK_PER_OPERAND)
    };
    let operands = ((work / per_operand) as usize).min(walk.tables.max_operands);
    if operands == 0 {
        return;
    }
    walk.frames.last_mut().expect("there is a frame").tried_to = tried_to;
    let first = walk.guesses.len();
    if walk.frames.len() == 1 && operands >= WORTH_SHARING {
        walk.list_on_all_threads(operands as EntryId);
    } else {
        list_guesses(walk, &OuterStep::ALL, operands as EntryId);
    }
    let share = odds::shares(&walk.guesses[first..], work);
    let funded =
        |guess: &Guess| Some((guess.next, share(guess))).filter(|&(_, work)| work >= LEAST_WORK);
    if work > JOB_WORK {
        let moves = walk.guesses[first..].iter().filter_map(funded);
        walk.round.add(&walk.frames, moves.collect());
    } else {
        for at in first..walk.guesses.len() {
            if let Some((next, work)) = funded(&walk.guesses[at]) {
                try_move(walk, next, work);
            }
        }
    }
    walk.guesses.truncate(first);
}

/// Lists the moves that no row rules out, with this many of the catalogue's first expressions as
/// operands. An exact goal takes so little to look up that this does it at once.
#[multiversion(targets("x86_64+avx512f+avx512cd+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn list_guesses(walk: &mut InwardWalk, steps: &[OuterStep], operands: EntryId) {
    let (outer, catalogue) = (*walk.innermost(), &walk.tables.catalogue);
    let (baseline, table) = (Baseline::of(&outer.goal), &walk.tables.up_to_offset);
    let max_bytes = walk.turn.max_bytes();
    for &step in walk.turn.stop.cut_short(steps) {
        let Some(rules) = outer.rules(step, catalogue) else {
            continue;
        };
        let (first, mut tried) = (walk.guesses.len(), 0.0);
        for operand in rules.first_operand..operands {
            let (entry, values) = (catalogue.entry(operand), catalogue.values(operand));
            if !rules.allows(entry) || rules.used_with(entry) >= max_bytes {
                continue;
            }
            let chance = odds::chance(entry.rarity);
            tried += chance;
            let Some(goal) = outer.goal.undo(step, values) else {
                continue;
            };
            let next = Move { step, operand };
            if goal.is_exact() {
                let hashes = Hash::ignoring_offsets(&goal.min);
                for hash in hashes {
                    table.prefetch_filter(hash);
                }
                walk.exact_moves.push((next, hashes));
            }
            let explained = baseline.explained(&outer.goal, step, values, &goal);
            walk.guesses.push(Guess::new(
                next,
                chance,
                explained * walk.tables.distinct_lanes,
            ));
        }
        odds::weigh_step(step, &mut walk.guesses[first..], tried);
        while let Some((next, [sum, xor])) = walk.exact_moves.pop() {
            if (table.may_hold(sum) || table.may_hold(xor))
                && !walk.turn.stop.is_set()
                && let Some(frame) = walk.after(next)
            {
                walk.frames.push(frame);
                walk.answer().fill_exactly(&frame.goal.min);
                walk.frames.pop();
            }
        }
    }
}

/// Offers the expressions that fit the innermost hole, the likeliest first. Returns the rarity up
/// to which it has tried them all, and the work that it spent.
#[multiversion(targets("x86_64+avx512f+avx512cd+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn look_up(walk: &InwardWalk, work: Work) -> (Rarity, Work) {
    let (frame, catalogue) = (walk.innermost(), &walk.tables.catalogue);
    // A goal may allow too much, so candidates are also run forwards, out to the nearest exact goal.
    let exact = walk.frames.iter().rposition(|frame| frame.goal.is_exact());
    let (check, inner) = walk.frames[exact.unwrap_or(0)..]
        .split_first()
        .expect("there is a frame");
    let mut query = Query::new(
        &frame.goal,
        work,
        #[inline(always)]
        |row, values| {
            let results = walk.run_forwards(inner, *values, |operand| [operand[row]; LANES]);
            let allowed = check.goal.row(row);
            lanes_where(|lane| allowed.contains(results[lane]))
        },
        #[inline(always)]
        |id| {
            let results = walk.run_forwards(inner, *catalogue.values(id), |operand| *operand);
            if check.goal.is_met_by(&results) {
                walk.answer().fill(id, Offset::NONE);
            }
        },
    );
    let mut tried_to = frame.tried_to;
    for index in &walk.tables.indexes {
        if index.rarity > tried_to {
            index.find(&mut query);
            if query.work <= 0.0 || walk.turn.stop.is_set() {
                break;
            }
            tried_to = index.rarity;
        }
    }
    (tried_to, work - query.work)
}
