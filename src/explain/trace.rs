//! Runs the real code on one input, and collects what its sub-expressions came to.

use super::instrument::{Instrumented, MARK, SHOWN, instrument};
use crate::judge::Answers;
use crate::source::syntax::with_deep_stack;
use crate::{Judge, Result, Source, Value, Verdict};

pub(crate) enum Trace {
    Steps {
        /// In the order of their first values.
        steps: Vec<Step>,
        /// Some of the code could not be followed.
        has_gaps: bool,
    },
    /// Why there is none.
    Impossible(&'static str),
}

pub(crate) struct Step {
    pub(crate) code: String,
    /// Each value, and its bits where they help.
    pub(crate) values: Vec<(String, Option<String>)>,
    /// It was evaluated more often than that.
    pub(crate) capped: bool,
}

/// `plain` is how the code did on this input untouched. A trace counts only if it ends the same way.
pub(crate) fn trace(
    judge: &Judge,
    source: &Source,
    input: &[Vec<Value>],
    plain: &Answers,
) -> Result<Trace> {
    let mut why = "";
    for with_casts in [true, false] {
        let Some(instrumented) = with_deep_stack(|| instrument(source.text(), with_casts))? else {
            return Ok(Trace::Impossible("golf cannot parse it"));
        };
        let traced = judge.answers(&Source::new(source.path(), &instrumented.code), input)?;
        let ending =
            |answers: &Answers| (answers.outcome.verdict(), format!("{:?}", answers.results));
        if ending(&traced) == ending(plain) {
            return Ok(collect(source, &instrumented, &traced));
        }
        why = match traced.outcome.verdict() {
            Verdict::CompileError => "it no longer compiles with its sub-expressions wrapped",
            _ => "with its sub-expressions wrapped, it gives another result",
        };
    }
    Ok(Trace::Impossible(why))
}

fn collect(source: &Source, instrumented: &Instrumented, traced: &Answers) -> Trace {
    let (printed, mut steps) = (traced.outcome.printed.head(), Vec::<(usize, Step)>::new());
    let reports = printed.lines().filter_map(|line| {
        let mut words = line.strip_prefix(MARK)?.splitn(3, ' ');
        let number: usize = words.next()?.parse().ok()?;
        Some((
            number,
            instrumented.sites.get(number)?,
            words.next()?.parse().ok()?,
            words.next()?,
        ))
    });
    for (number, site, bits, value) in reports {
        let index = steps
            .iter()
            .position(|(other, _)| *other == number)
            .unwrap_or_else(|| {
                let code = source.text()[site.bytes.clone()].to_owned();
                steps.push((
                    number,
                    Step {
                        code,
                        values: Vec::new(),
                        capped: false,
                    },
                ));
                steps.len() - 1
            });
        let step = &mut steps[index].1;
        step.capped = step.values.len() == SHOWN;
        if !step.capped {
            step.values.push((
                value.to_owned(),
                binary(value, bits).filter(|_| site.bitwise),
            ));
        }
    }
    Trace::Steps {
        steps: steps.into_iter().map(|(_, step)| step).collect(),
        has_gaps: instrumented.has_gaps || traced.outcome.printed.len() > printed.len(),
    }
}

/// In two's complement, and groups of four.
fn binary(value: &str, bits: u32) -> Option<String> {
    let n = value
        .parse::<u128>()
        .ok()
        .or_else(|| value.parse::<i128>().ok().map(|n| n as u128))?;
    let digits = format!(
        "{:b}",
        n & u128::MAX.checked_shr(128u32.checked_sub(bits)?)?
    );
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(4)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    (n > 1).then(|| format!("0b{}", groups.join("_")))
}
