//! What a solution's page shows beside its source, its verdict and its note.

use golf_explain::walkthrough::{Extent, Walkthrough};
use golf_explain::{Annotations, PackedLiteral};
use golf_golfer::trace::{Obstacle, trace};
use golf_judge::scoreboard::Entry;
use golf_judge::{Judge, Value};
use golf_source::Error;

use super::{ShownExample, Warnings};

pub(crate) struct SolutionPage<'a> {
    pub(crate) entry: &'a Entry,
    pub(crate) file: String,
    /// Its place on its challenge's page.
    pub(crate) anchor: String,
    pub(crate) literals: Vec<PackedLiteral>,
    /// One for each of the challenge's examples that are shown, or none if the solution fails.
    pub(crate) traces: Vec<TracedExample<'a>>,
    /// What it gives for each input of a small domain.
    pub(crate) results: Vec<Value>,
}

pub(crate) struct TracedExample<'a> {
    pub(crate) walkthrough: Result<Walkthrough<'a>, Obstacle>,
    pub(crate) result: Option<Value>,
}

impl<'a> SolutionPage<'a> {
    pub(super) fn gather(
        judge: &Judge,
        entry: &'a Entry,
        examples: &[ShownExample],
        domain: &[Vec<Value>],
        warnings: &mut Warnings,
    ) -> Self {
        let mut page = Self {
            entry,
            file: String::new(),
            anchor: String::new(),
            literals: Vec::new(),
            traces: Vec::new(),
            results: Vec::new(),
        };
        let Some(source) = &entry.source else {
            return page;
        };
        let note = entry.note.as_ref();
        page.literals = warnings.or_default(golf_explain::unpack(source, note));
        if let Some(mismatch) = note.and_then(|note| note.listing_mismatch(source)) {
            let problem = format!("the note is out of date: {mismatch}");
            let path = source.path().with_extension("md");
            warnings.0.push(Error::file(&path, problem));
        }
        let annotations = warnings.or_default(Annotations::read(source, note));
        if !entry.outcome.passed() {
            return page;
        }
        let traced = |example: &ShownExample| {
            let mut run = trace(judge, source, example.arguments.to_vec())?;
            Ok(TracedExample {
                walkthrough: Walkthrough::new(source, &run, &annotations, Extent::Ends),
                result: run.answers.results.pop(),
            })
        };
        page.traces = warnings.or_default(examples.iter().map(traced).collect());
        if !domain.is_empty() {
            page.results =
                warnings.or_default(judge.answers(source, domain).map(|answers| answers.results));
        }
        page
    }
}
