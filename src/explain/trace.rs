//! Runs the real code on one input, and collects what its sub-expressions came to.

use std::collections::HashMap;

use super::instrument::{Instrumented, Reach, Work, instrument};
use super::reporter::{self, Report, SHOWN};
use crate::judge::Answers;
use crate::source::syntax::{MAX_BYTES, with_deep_stack};
use crate::{Judge, Result, Source, Value, Verdict};

pub(crate) enum Trace {
    Steps {
        /// In the order of their first values.
        steps: Vec<Step>,
        /// Some of the code could not be followed.
        has_gaps: bool,
    },
    Impossible(Obstacle),
}

#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    TooLong,
    Unparsed,
    /// Even untouched, it runs into a limit.
    Unfinished,
    NoLongerCompiles,
    TooSlow,
    AnotherResult,
}

/// A value, and its bits where they help.
type Shown = (String, Option<String>);

pub(crate) struct Step {
    pub(crate) code: String,
    pub(crate) values: Vec<Shown>,
    /// It was evaluated more often than that.
    pub(crate) capped: bool,
    /// If so, and the run ended in a panic: its last value.
    pub(crate) last: Option<Shown>,
}

/// `plain` is how the code did on this input untouched. A trace counts only if it ends the same way.
/// `None` for code that never ran.
pub(crate) fn trace(
    judge: &Judge,
    source: &Source,
    input: &[Vec<Value>],
    plain: &Answers,
) -> Result<Option<Trace>> {
    let impossible = |obstacle| Ok(Some(Trace::Impossible(obstacle)));
    let panics = match plain.outcome.verdict() {
        Verdict::CompileError | Verdict::Refused => return Ok(None),
        Verdict::Timeout | Verdict::MemoryLimit | Verdict::OutputLimit => {
            return impossible(Obstacle::Unfinished);
        }
        _ if source.text().len() > MAX_BYTES => return impossible(Obstacle::TooLong),
        verdict => verdict == Verdict::Panic,
    };
    let ending = |answers: &Answers| (answers.outcome.verdict(), format!("{:?}", answers.results));
    let mut obstacle = Obstacle::Unparsed;
    for reach in [Reach::All, Reach::AllButCasts, Reach::Operators] {
        let Some(instrumented) = with_deep_stack(|| instrument(source.text(), reach, panics))?
        else {
            break;
        };
        let traced = judge.answers(&Source::new(source.path(), &instrumented.code), input)?;
        if ending(&traced) == ending(plain) {
            return Ok(Some(collect(source, &instrumented, &traced)));
        }
        obstacle = match traced.outcome.verdict() {
            Verdict::Timeout => return impossible(Obstacle::TooSlow),
            Verdict::CompileError => Obstacle::NoLongerCompiles,
            _ => Obstacle::AnotherResult,
        };
    }
    impossible(obstacle)
}

fn collect(source: &Source, instrumented: &Instrumented, traced: &Answers) -> Trace {
    let printed = traced.outcome.printed.head();
    let mut has_gaps = instrumented.has_gaps || traced.outcome.printed.len() > printed.len();
    let (mut steps, mut places) = (Vec::new(), HashMap::new());
    for Report {
        site: number,
        value,
    } in reporter::reports(&printed)
    {
        let Some(site) = instrumented.sites.get(number) else {
            continue;
        };
        let Some((bits, value)) = value else {
            has_gaps |= site.work != Work::Other;
            continue;
        };
        let place = *places.entry(number).or_insert_with(|| {
            steps.push(Step {
                code: source.text()[site.bytes.clone()].to_owned(),
                values: Vec::new(),
                capped: false,
                last: None,
            });
            steps.len() - 1
        });
        let shown = (
            value.to_owned(),
            binary(value, bits).filter(|_| site.work == Work::Bitwise),
        );
        match &mut steps[place] {
            step if step.values.len() < SHOWN => step.values.push(shown),
            step if !step.capped => step.capped = true,
            step => step.last = Some(shown),
        }
    }
    Trace::Steps { steps, has_gaps }
}

/// In two's complement, and groups of four. A long run of leading ones is cut short.
fn binary(value: &str, bits: u32) -> Option<String> {
    let n = value
        .parse::<u128>()
        .ok()
        .or_else(|| value.parse::<i128>().ok().map(|n| n as u128))?;
    let digits = format!(
        "{:b}",
        n & u128::MAX.checked_shr(128u32.checked_sub(bits)?)?
    );
    let mut groups: Vec<_> = digits
        .as_bytes()
        .rchunks(4)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    let ones = groups.iter().take_while(|&group| group == "1111").count();
    if ones > 4 {
        groups.splice(1..ones - 1, ["…".into()]);
    }
    (n > 1).then(|| format!("0b{}", groups.join("_")))
}
