//! The loop: shorten a version until nothing helps, then do the same from the alternatives.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use golf_source::{Error, Result};

use super::detours::Detours;
use super::edit::{Draft, Edit};
use super::rule::RuleStage;
use super::trials::Trials;
use super::version::{Shortened, Version};
use super::wave::EditHistory;
use super::{packed_text, rules, sketches, tabulate, verbatim};
use crate::clock::GRACE;

/// How many alternatives in a row may lead nowhere before the work ends.
const MAX_FRUITLESS_ALTERNATIVES: usize = 4;
/// A short text has little for a search to find.
const SEARCH_TIME_PER_BYTE: Duration = Duration::from_millis(40);
/// Where a full check is slow, the work between two checks takes this many times as long as one.
const WORK_PER_CHECK: u32 = 8;

/// A way to find the next step.
#[derive(Clone, Copy)]
enum Phase {
    Rules(RuleStage),
    /// The edits that failed on an earlier version. One can come to pass through a change far from it.
    FailedEdits(RuleStage),
    Search,
    Detours(RuleStage),
}

pub(super) struct Descent<'a> {
    trials: Trials<'a>,
    history: EditHistory,
    detours: Detours,
    /// Every version that has passed, each shorter than the one before. The first is the original.
    improvements: Vec<Version>,
    /// Other versions to go on from. The one whose last step saved most comes last.
    alternatives: Vec<Version>,
    visited: HashSet<String>,
    /// A version must be shorter than this for a search to be worth its time.
    search_below: usize,
    /// Why a search inside the code was left out, and whether another was made.
    not_searched: Option<&'static str>,
    has_searched: bool,
    /// The best version that the judge has passed, and the fresh cases that it has passed too.
    checked: Option<(Version, usize)>,
    /// When the judge last checked a version, and how long that took.
    last_check: Option<(Instant, Duration)>,
    has_packed: bool,
    ran_out_of_time: bool,
    on_progress: &'a (dyn Fn(usize) + Sync),
}

impl<'a> Descent<'a> {
    pub(super) fn new(
        trials: Trials<'a>,
        original: Version,
        on_progress: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        Self {
            trials,
            history: EditHistory::default(),
            detours: Detours::default(),
            improvements: vec![original],
            alternatives: Vec::new(),
            visited: HashSet::new(),
            search_below: usize::MAX,
            not_searched: None,
            has_searched: false,
            checked: None,
            last_check: None,
            has_packed: false,
            ran_out_of_time: false,
            on_progress,
        }
    }

    /// If fresh cases show that a saving is wrong, they are kept, and the work goes on from before it.
    /// `None` if there was no time to confirm any version.
    pub(super) fn run(mut self, minified: Version) -> Result<Option<Shortened>> {
        self.improvements.push(minified);
        let is_finished = loop {
            match self.descend_and_confirm()? {
                None => break false,
                Some(true) => break !self.ran_out_of_time,
                Some(false) if self.improvements.len() == 1 => {
                    let problem =
                        "the draft itself fails on fresh cases; find one with `golf check --deep`";
                    return Err(Error::Request(problem.into()));
                }
                Some(false) => {
                    self.improvements.pop();
                    self.alternatives.clear();
                    self.visited.clear();
                }
            }
        };
        Ok(self.checked.map(|(result, fresh_cases)| Shortened {
            result,
            fresh_cases,
            made_cases: self.trials.made_cases,
            turned_down: self.trials.turned_down(),
            ran_out_of_time: !is_finished,
            not_searched: self.not_searched.filter(|_| !self.has_searched),
        }))
    }

    /// Whether the best version that it comes to is confirmed. `None` if there was no time to tell.
    fn descend_and_confirm(&mut self) -> Result<Option<bool>> {
        if self.trials.clock.finish(|| self.roll_back())?.is_none() {
            return Ok(None);
        }
        if self.improvements.len() > 1 {
            // A packed text leaves the rules little to work on, so it waits until they have had their turn.
            let mut packed = None;
            self.explore(|descent| {
                let start = descent.best().clone();
                if !std::mem::replace(&mut descent.has_packed, true) {
                    packed = packed_text::version(&mut descent.trials, &start)?;
                }
                descent.descend(start)
            })?;
            if let Some(packed) = packed.filter(|packed| packed.text.len() < self.best().text.len())
            {
                self.improvements.push(packed.clone());
                self.explore(|descent| descent.descend(packed))?;
            }
        }
        let (first, verdict) = (
            self.best().text.clone(),
            self.trials.clock.finish(|| self.confirm())?,
        );
        if verdict != Some(true) {
            return Ok(verdict);
        }
        self.explore(Self::try_alternatives)?;
        self.explore(Self::try_sketches)?;
        match self.best().text == first {
            true => Ok(verdict),
            false => self.trials.clock.finish(|| self.confirm()),
        }
    }

    fn explore(&mut self, work: impl FnOnce(&mut Self) -> Result<()> + Send) -> Result<()> {
        if self.trials.clock.has_time() {
            self.trials.clock.explore(|| work(self))?;
        }
        self.ran_out_of_time = !self.trials.clock.has_time();
        Ok(())
    }

    /// Judges the best version in full, and then on fresh seeds.
    fn confirm(&mut self) -> Result<bool> {
        let (start, text) = (Instant::now(), self.best().text.clone());
        if !self.check_best()? {
            return Ok(false);
        }
        let fresh_cases = self.trials.try_fresh_seeds(&text)?;
        self.checked = fresh_cases.map(|cases| (self.best().clone(), cases));
        self.trials.clock.reserve = start.elapsed();
        Ok(self.checked.is_some())
    }

    fn check_best(&mut self) -> Result<bool> {
        let (start, best) = (Instant::now(), self.best().clone());
        let passes = self.trials.check(&best.text)?;
        if passes {
            self.checked = Some((best, 0));
        }
        self.last_check = Some((Instant::now(), start.elapsed()));
        Ok(passes)
    }

    /// A slow check may not finish in the time allowed after Ctrl-C, so it is made now and then.
    fn is_due_a_check(&self) -> bool {
        self.last_check
            .is_none_or(|(at, time)| time > GRACE / 2 && at.elapsed() > time * WORK_PER_CHECK)
    }

    fn best(&self) -> &Version {
        &self.improvements[self.improvements.len() - 1]
    }

    /// Drops the versions that do not pass on the cases known now.
    fn roll_back(&mut self) -> Result<()> {
        let verdicts = self
            .trials
            .admit(self.improvements[1..].iter().map(|version| &version.text))?;
        let mut verdicts = [true].into_iter().chain(verdicts);
        self.improvements.retain(|_| verdicts.next() == Some(true));
        Ok(())
    }

    fn try_alternatives(&mut self) -> Result<()> {
        if let Some(version) = verbatim::version(&self.trials, self.best())?
            && self.trials.admit([&version.text])? == [true]
        {
            self.alternatives.push(version);
        }
        let mut tries_left = MAX_FRUITLESS_ALTERNATIVES;
        while tries_left > 0
            && self.trials.clock.has_time()
            && let Some(version) = self.alternatives.pop()
        {
            if !self.trials.passes_in_full(&version.text)? {
                continue;
            }
            let before = self.improvements.len();
            self.descend(version)?;
            tries_left = if self.improvements.len() > before {
                MAX_FRUITLESS_ALTERNATIVES
            } else {
                tries_left - 1
            };
        }
        Ok(())
    }

    fn try_sketches(&mut self) -> Result<()> {
        while let Some(version) = sketches::version(&self.trials, self.best())?
            && self.trials.admit([&version.text])? == [true]
        {
            self.has_searched = true;
            self.descend(version)?;
        }
        Ok(())
    }

    fn descend(&mut self, mut version: Version) -> Result<()> {
        while self.trials.clock.has_time() && self.visited.insert(version.text.clone()) {
            // The parser keeps every text that it has seen until it is told otherwise.
            proc_macro2::extra::invalidate_current_thread_spans();
            if version.text.len() < self.best().text.len() {
                (self.on_progress)(version.text.len());
                self.improvements.push(version.clone());
            }
            if self.is_due_a_check() {
                self.check_best()?;
            }
            match self.step(&version)? {
                Some(shorter) => version = shorter,
                None => break,
            }
        }
        if version.text.len() < self.best().text.len() {
            self.improvements.push(version);
        }
        Ok(())
    }

    /// Takes the cheap steps first, and the costly ones only from the best version so far.
    fn step(&mut self, version: &Version) -> Result<Option<Version>> {
        let phases: &[Phase] = match version.text.len() <= self.best().text.len() {
            true => &[
                Phase::Rules(RuleStage::Restructuring),
                Phase::FailedEdits(RuleStage::Restructuring),
                Phase::Search,
                Phase::Detours(RuleStage::Restructuring),
                Phase::Rules(RuleStage::Packing),
                Phase::Detours(RuleStage::Packing),
                Phase::Rules(RuleStage::Trimming),
                Phase::FailedEdits(RuleStage::Trimming),
            ],
            false => &[
                Phase::Rules(RuleStage::Restructuring),
                Phase::Rules(RuleStage::Packing),
            ],
        };
        for &phase in phases {
            let shorter = match phase {
                Phase::Rules(stage) => self.by_rules(version, stage)?,
                Phase::FailedEdits(stage) => {
                    self.history.retry_failed(stage);
                    self.by_rules(version, stage)?
                }
                Phase::Search => self.by_search(version)?,
                Phase::Detours(stage) => self.detours.shorter(&mut self.trials, version, stage)?,
            };
            if shorter.is_some() {
                return Ok(shorter);
            }
        }
        Ok(None)
    }

    fn by_rules(&mut self, version: &Version, stage: RuleStage) -> Result<Option<Version>> {
        let Some(draft) = self.trials.draft(&version.text) else {
            return Ok(None);
        };
        let mut edits = self.trials.proposals(&draft);
        // A long draft may never get past the first stage.
        if !self.trials.is_nearly_over() {
            edits.retain(|edit| edit.rule.stage <= stage);
        }
        self.by_edits(version, &draft, &edits)
    }

    /// A search takes seconds, so it is done once, and again only after it has helped or the text has
    /// lost a tenth of its length.
    fn by_search(&mut self, version: &Version) -> Result<Option<Version>> {
        if version.text.len() >= self.search_below {
            return Ok(None);
        }
        let start = self.move_tables_to_their_use(version)?;
        let Some(draft) = self.trials.draft(&start.text) else {
            return Ok(None);
        };
        let time = (self.trials.clock.time_left() / 3)
            .min(SEARCH_TIME_PER_BYTE * version.text.len() as u32);
        let source = self.trials.source(&start.text);
        let found = tabulate::edits(self.trials.judge, &source, &draft, time)?;
        self.not_searched = found.left_out;
        self.has_searched |= found.left_out.is_none();
        let shorter = self.by_edits(&start, &draft, &found.edits)?;
        let shorter = shorter.filter(|shorter| shorter.text.len() < version.text.len());
        if shorter.is_none() {
            self.search_below = version.text.len() * 9 / 10;
        }
        Ok(shorter)
    }

    /// The version to search in. It may be longer by a pair of braces.
    fn move_tables_to_their_use(&mut self, version: &Version) -> Result<Version> {
        if let Some(draft) = self.trials.draft(&version.text) {
            for edit in &rules::table_moves(&draft) {
                let moved = version.with_edits(&draft, &[edit]);
                if self.trials.admit([&moved.text])? == [true] {
                    return Ok(moved);
                }
            }
        }
        Ok(version.clone())
    }

    fn by_edits(
        &mut self,
        version: &Version,
        draft: &Draft,
        edits: &[Edit],
    ) -> Result<Option<Version>> {
        while let Some(wave) = self.history.wave(&mut self.trials, version, draft, edits)? {
            self.alternatives.extend(wave.alternatives);
            self.alternatives
                .sort_by_key(|version| version.savings.last().map(|saving| saving.bytes));
            if let Some(shorter) = wave.shorter
                && self.trials.passes_in_full(&shorter.text)?
            {
                return Ok(Some(shorter));
            }
        }
        Ok(None)
    }
}
