//! `steps.json`: what `golf minify --for --json` printed for one of a challenge's solutions.
//! Finding the steps is slow, so they are stored, and checked each time that they are shown.

use golf_judge::Judge;
use golf_judge::scoreboard::Entry;
use golf_source::{Error, OwnSignature, Result, Source};
use serde::Deserialize;

const FILE: &str = "steps.json";

pub(crate) struct GolferSteps<'a> {
    /// The solution that they start from.
    pub(crate) start: &'a Entry,
    pub(crate) steps: Vec<GolferStep>,
    /// It has passed the judge.
    pub(crate) result: Source,
    pub(crate) ran_out_of_time: bool,
}

#[derive(Deserialize)]
pub(crate) struct GolferStep {
    pub(crate) rule: String,
    pub(crate) change: String,
    /// Negative for a step that costs bytes, for the sake of a later one.
    pub(crate) saved: i32,
    /// The whole program after it. Files from format version 2 and before lack this.
    pub(crate) text: Option<String>,
}

#[derive(Deserialize)]
struct Stored {
    original_sha256: String,
    text: String,
    signature: Option<String>,
    steps: Vec<GolferStep>,
    ran_out_of_time: bool,
}

impl<'a> GolferSteps<'a> {
    /// `None` if the challenge stores none.
    pub(super) fn read(judge: &Judge, entries: &'a [Entry]) -> Result<Option<Self>> {
        let challenge = judge.challenge();
        let Some(json) = challenge.text_file(FILE)? else {
            return Ok(None);
        };
        let path = challenge.path(FILE);
        let unusable = |why: &str| {
            let name = challenge.name();
            let problem = format!(
                "{why}, so the steps are left out; \
                 write them anew with `golf minify FILE --for {name} --json`"
            );
            Error::file(&path, problem)
        };
        let stored: Stored = serde_json::from_str(&json)
            .map_err(|error| unusable(&format!("this cannot be read ({error})")))?;

        let is_start = |entry: &&Entry| {
            (entry.source.as_ref()).is_some_and(|source| source.sha256() == stored.original_sha256)
        };
        let start = entries.iter().find(is_start);
        let start =
            start.ok_or_else(|| unusable("the solution that they start from has changed"))?;
        let manifest = &challenge.manifest;
        let mut result = manifest.rules.score(Source::new(&path, &stored.text));
        if let Some(signature) = &stored.signature {
            result = manifest.sign(result, OwnSignature::new(signature, Some(path.clone())))?;
        }
        let mut bytes = start.bytes().unwrap_or(0) as i64;
        let each_adds_up = stored.steps.iter().all(|step| {
            bytes -= i64::from(step.saved);
            step.text
                .as_ref()
                .is_none_or(|text| text.len() as i64 == bytes)
        });
        if !each_adds_up || result.bytes() as i64 != bytes {
            return Err(unusable("the savings do not add up"));
        }
        if !judge.check(&result)?.passed() {
            return Err(unusable("the result does not pass"));
        }
        Ok(Some(Self {
            start,
            steps: stored.steps,
            result,
            ran_out_of_time: stored.ran_out_of_time,
        }))
    }
}
