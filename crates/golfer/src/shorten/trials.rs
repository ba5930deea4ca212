//! Judges versions, each only once and within the time allowed.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use golf_judge::{Evidence, Judge, MadeCases, Screen};
use golf_source::abilities::can_reach_outside;
use golf_source::quoted::Charset;
use golf_source::{Result, Source};

use super::edit::{Draft, Edit};
use crate::clock::Clock;

use super::rules;
use super::version::{Saving, TurnedDownSaving, Version};
use crate::evidence::{CONFIRMING_SHARE, EvidenceLevel, evidence_for, try_fresh_seeds};

/// About how long the versions that are judged together may take.
const WAVE_TIME: Duration = Duration::from_millis(1500);
/// How many of the savings that were turned down are reported.
const MOST_TURNED_DOWN: usize = 5;

pub(super) struct Trials<'a> {
    pub(super) judge: &'a Judge,
    original: &'a Source,
    charset: Charset,
    pub(super) evidence: Evidence,
    pub(super) made_cases: usize,
    screen: Screen<'a>,
    verdicts: HashMap<String, bool>,
    /// Each with the length of the version that it was tried on.
    turned_down: Vec<(usize, TurnedDownSaving)>,
    pub(super) clock: Clock,
    /// The time that judging has taken, and the versions that it went on.
    spent: (Duration, u32),
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        judge: &'a Judge,
        made: &MadeCases,
        charset: Charset,
        original: &'a Source,
        mut clock: Clock,
    ) -> Result<Self> {
        clock.reserve = clock.time.mul_f64(2.0 * CONFIRMING_SHARE);
        Ok(Self {
            judge,
            original,
            charset,
            evidence: evidence_for(judge, original)?,
            made_cases: made.count(),
            screen: Screen::new(judge, made)?,
            verdicts: HashMap::from([(original.scored_text().to_owned(), true)]),
            turned_down: Vec::new(),
            clock,
            // A first guess, which measurements soon outweigh.
            spent: (Duration::from_millis(200), 4),
        })
    }

    pub(super) fn is_nearly_over(&self) -> bool {
        self.clock.time_left() < self.clock.time / 4
    }

    /// How many versions to judge together.
    pub(super) fn wave_size(&self) -> usize {
        let each = self.spent.0 / self.spent.1;
        let fitting = self.clock.time_left().min(WAVE_TIME).div_duration_f64(each) as usize;
        fitting.max(rayon::current_num_threads())
    }

    pub(super) fn source(&self, text: &str) -> Source {
        self.original.with_text(text)
    }

    pub(super) fn draft<'t>(&self, text: &'t str) -> Option<Draft<'t>> {
        Draft::new(
            text,
            self.judge.challenge().manifest.edition,
            self.charset(),
        )
    }

    pub(super) fn charset(&self) -> Charset {
        let rules = self.judge.challenge().manifest.rules;
        rules.charset(self.charset)
    }

    /// What the rules propose, as far as the evidence can judge it.
    pub(super) fn proposals(&self, draft: &Draft) -> Vec<Edit> {
        let mut edits = rules::edits(draft);

        edits.retain(|edit| edit.rule.needs <= self.evidence.into());
        // No case shows what confined code would do outside, so a guess could make the result harmful.
        if can_reach_outside(draft.text) {
            let is_harmless = |edit: &Edit| {
                draft
                    .apply([edit].into_iter())
                    .is_some_and(|text| !can_reach_outside(&text))
            };
            edits.retain(|edit| edit.rule.needs == EvidenceLevel::Examples || is_harmless(edit));
        }
        edits
    }

    pub(super) fn has_failed(&self, text: &str) -> bool {
        self.verdicts.get(text) == Some(&false)
    }

    /// Whether each passes.
    pub(super) fn admit<'t>(
        &mut self,
        texts: impl IntoIterator<Item = &'t String>,
    ) -> Result<Vec<bool>> {
        let texts = Vec::from_iter(texts);
        let mut new = texts.clone();
        new.retain(|&text| !self.verdicts.contains_key(text));
        new.sort();
        new.dedup();
        if !new.is_empty() {
            let start = Instant::now();
            let verdicts = self
                .screen
                .admit_all(&Vec::from_iter(new.iter().map(|text| self.source(text))))?;
            self.spent = (
                self.spent.0 + start.elapsed(),
                self.spent.1 + new.len() as u32,
            );
            self.verdicts.extend(new.into_iter().cloned().zip(verdicts));
        }
        Ok(Vec::from_iter(
            texts.into_iter().map(|text| self.verdicts[text]),
        ))
    }

    /// Whether the judge passes it, built alone, and it passes every other case that is known.
    pub(super) fn check(&mut self, text: &str) -> Result<bool> {
        let passes = self.screen.check(&self.source(text))?;
        if !passes {
            self.reject(text);
        }
        Ok(passes)
    }

    /// Returns how many new cases fresh seeds gave, or `None` for a failure, whose cases every
    /// later version must pass too.
    pub(super) fn try_fresh_seeds(&mut self, text: &str) -> Result<Option<usize>> {
        let source = self.source(text);
        let fresh = try_fresh_seeds(&mut self.screen, &source, self.clock)?;
        if fresh.is_none() {
            self.reject(text);
        }
        Ok(fresh)
    }

    /// Whether a text that has been admitted also passes the cases that were left out for speed.
    pub(super) fn passes_in_full(&mut self, text: &str) -> Result<bool> {
        let source = self.source(text);
        let passes = !self.screen.is_partial_for(&source)? || self.screen.admits(&source)?;
        if !passes {
            self.reject(text);
        }
        Ok(passes)
    }

    /// Keeps a step from `from` to `text` for the report, if only a made case stood in its way.
    /// `version` is the one with that text.
    pub(super) fn note_rejected(
        &mut self,
        from: usize,
        text: &str,
        version: impl FnOnce() -> Version,
    ) {
        if let Some(mismatch) = self.screen.mismatch(text).filter(|_| text.len() < from)
            && let Some(last) = version().savings.pop()
        {
            let bytes = (from - text.len()) as isize;
            let saving = Saving { bytes, ..last };
            self.turned_down
                .push((from, TurnedDownSaving { saving, mismatch }));
        }
    }

    /// For each input, the best saving that it stopped last. Earlier ones were to code that is gone.
    pub(super) fn turned_down(&self) -> Vec<TurnedDownSaving> {
        let mut all = Vec::from_iter(&self.turned_down);
        all.sort_by_key(|(from, each)| (*from, -each.saving.bytes));
        let (mut inputs, mut changes) = (HashSet::new(), HashSet::new());
        all.retain(|(_, each)| {
            changes.insert(&each.saving.detail) && inputs.insert(each.mismatch.input.to_string())
        });
        all.truncate(MOST_TURNED_DOWN);
        all.sort_by_key(|(_, each)| -each.saving.bytes);
        all.into_iter().map(|(_, each)| each.clone()).collect()
    }

    /// The case that caught `text` may catch others that had passed.
    fn reject(&mut self, text: &str) {
        self.verdicts.retain(|_, passed| !*passed);
        self.verdicts.insert(text.to_owned(), false);
    }
}
