//! One thread's share of a round: sweeps the forms of the gaps, site by site.

use golf_source::Result;

use super::candidate::Outline;
use super::forms::{Form, Forms};
use super::lanes::{Choices, Column, WIDTH};
use super::opening::Opening;
use super::passes::Referee;
use super::portable::driver::{Ending, MAX_LEAVES, RunLimits};
use super::portable::machine::Instruction;
use super::requests::{Asker, Candidates, least_bound, pinned_bound};
use super::shared_runs::SharedRuns;

/// How many candidates are sent to be run at once. The first are fewer, so that edges are soon learnt.
const MAX_BATCH: usize = 4096;
const FIRST_BATCH: usize = 64;
/// Where the later gaps have this rank between them, a few runs cost less than joining a candidate to all theirs.
const GUESSING_RANK: usize = 9;

/// The candidates with these ranks of forms, or one of several parts of them.
pub(super) struct Job<'a> {
    /// Each gap with its rank, in the order of the sites.
    pub(super) ranks: &'a [(usize, usize)],
    pub(super) part: u64,
    pub(super) parts: u64,
}

/// Why candidates were dropped that might be right.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubts {
    /// Some run reached a limit.
    pub(super) unfinished: bool,
    /// Some were presumed to be wrong.
    pub(super) presumed: bool,
}

pub(super) struct Worker<'a> {
    asker: Asker<'a>,
    forms: &'a [Forms],
    referee: &'a dyn Referee,
    runs: &'a mut SharedRuns,
    /// Only a pass that presumes has one.
    opening: Option<&'a Opening>,
    /// What the opening and the shared runs work in.
    columns: Vec<Column>,
    /// The site whose bound is held high, and found once the rest is right.
    bound: Option<usize>,
    outline: Outline,
    programs: Vec<Vec<Instruction>>,
    /// The site at which this job's parts differ.
    split: usize,
    waiting: Candidates,
    /// For each outline among those: the number of its first candidate, and where its choices start.
    outlines: Vec<(Outline, usize, usize)>,
    batch: usize,
    /// Buffers that are not in use.
    spares: Vec<(Choices, Choices)>,
    pub(super) doubts: Doubts,
}

/// The candidates for the earlier sites that may be right, and the bytes that they take.
#[derive(Clone, Copy)]
struct Earlier<'a> {
    choices: &'a Choices,
    bytes: usize,
    /// At most how many ways there are to choose the leaves that have been added since.
    count: u64,
    /// A hash of the forms that they are in.
    forms: i64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        asker: Asker<'a>,
        forms: &'a [Forms],
        referee: &'a dyn Referee,
        runs: &'a mut SharedRuns,
        opening: Option<&'a Opening>,
    ) -> Self {
        let bound = asker.sketch.bound.filter(|_| asker.limits.ends_early);
        let mut outline = Outline::default();
        if let Some(site) = bound {
            let gap = asker.sketch.sites[site].context.gaps()[0];
            outline.push_pinned(gap, pinned_bound(asker.sketch, site), &forms[gap]);
        }
        Self {
            asker,
            forms,
            referee,
            runs,
            opening,
            columns: Vec::new(),
            bound,
            outline,
            programs: Vec::new(),
            split: 0,
            waiting: Candidates::default(),
            outlines: Vec::new(),
            batch: FIRST_BATCH,
            spares: Vec::new(),
            doubts: Doubts {
                presumed: bound.is_some() || opening.is_some_and(|opening| !opening.is_empty()),
                ..Doubts::default()
            },
        }
    }

    pub(super) fn run(&mut self, job: &Job) -> Result<()> {
        let heaviest = job.ranks.iter().max_by_key(|(_, rank)| rank);
        self.split = heaviest.map_or(0, |&(gap, _)| self.site_of(gap));
        let nothing = &Choices::of(&[]);
        let earlier = Earlier {
            choices: nothing,
            bytes: self.bound.iter().len(),
            count: 1,
            forms: 0,
        };
        match job.ranks {
            [] => self.sweep(job, 0, earlier),
            _ => self.fill(job, 0, earlier),
        }
    }

    fn site_of(&self, gap: usize) -> usize {
        self.asker.sketch.gaps[gap].site
    }

    /// Gives each form to the gap at this place in the job.
    fn fill(&mut self, job: &Job, place: usize, earlier: Earlier) -> Result<()> {
        let ((gap, rank), later) = (job.ranks[place], &job.ranks[place + 1..]);
        let (forms, referee, mut result) = (&self.forms[gap], self.referee, Ok(()));
        let room = || {
            referee
                .max_bytes()
                .saturating_sub(earlier.bytes + later.len())
        };
        let ends_site = later
            .first()
            .is_none_or(|&(next, _)| self.site_of(next) != self.site_of(gap));
        forms.visit(rank, room(), &mut |form: Form| {
            let (bytes, count) = (
                forms.bytes_in_place(&form),
                earlier.count.saturating_mul(form.count),
            );
            let hash = form.add_to_hash(earlier.forms);
            // One part of the job has all of a small form. A large one is shared out in `sweep`.
            let is_anothers = || {
                self.site_of(gap) == self.split
                    && !is_large(count, job)
                    && (hash as u64 >> 40) % job.parts != job.part
            };
            if bytes > room() || ends_site && is_anothers() {
                return true;
            }
            self.outline.push(gap, form, forms);
            let earlier = Earlier {
                bytes: earlier.bytes + bytes,
                count,
                forms: hash,
                ..earlier
            };
            result = match ends_site {
                _ if self.outline.leaves.len() > MAX_LEAVES => Ok(()),
                true => self.sweep(job, place + 1, earlier),
                false => self.fill(job, place + 1, earlier),
            };
            self.outline.pop();
            result.is_ok() && !(self.asker.is_over)()
        });
        result
    }

    /// Tries each choice for the leaves of the site that has just been filled. `place` is the next gap's.
    fn sweep(&mut self, job: &Job, place: usize, earlier: Earlier) -> Result<()> {
        let is_split = place > 0 && self.site_of(job.ranks[place - 1].0) == self.split;
        let (part, parts) = match is_split && is_large(earlier.count, job) {
            true => (job.part, job.parts),
            false => (0, 1),
        };
        let later = &self.outline.leaves[earlier.choices.leaves..];
        let count = later.iter().fold(1u64, |count, leaf| {
            count.saturating_mul((leaf.end - leaf.start).max(0) as u64)
        });
        let boundary = |part: u64| {
            (count / parts * part + part.min(count % parts))
                .saturating_mul(earlier.choices.len as u64)
        };
        let (start, end) = (boundary(part), boundary(part + 1));
        let (mut choices, mut open) = self.spares.pop().unwrap_or_default();
        let mut is_compiled = false;
        for first in (start..end).step_by(WIDTH) {
            if earlier.bytes > self.referee.max_bytes() || (self.asker.is_over)() {
                break;
            }
            if !std::mem::replace(&mut is_compiled, true) {
                self.outline
                    .compile(self.asker.sketch, self.forms, &mut self.programs);
            }
            let later = &self.outline.leaves[earlier.choices.leaves..];
            choices.fill(earlier.choices, later, first..end.min(first + WIDTH as u64));
            let (programs, leaves, columns) =
                (&self.programs, &self.outline.leaves, &mut self.columns);
            self.opening
                .inspect(|opening| opening.sift(programs, leaves, &mut choices, columns));
            self.doubts.unfinished |= self.runs.walk(
                programs,
                leaves,
                &mut choices,
                &mut open,
                columns,
                &mut self.asker,
            )?;
            let later_rank: usize = job.ranks[place..].iter().map(|(_, rank)| rank).sum();
            if self.opening.is_some() && later_rank >= GUESSING_RANK && open.len > 0 {
                self.drop_hopeless(&mut open)?;
            }
            if open.len > 0 && place == job.ranks.len() {
                let number = self.waiting.len;
                let start = self.waiting.push(&self.programs, &open);
                self.outlines.push((self.outline.clone(), number, start));
            } else if open.len > 0 {
                self.fill(
                    job,
                    place,
                    Earlier {
                        choices: &open,
                        count: 1,
                        forms: 0,
                        ..earlier
                    },
                )?;
                is_compiled = false;
            }
            if self.waiting.len + self.runs.wanted() >= self.batch {
                self.batch = MAX_BATCH.min(self.batch * 2);
                self.flush()?;
            }
        }
        self.spares.push((choices, open));
        Ok(())
    }

    /// Takes candidates that lack the later sites.
    fn drop_hopeless(&mut self, choices: &mut Choices) -> Result<()> {
        let mut partial = Candidates::default();
        partial.push(&self.programs, choices);
        let kept = Vec::from_iter(
            self.asker
                .run(&partial)?
                .into_iter()
                .map(|(lane, _)| lane as u8),
        );
        self.doubts.presumed |= kept.len() < choices.len;
        choices.keep(&kept[..kept.len().min(choices.len)]);
        Ok(())
    }

    /// Runs the candidates that wait, and offers those that pass.
    pub(super) fn flush(&mut self) -> Result<()> {
        self.runs.learn(&mut self.asker)?;
        if self.waiting.len == 0 {
            return Ok(());
        }
        for (number, ending) in self.asker.run(&self.waiting)? {
            self.doubts.unfinished |= ending == Ending::Unfinished;
            let place = self
                .outlines
                .partition_point(|(_, first, _)| *first <= number)
                - 1;
            let bytes = self.outlines[place].0.bytes(self.forms);
            if ending != Ending::Passed
                || bytes > self.referee.max_bytes()
                || !self.referee.has_time()
            {
                continue;
            }
            let (outline, first, start) = self.outlines[place].clone();
            let leaves = outline.leaves.len();
            let choices = self
                .waiting
                .choices(start + (number - first) * leaves, leaves)
                .to_vec();
            if let Some(texts) = self.settle(&outline, choices)? {
                self.referee.offer(&texts)?;
            }
        }
        self.waiting.clear();
        self.outlines.clear();
        Ok(())
    }

    /// The texts of a candidate that has passed, with the true bound in place of a pinned one.
    fn settle(&mut self, outline: &Outline, mut choices: Vec<i64>) -> Result<Option<Vec<String>>> {
        let sketch = self.asker.sketch;
        if self.bound.is_some() {
            let most = choices[0];
            let mut programs = Vec::new();
            outline.compile(sketch, self.forms, &mut programs);
            let limits = RunLimits {
                ends_early: false,
                ..self.asker.limits
            };
            let mut asker = Asker {
                runner: self.asker.runner,
                limits,
                is_over: &|| !self.referee.has_time(),
                ..self.asker
            };
            let ending_with = |bound| {
                choices[0] = bound;
                let mut one = Candidates::default();
                one.push(&programs, &Choices::of(&choices));
                Ok(asker
                    .run(&one)?
                    .first()
                    .map_or(Ending::Failed, |&(_, ending)| ending))
            };
            match least_bound(most, ending_with)? {
                Some(bound) => choices[0] = bound,
                None => return Ok(None),
            }
        }
        Ok(Some(outline.print(sketch, self.forms, &choices)))
    }
}

fn is_large(count: u64, job: &Job) -> bool {
    count >= WIDTH as u64 * job.parts
}
