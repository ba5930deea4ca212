//! Judges versions within the time allowed.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use golf_judge::{Evidence, Judge, MadeCases, Mismatch, Patience, Screen, Screened};
use golf_source::abilities::can_reach_outside;
use golf_source::edition::Edition;
use golf_source::quoted::Charset;
use golf_source::{Result, Source};

use super::edit::{Draft, Edit, apply};
use super::listing::Saving;
use super::rules;
use super::version::{Results, Version};
use crate::clock::Clock;
use crate::evidence::{EvidenceLevel, evidence_for, try_fresh_seeds};

/// About how long the versions that are judged together may take.
const BATCH_TIME: Duration = Duration::from_millis(1500);
/// How many of the savings that were turned down are reported.
const MOST_TURNED_DOWN: usize = 5;

pub(super) struct Trials<'a> {
    pub(super) judge: &'a Judge,
    pub(super) charset: Charset,
    pub(super) evidence: Evidence,
    screen: Screen<'a>,
    /// The savings that only a made case stood in the way of.
    turned_down: Vec<(Version, Mismatch)>,
    pub(super) clock: Clock,
    /// The time that judging has taken, and the versions that it went on.
    spent: (Duration, u32),
}

/// A saving that passes the challenge's cases, and not one that golf made.
#[derive(Clone)]
pub struct TurnedDownSaving {
    pub saving: Saving,
    pub mismatch: Mismatch,
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        judge: &'a Judge,
        made: &MadeCases,
        charset: Charset,
        draft: &Source,
        clock: Clock,
    ) -> Result<Self> {
        Ok(Self {
            judge,
            charset: judge.challenge().manifest.rules.charset(charset),
            evidence: evidence_for(judge, draft)?,
            screen: Screen::new(judge, made)?,
            turned_down: Vec::new(),
            clock,
            // A first guess, which measurements soon outweigh.
            spent: (Duration::from_millis(80), 8),
        })
    }

    /// The most versions to judge together.
    pub(super) fn batch_size(&self) -> usize {
        let each = self.spent.0 / self.spent.1;
        let fitting = self
            .clock
            .time_left()
            .min(BATCH_TIME)
            .div_duration_f64(each) as usize;
        fitting.max(rayon::current_num_threads())
    }

    pub(super) fn edition(&self) -> Edition {
        self.judge.challenge().manifest.edition
    }

    pub(super) fn draft<'t>(&self, version: &'t Version) -> Option<Draft<'t>> {
        let draft = Draft::new(version.text(), self.edition(), self.charset)?;
        Some(draft.under(version.source().signature_text()))
    }

    /// What the rules propose, as far as the evidence can judge it.
    pub(super) fn proposals(&self, draft: &Draft) -> Vec<Edit> {
        let mut edits = rules::edits(draft);
        edits.retain(|edit| edit.rule.chance.needs() <= self.evidence.into());
        // No case shows what confined code would do outside, so a guess could make the result harmful.
        if can_reach_outside(draft.text) {
            let is_harmless = |edit: &Edit| {
                apply(draft.text, [edit], draft.edition)
                    .is_some_and(|text| !can_reach_outside(&text))
            };
            edits.retain(|edit| {
                edit.rule.chance.needs() == EvidenceLevel::Examples || is_harmless(edit)
            });
        }
        edits
    }

    /// How each does on a sample of the cases.
    pub(super) fn screen(
        &mut self,
        versions: &[Version],
        patience: Patience,
    ) -> Result<Vec<Screened>> {
        let (start, sources) = (
            Instant::now(),
            Vec::from_iter(versions.iter().map(|version| version.source().clone())),
        );
        let verdicts = self.screen.admit_all(&sources, patience)?;
        self.spent = (
            self.spent.0 + start.elapsed(),
            self.spent.1 + versions.len() as u32,
        );
        for version in versions {
            if let Some((before, [_])) = version.origin()
                && version.bytes() < before.bytes()
                && let Some(mismatch) = self.screen.mismatch(version.text())
            {
                self.turned_down.push((version.clone(), mismatch));
            }
        }
        Ok(verdicts)
    }

    /// For when a new case has joined the sample.
    pub(super) fn drop_failing(&mut self, results: &mut Results) -> Result<()> {
        let mut verdicts = self.screen(&results.others, Patience::Long)?.into_iter();
        results
            .others
            .retain(|_| verdicts.next() == Some(Screened::Passed));
        Ok(())
    }

    /// Whether a version that has been screened also passes the cases that were left out for speed.
    pub(super) fn passes_in_full(&self, version: &Version) -> Result<bool> {
        Ok(!self.screen.is_partial_for(version.source())?
            || self.screen.admits(version.source())?)
    }

    /// Whether the judge passes it, built alone, and it passes every other case that is known.
    pub(super) fn check(&self, version: &Version) -> Result<bool> {
        self.screen.check(version.source())
    }

    /// Returns how many new cases fresh seeds gave, or `None` for a failure, whose cases every
    /// later version must pass too.
    pub(super) fn try_fresh_seeds(&mut self, version: &Version) -> Result<Option<usize>> {
        try_fresh_seeds(&mut self.screen, version.source(), self.clock)
    }

    /// For each input, the best saving that it stopped last. Earlier ones were to code that is gone.
    pub(super) fn turned_down(&self) -> Vec<TurnedDownSaving> {
        let with_origin = |(version, mismatch): &'_ (Version, Mismatch)| {
            let (before, edits) = version.origin()?;
            Some((
                before.clone(),
                edits[0].clone(),
                version.clone(),
                mismatch.clone(),
            ))
        };
        let mut all = Vec::from_iter(self.turned_down.iter().filter_map(with_origin));
        all.sort_by_key(|(before, _, after, _)| (before.bytes(), after.bytes()));
        let (mut inputs, mut changes) = (HashSet::new(), HashSet::new());
        all.retain(|(_, edit, _, mismatch)| {
            changes.insert(edit.key) && inputs.insert(mismatch.input.to_string())
        });
        all.truncate(MOST_TURNED_DOWN);
        let mut savings = Vec::from_iter(all.into_iter().map(|(before, edit, after, mismatch)| {
            TurnedDownSaving {
                saving: Saving::of(&edit, before.text(), after.text()),
                mismatch,
            }
        }));
        savings.sort_by_key(|each| -each.saving.bytes);
        savings
    }
}
