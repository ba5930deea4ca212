//! Packs a challenge whose solutions are whole programs.

use std::sync::atomic::Ordering::Relaxed;

use golf_judge::{Case, Evidence, Judge};
use golf_pack::text::{self, MAX_TEXT_BYTES};
use golf_pack::words::TextType;
use golf_pack::{Choice, Encodings, Packing};
use golf_search::{Budget, MAX_ROWS, Question, Request};
use golf_source::quoted::{self, Charset};
use golf_source::{Error, Result, Source};

use super::SearchTask;
use super::challenge::require_all_inputs;
use super::race::Deadline;

/// What a program must print.
pub enum Printing {
    Text(String, Charset),
    /// A line for each argument, from a table of them all.
    Lines(Box<SearchTask<'static>>),
}

impl Printing {
    pub fn of(judge: &Judge, charset: Charset, trusts_cases: bool) -> Result<Self> {
        let manifest = &judge.challenge().manifest;
        let charset = manifest.rules.charset(charset);
        let refusal = || {
            let problem = format!(
                "golf packs a program that has no input, or that prints a line for each of at most \
                 {MAX_ROWS} arguments; pack a table of some part of it"
            );
            Error::file(&manifest.path, problem)
        };
        match judge.evidence()? {
            Evidence::NoInput => Ok(Self::Text(
                only_output(judge)?.ok_or_else(refusal)?,
                charset,
            )),
            evidence if evidence.cases() <= MAX_ROWS => {
                let rows: Option<Vec<_>> = judge.cases()?.map(argument_and_line).collect();
                let rows = rows.ok_or_else(refusal)?;
                require_all_inputs(judge, trusts_cases)?;
                let (arguments, lines): (Vec<&str>, Vec<&str>) =
                    rows.iter().map(|(a, b)| (&**a, &**b)).unzip();
                let request = Request {
                    charset,
                    wrapping: manifest.optimize,
                    ..Request::new(
                        Vec::new(),
                        vec![Vec::new(); rows.len()],
                        Question::numbered(&lines),
                    )
                };
                let mut task = SearchTask::words(request, &lines, TextType::Printed)?
                    .with_text_keys(vec![("x", arguments)]);
                for column in task.words.keys.iter_mut().flat_map(|keys| &mut keys.words) {
                    column.may_be_owned = true;
                }
                Ok(Self::Lines(task.into()))
            }
            _ => Err(refusal()),
        }
    }

    /// Calls `on_improvement` with each result that is shorter than all before it.
    pub fn pack(
        &self,
        choice: &Choice,
        budget: Budget,
        on_improvement: &dyn Fn(&Packing),
    ) -> Encodings {
        match self {
            Self::Text(content, charset) => {
                let deadline = Deadline::after(budget.time);
                let must_stop =
                    || deadline.time_left().is_zero() || budget.interrupted.load(Relaxed);
                let report = |packing: &Packing| {
                    if choice.is_met_by(packing) {
                        on_improvement(packing);
                    }
                };
                let mut comparison = text::pack(content, *charset, &must_stop, &report);
                comparison
                    .results
                    .retain(|packing| choice.is_met_by(packing));
                comparison
            }
            Self::Lines(task) => {
                let found = task.pack(choice, budget, &|line| {
                    on_improvement(&for_each_argument(line))
                });
                Encodings::new(
                    found.results.iter().map(for_each_argument).collect(),
                    found.bits,
                )
            }
        }
    }
}

/// The output of a program's first case, without whitespace at its end if the judge allows that.
pub(crate) fn only_output(judge: &Judge) -> Result<Option<String>> {
    let case = judge.cases()?.next();
    let output = case.as_ref().and_then(|case| case.expected.as_text());
    let Some(output) = output.filter(|output| output.len() <= MAX_TEXT_BYTES) else {
        return Ok(None);
    };
    let trimmed = quoted::string(output.trim_end(), Charset::NoNul);
    let plain = Source::new(
        "plain.rs",
        &format!("fn main(){{print!(\"{{}}\",{trimmed})}}"),
    );
    let may_trim = output.trim_end() != output && judge.check(&plain.altered())?.passed();
    Ok(Some(
        if may_trim { output.trim_end() } else { output }.into(),
    ))
}

fn argument_and_line(case: Case) -> Option<(String, String)> {
    let [argument] = &case.input.first()?.elements()?[..] else {
        return None;
    };
    let line = case.expected.as_text()?;
    Some((
        argument.as_text()?.into(),
        line.strip_suffix('\n').unwrap_or(line).into(),
    ))
}

/// The program that prints this expression for each argument `x`.
fn for_each_argument(line: &Packing) -> Packing {
    let print = match line.text.strip_prefix("format!") {
        Some(arguments) => format!("println!{arguments}"),
        None => format!("println!(\"{{}}\",{})", line.text),
    };
    Packing {
        text: format!("fn main(){{for x in std::env::args().skip(1){{{print}}}}}"),
        returns: "()".into(),
        ..line.clone()
    }
}
