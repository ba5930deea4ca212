//! Two solutions side by side, for a terminal.

use std::cmp::Ordering;

use golf_judge::report::outcome;
use golf_judge::report::style::{BAD, BOLD, DIM, GOOD, paint, paint_verdict};
use golf_judge::report::text::{aligned, clip, count};
use golf_judge::{Checked, Timing};
use golf_source::Source;
use golf_source::escape::visible;

use crate::difference::{Change, changes, stretches};

const LETTERS: [&str; 2] = ["A", "B"];
/// For each side of a change.
const CHANGE_COLUMNS: usize = 46;
/// Solutions with more changes than this have too little in common for a list to help.
const MAX_CHANGES: usize = 24;

pub(crate) struct Comparison<'a> {
    /// As they were typed.
    pub(crate) names: [&'a str; 2],
    pub(crate) checked: [&'a Checked; 2],
    /// `None` unless both pass.
    pub(crate) timing: Option<Timing>,
}

impl Comparison<'_> {
    pub(super) fn texts(&self) -> [&str; 2] {
        self.checked.map(|each| each.source.scored_text())
    }

    /// In microseconds.
    pub(super) fn time_per_call(&self, side: usize) -> Option<f64> {
        let Timing { calls, times } = self.timing.as_ref()?;
        Some(times[side].as_secs_f64() * 1e6 / *calls as f64)
    }
}

pub(crate) fn text(comparison: &Comparison) -> String {
    let (texts, changes) = (comparison.texts(), changes(comparison.texts()));
    let mut parts = vec![table(comparison) + &summary(comparison)];
    parts.push(String::from_iter(
        [0, 1].map(|side| marked(texts[side], &changes, side)),
    ));
    parts.push(list(texts, &changes));
    let failures = comparison
        .checked
        .iter()
        .filter(|each| !each.outcome.passed());
    parts.extend(failures.map(|each| outcome::report(&each.outcome)));
    parts.join("\n")
}

/// How the score of `other` differs from that of `base`, such as `3 bytes shorter: +4 in data, -7 in logic`.
pub(super) fn trade(base: &Source, other: &Source) -> String {
    let gap = count(base.bytes().abs_diff(other.bytes()), "byte");
    let length = match other.bytes().cmp(&base.bytes()) {
        Ordering::Less => format!("{gap} shorter"),
        Ordering::Equal => "just as long".into(),
        Ordering::Greater => format!("{gap} longer"),
    };
    let [base, other] = [base.split(), other.split()];
    let data = other.data as isize - base.data as isize;
    let logic = other.logic as isize - base.logic as isize;
    format!("{length}: {data:+} in data, {logic:+} in logic")
}

fn table(comparison: &Comparison) -> String {
    let row = |side: usize| {
        let Checked {
            source, outcome, ..
        } = comparison.checked[side];
        let split = source.split();
        let time = comparison
            .time_per_call(side)
            .map_or("-".into(), |time| format!("{time:.2} µs"));
        let signature = source
            .signature_text()
            .map(|own| format!("; as {}", visible(own)));
        format!(
            "{}  {}\t{:>5}\t{:>4}\t{:>5}\t{time:>11}\t{}\t{}{}\n",
            paint(BOLD, LETTERS[side]),
            visible(comparison.names[side]),
            source.bytes(),
            split.data,
            split.logic,
            paint_verdict(outcome.verdict()),
            outcome.evidence(),
            signature.unwrap_or_default()
        )
    };
    let heading = paint(
        DIM,
        "   solution\tbytes\tdata\tlogic\ttime a call\tverdict\tevidence",
    ) + "\n";
    aligned([heading, row(0), row(1)].into_iter())
}

/// A solution that fails has no score to compare.
fn summary(
    Comparison {
        checked, timing, ..
    }: &Comparison,
) -> String {
    if !checked.iter().all(|each| each.outcome.passed()) {
        return String::new();
    }
    let mut out = format!("\nB is {}.", trade(&checked[0].source, &checked[1].source));
    if let Some(Timing { calls, times }) = timing {
        out += &format!(
            " It takes {:.2} times as long.\n",
            times[1].div_duration_f64(times[0])
        );
        let calls = count(*calls, "call");
        out += &paint(
            DIM,
            format!("The times are from {calls}, and include passing each input and result."),
        );
    }
    out + "\n"
}

/// The whole text, with what differs in colour.
fn marked(text: &str, changes: &[Change], side: usize) -> String {
    let show = super::explain::printable(text);
    let stretch = |(code, change): (&str, Option<&Change>)| match change {
        Some(_) => paint([BAD, GOOD][side], show(code)),
        None => show(code),
    };
    let code = String::from_iter(stretches(text, changes, side).into_iter().map(stretch));
    format!(
        "{}  {}\n",
        paint(BOLD, LETTERS[side]),
        code.replace('\n', "\n   ")
    )
}

fn list(texts: [&str; 2], changes: &[Change]) -> String {
    if changes.is_empty() {
        return "They have the same tokens.\n".into();
    }
    let row = |change: &Change| {
        let [a, b] = [0, 1].map(|side| match &texts[side][change[side].clone()] {
            "" => paint(DIM, "(nothing)"),
            spaces if spaces.trim().is_empty() => paint(DIM, "(space)"),
            code => clip(visible(code).chars(), CHANGE_COLUMNS),
        });
        format!("   {a}\t{b}\n")
    };
    let heading = paint(DIM, "   where A has\tB has") + "\n";
    let mut out = aligned(
        [heading]
            .into_iter()
            .chain(changes.iter().take(MAX_CHANGES).map(row)),
    );
    if changes.len() > MAX_CHANGES {
        out += &format!(
            "   and {} more, which --json lists\n",
            changes.len() - MAX_CHANGES
        );
    }
    out
}
