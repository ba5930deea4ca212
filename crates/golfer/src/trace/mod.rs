//! Runs a solution on one input, and records the values that its sub-expressions take.
//! [`tables`] does so for all the cases.

pub(crate) mod branches;
pub(crate) mod probe;
mod sites;
pub(crate) mod tables;
mod value;

use std::collections::HashMap;
use std::ops::Range;

use golf_judge::run::confine;
use golf_judge::{Answers, Judge, Value, Verdict};
use golf_source::syntax::{MAX_BYTES, with_deep_stack};
use golf_source::{Result, Source};
use probe::Recording;
pub use sites::Operation;
use sites::{Coverage, ValueSites};
use value::TracedCell;
pub use value::TracedValue;

/// How much a traced run may print beyond the challenge's limit.
const MAX_TRACE_BYTES: usize = 4 << 20;

pub struct TracedRun {
    /// How the unchanged source did on the input.
    pub answers: Answers,
    pub trace: Result<Trace, Obstacle>,
}

pub struct Trace {
    /// In the order in which they first had a value.
    pub steps: Vec<TracedStep>,
    /// Some of the code could not be followed.
    pub has_gaps: bool,
}

/// A sub-expression, and the values that it took.
pub struct TracedStep {
    /// Where it is in the source's text.
    pub bytes: Range<usize>,
    pub operation: Operation,
    /// In order. Only a long run has more than are recorded.
    pub values: Vec<TracedValue>,
    /// It had more values than those.
    pub has_more: bool,
    /// Its last value, if it had more and the run ended in a panic.
    pub last: Option<TracedValue>,
}

/// Why there is no trace.
#[derive(Clone, Copy)]
pub enum Obstacle {
    NotBuilt,
    /// The traced code could reach outside, and this system cannot confine it.
    Unconfined,
    TooLong,
    Unparsed,
    /// The unchanged source runs into a limit.
    Unfinished,
    NoLongerCompiles,
    TooSlow,
    AnotherResult,
}

pub fn trace(judge: &Judge, source: &Source, input: Vec<Value>) -> Result<TracedRun> {
    let inputs = [input];
    let answers = judge.answers(source, &inputs)?;
    let trace = run_instrumented(judge, source, &inputs, &answers)?;
    Ok(TracedRun { answers, trace })
}

/// The sub-expressions that a trace of `text` can have as its steps.
pub fn traceable(text: &str) -> Result<Vec<&str>> {
    with_deep_stack(|| {
        let found = sites::find(text, Coverage::All).unwrap_or_default().found;
        found.into_iter().map(|site| &text[site.bytes]).collect()
    })
}

/// Instruments less and less of the source, until it ends just as the `original` run did.
fn run_instrumented(
    judge: &Judge,
    source: &Source,
    inputs: &[Vec<Value>],
    original: &Answers,
) -> Result<Result<Trace, Obstacle>> {
    let recording = match original.outcome.verdict() {
        Verdict::CompileError | Verdict::Refused => return Ok(Err(Obstacle::NotBuilt)),
        Verdict::Timeout | Verdict::MemoryLimit | Verdict::OutputLimit => {
            return Ok(Err(Obstacle::Unfinished));
        }
        _ if source.bytes() > MAX_BYTES => return Ok(Err(Obstacle::TooLong)),
        _ if confine::objection_to_altering(source).is_some() => {
            return Ok(Err(Obstacle::Unconfined));
        }
        Verdict::Panic => Recording::ValuesAndLast,
        _ => Recording::Values,
    };
    // Results are compared as text, so that NaN equals NaN.
    let ending = |answers: &Answers| (answers.outcome.verdict(), format!("{:?}", answers.results));
    let mut obstacle = Obstacle::Unparsed;
    for coverage in [Coverage::All, Coverage::AllButCasts, Coverage::Operators] {
        let Some(sites) = with_deep_stack(|| sites::find(source.text(), coverage))? else {
            break;
        };
        let code = probe::instrument(source.text(), sites.calls(source.text()), recording);
        let traced = judge.answers_printing(&source.with_text(&code), inputs, MAX_TRACE_BYTES)?;
        if ending(&traced) == ending(original) {
            return Ok(Ok(collect_steps(&sites, &traced)));
        }
        obstacle = match traced.outcome.verdict() {
            Verdict::Timeout => return Ok(Err(Obstacle::TooSlow)),
            Verdict::CompileError => Obstacle::NoLongerCompiles,
            _ => Obstacle::AnotherResult,
        };
    }
    Ok(Err(obstacle))
}

fn collect_steps(sites: &ValueSites, traced: &Answers) -> Trace {
    let printed = traced.outcome.printed.head();
    let is_cut_short = traced.outcome.printed.len() > printed.len();
    let mut has_gaps = sites.has_gaps || is_cut_short;
    let mut steps = Vec::<TracedStep>::new();
    let mut step_of_site = HashMap::<usize, usize>::new();
    for (number, field) in probe::lines(&printed) {
        let Some(site) = sites.found.get(number) else {
            continue;
        };
        let Some(TracedCell { value, .. }) = TracedCell::parse(field) else {
            if field != probe::MORE {
                has_gaps |= site.operation != Operation::Other;
            } else if let Some(&index) = step_of_site.get(&number) {
                steps[index].has_more = true;
            }
            continue;
        };
        let index = *step_of_site.entry(number).or_insert_with(|| {
            steps.push(TracedStep {
                bytes: site.bytes.clone(),
                operation: site.operation,
                values: Vec::new(),
                has_more: false,
                last: None,
            });
            steps.len() - 1
        });
        match &mut steps[index] {
            step if step.has_more => step.last = Some(value),
            step => step.values.push(value),
        }
    }
    Trace { steps, has_gaps }
}
