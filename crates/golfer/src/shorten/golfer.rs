//! The work on one draft: sets it up, runs the search, and confirms the result.

use std::time::{Duration, Instant};

use golf_judge::run::confine;
use golf_judge::{Judge, MadeCases, Patience, Screened};
use golf_source::minify::minify;
use golf_source::syntax::MAX_BYTES;
use golf_source::{Error, Result, Source};

use super::Options;
use super::best_first::BestFirst;
use super::edit::apply;
use super::rules::names;
use super::searches::Searches;
use super::trials::Trials;
use super::version::{Results, Version};
use crate::clock::{Clock, GRACE};
use crate::evidence::{CONFIRMING_SHARE, Trust};
use crate::specification;

/// The most of the time that making cases may take, if any is to be left for savings.
const MAKING_SHARE: f64 = 0.9;
/// A check that takes longer may not finish in the grace after the time is up, so time is kept back for it.
const SLOW_CHECK: Duration = GRACE.checked_div(2).unwrap();
/// The last check may be cut short, so there are others. The work between two takes this many times as
/// long as one, and at least this long.
const WORK_PER_CHECK: u32 = 8;
const LEAST_WORK: Duration = Duration::from_secs(5);

pub(super) struct Golfer<'a> {
    pub(super) trials: Trials<'a>,
    pub(super) searches: Searches,
    made_cases: usize,
    /// How long a full check takes. `None` while it seems quick, and has not been timed with the made cases.
    check_time: Option<Duration>,
    results: Results,
    pub(super) confirmed: Confirmed,
    /// Savings were left untried.
    pub(super) ran_out_of_time: bool,
}

/// A version that the judge has passed, and on how many other cases it has been tried.
pub(super) struct Confirmed {
    pub(super) version: Version,
    pub(super) made_cases: usize,
    pub(super) fresh_cases: usize,
}

impl Confirmed {
    fn new(version: &Version, made_cases: usize) -> Self {
        Self {
            version: version.clone(),
            made_cases,
            fresh_cases: 0,
        }
    }
}

impl<'a> Golfer<'a> {
    /// `draft` must pass. The time starts here.
    pub(super) fn new(judge: &'a Judge, draft: &Version, options: Options) -> Result<Self> {
        let (mut clock, source) = (Clock::start(options.time), draft.source());
        let minified = minified(judge, draft)?;
        refuse_unless_confined(judge, source)?;

        // However little time there is, it is enough for this.
        let check = || Ok(judge.check(minified.source())?.passed());
        let (mut results, start) = (Results::new(draft.clone()), Instant::now());
        if Clock::start(Duration::MAX).finish(check)? == Some(true) {
            results.add(minified);
        }
        let check_time = Some(start.elapsed()).filter(|&time| time > SLOW_CHECK);
        let made = match options.trust {
            Trust::Cases => Some(MadeCases::default()),
            Trust::Draft => clock
                .part(MAKING_SHARE)
                .explore(|| specification::made_cases(judge, source))?,
        };
        if made.is_none() {
            clock = clock.part(0.0);
        }
        let made = made.unwrap_or_default();
        Ok(Self {
            trials: Trials::new(judge, &made, options.charset, source, clock)?,
            searches: Searches::new(options.any_signature),
            made_cases: made.count(),
            check_time,
            confirmed: Confirmed::new(results.shortest(), 0),
            ran_out_of_time: true,
            results,
        })
    }

    /// Works until nothing is left to try, or the time is up. If fresh cases show that a saving is
    /// wrong, they are kept, and the work goes on from before it.
    pub(super) fn run(&mut self, on_progress: &(dyn Fn(usize) + Sync)) -> Result<()> {
        if self.trials.judge.has_generator() {
            self.trials.clock.reserve = self.trials.clock.time.mul_f64(CONFIRMING_SHARE);
        }
        let mut has_time = self.trials.clock.has_time();
        while has_time {
            let clock = self.trials.clock;
            // A draft that fails once minified depends on its layout, which every edit changes.
            let is_editable = !self.results.others.is_empty() && clock.has_time();
            let is_done = is_editable && clock.explore(|| self.search(on_progress))? == Some(true);
            self.ran_out_of_time = !is_done && !self.trials.clock.has_time();
            has_time = clock.finish(|| self.confirm())? == Some(false);
        }
        Ok(())
    }

    /// Returns whether it ended for want of anything to try.
    fn search(&mut self, on_progress: &(dyn Fn(usize) + Sync)) -> Result<bool> {
        let start = self.tidied(self.results.shortest().clone())?;
        self.results.add(start.clone());
        let mut search = BestFirst::new(
            &mut self.trials,
            &mut self.searches,
            &mut self.results,
            start,
        );
        let mut last_check = Instant::now();
        while search.trials.clock.has_time() {
            if !search.step()? {
                return Ok(true);
            }
            let shortest = search.results.shortest();
            on_progress(shortest.bytes());
            let is_due = |time| last_check.elapsed() > LEAST_WORK.max(time * WORK_PER_CHECK);
            if self.check_time.is_none_or(is_due)
                && shortest.bytes() < self.confirmed.version.bytes()
            {
                let start = Instant::now();
                if search.trials.check(shortest)? {
                    self.confirmed = Confirmed::new(shortest, self.made_cases);
                    self.check_time = Some(start.elapsed());
                } else {
                    search.results.others.pop();
                }
                last_check = Instant::now();
            }
            // The last check must fit in the time, or the work since the one before is lost.
            let slow_check = self.check_time.filter(|&time| time > SLOW_CHECK);
            let reserve = &mut search.trials.clock.reserve;
            *reserve = slow_check.unwrap_or_default().mul_f64(1.25).max(*reserve);
        }
        Ok(false)
    }

    /// Rules and searches weigh code by its length, so short names come first.
    fn tidied(&mut self, mut version: Version) -> Result<Version> {
        let (start, edition) = (version.clone(), self.trials.edition());
        if let Some(text) = apply(version.text(), [], edition) {
            version = version.then_step("drop needless parentheses and semicolons", &text);
        }
        let edits = self
            .trials
            .draft(&version)
            .map_or(Vec::new(), |draft| names::edits(&draft));
        if let Some(text) = apply(version.text(), &edits, edition) {
            version = version.then(edits, &text);
        }
        let verdicts = self
            .trials
            .screen(std::slice::from_ref(&version), Patience::Usual)?;
        Ok(if verdicts == [Screened::Passed] {
            version
        } else {
            start
        })
    }

    /// Judges the best version in full, and then on fresh seeds. Returns whether it passes. If not, that
    /// version goes, with those before it that fail in the same way.
    fn confirm(&mut self) -> Result<bool> {
        let best = self.results.shortest().clone();
        if self.trials.check(&best)? {
            self.confirmed = Confirmed::new(&best, self.made_cases);
            if let Some(fresh_cases) = self.trials.try_fresh_seeds(&best)? {
                self.confirmed.fresh_cases = fresh_cases;
                return Ok(true);
            }
            // Until another is confirmed, only the draft is known to be right.
            self.confirmed = Confirmed::new(self.results.draft(), 0);
        }
        if self.results.others.pop().is_none() {
            let problem =
                "the draft itself fails on fresh cases; find one with `golf check --deep`";
            return Err(Error::Request(problem.into()));
        }
        self.trials.drop_failing(&mut self.results)?;
        Ok(false)
    }
}

fn minified(judge: &Judge, draft: &Version) -> Result<Version> {
    let source = draft.source();
    let text = minify(source.text(), judge.challenge().manifest.edition)
        .map_err(|error| error.in_file(source.path()))?;
    if text.len() > MAX_BYTES {
        let problem = format!(
            "--for takes at most {} KiB, once minified; leave it out",
            MAX_BYTES >> 10
        );
        return Err(Error::file(source.path(), problem));
    }
    Ok(draft.then_step("comments and spaces", &text))
}

fn refuse_unless_confined(judge: &Judge, draft: &Source) -> Result<()> {
    if let Some(objection) = confine::objection_to_altering(draft) {
        return Err(Error::file(draft.path(), objection));
    }
    if confine::is_switched_off() && !judge.check(&draft.clone().altered())?.passed() {
        let problem = "this draft passes only unconfined, and golf confines every version that it \
                       makes; have it use nothing outside its own folder";
        return Err(Error::file(draft.path(), problem));
    }
    Ok(())
}
