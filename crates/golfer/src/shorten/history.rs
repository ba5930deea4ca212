//! What the judge has said of each edit, and so the odds that it passes on another version.

use std::collections::HashMap;

use super::edit::{Edit, EditKey};

/// A rule's stated odds count as this many trials.
const STATED_TRIALS: f64 = 4.0;
/// An edit that has failed can come to pass through a change far from it. Each failure scales its odds by this.
const AFTER_A_FAILURE: f64 = 0.12;
/// The same for a failure in another place, or before the text round it changed.
const AFTER_A_FAILURE_ELSEWHERE: f64 = 0.4;

#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Passed,
    /// It passed only with rustc's suggestions.
    Repaired,
    Failed,
}

#[derive(Default)]
pub(super) struct History {
    /// The latest outcome, and the number of failures.
    edits: HashMap<EditKey, (Outcome, i32)>,
    /// By an edit's identity, its failures since it last passed.
    failures_anywhere: HashMap<EditKey, i32>,
    /// By a rule's example: how many of its edits have passed, and how many were tried.
    rules: HashMap<&'static str, (f64, f64)>,
}

impl History {
    pub(super) fn record(&mut self, edit: &Edit, outcome: Outcome) {
        let has_failed = matches!(outcome, Outcome::Failed);
        let failures = self.edits.get(&edit.key).map(|&(_, failures)| failures);
        self.edits.insert(
            edit.key,
            (outcome, failures.unwrap_or(0) + i32::from(has_failed)),
        );
        let anywhere = self.failures_anywhere.entry(edit.identity).or_default();
        *anywhere = if has_failed { *anywhere + 1 } else { 0 };
        if failures.is_none() {
            let (passed, tried) = self.rules.entry(edit.rule.example[0]).or_default();
            (*passed, *tried) = (*passed + f64::from(!has_failed), *tried + 1.0);
        }
    }

    pub(super) fn odds(&self, edit: &Edit) -> f64 {
        let (passed, tried) = self
            .rules
            .get(edit.rule.example[0])
            .copied()
            .unwrap_or_default();
        let of_rule = (STATED_TRIALS * edit.rule.chance.odds() + passed) / (STATED_TRIALS + tried);
        match self.edits.get(&edit.key) {
            None => {
                of_rule
                    * AFTER_A_FAILURE_ELSEWHERE.powi(
                        self.failures_anywhere
                            .get(&edit.identity)
                            .map_or(0, |&failures| failures.min(3)),
                    )
            }
            Some((Outcome::Passed, _)) => 1.0,
            Some((Outcome::Repaired, _)) => 0.8,
            Some(&(Outcome::Failed, failures)) => of_rule * AFTER_A_FAILURE.powi(failures),
        }
    }
}
