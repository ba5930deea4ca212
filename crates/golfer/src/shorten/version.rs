//! A version of a solution, the steps that led to it, and the report on the last.

use std::sync::Arc;

use golf_judge::Mismatch;

use super::difference::difference;
use super::edit::{Draft, Edit};

#[derive(Clone)]
pub struct Saving {
    /// Negative for a step that costs bytes, for the sake of a later one.
    pub bytes: isize,
    pub rule: &'static str,
    /// What was changed, such as `index → a`.
    pub detail: String,
    /// The whole solution after it.
    pub text: Arc<str>,
}

#[derive(Clone)]
pub struct Version {
    pub text: String,
    pub savings: Vec<Saving>,
}

impl Version {
    pub(super) fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            savings: Vec::new(),
        }
    }

    /// The version after one more step, which changes the text to `text`.
    pub(super) fn then(mut self, rule: &'static str, detail: &str, text: String) -> Self {
        if text != self.text {
            let bytes = self.text.len() as isize - text.len() as isize;
            self.savings.push(Saving {
                bytes,
                rule,
                detail: detail.to_owned(),
                text: text.as_str().into(),
            });
        }
        Self { text, ..self }
    }

    /// The version after these edits to `draft`, which has this version's text.
    pub(super) fn with_edits(&self, draft: &Draft, edits: &[&Edit]) -> Self {
        let mut version = self.clone();
        for (index, edit) in edits.iter().enumerate() {
            if let Some(text) = draft.apply(edits[..=index].iter().copied()) {
                let detail = edit
                    .caption
                    .clone()
                    .unwrap_or_else(|| difference(&version.text, &text));
                version = version.then(edit.rule.name, &detail, text);
            }
        }
        version
    }
}

pub struct Shortened {
    pub result: Version,
    /// The new cases from fresh seeds that confirmed it.
    pub fresh_cases: usize,
    /// The inputs that golf made, on which it gives the draft's result.
    pub made_cases: usize,
    /// The largest first.
    pub turned_down: Vec<TurnedDownSaving>,
    /// Savings were left untried.
    pub ran_out_of_time: bool,
    /// Why there was no search inside the code.
    pub not_searched: Option<&'static str>,
}

/// A saving that passes the challenge's cases, and not one that golf made.
#[derive(Clone)]
pub struct TurnedDownSaving {
    pub saving: Saving,
    pub mismatch: Mismatch,
}

impl Shortened {
    /// A version that the judge has passed, when there was no time for more.
    pub(super) fn unfinished(result: Version) -> Self {
        Self {
            result,
            fresh_cases: 0,
            made_cases: 0,
            turned_down: Vec::new(),
            ran_out_of_time: true,
            not_searched: None,
        }
    }
}
