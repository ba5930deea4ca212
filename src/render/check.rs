//! The result of checking one file.

use super::outcome::{details, field};
use super::{BAD, BOLD, GOOD, count, paint, path, verdict};
use crate::judge::Best;
use crate::source::escape::visible;
use crate::{Outcome, Source};

pub(crate) struct Checked {
    pub(crate) source: Source,
    pub(crate) outcome: Outcome,
    /// What `--deep` added to the evidence.
    pub(crate) fresh: Fresh,
    /// The command that repeats a failure found with a fresh seed.
    pub(crate) repeat: Option<String>,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub(crate) struct Fresh {
    pub(crate) seeds: usize,
    /// Seeds may share cases.
    pub(crate) cases: usize,
}

/// `was` is the file's score before its latest save.
pub(crate) fn text(checked: &Checked, best: Option<&Best>, was: Option<usize>) -> String {
    let Checked {
        source,
        outcome,
        fresh,
        repeat,
    } = checked;
    let bytes = source.bytes();
    let change = match was.map(|was| bytes as isize - was as isize) {
        None => String::new(),
        Some(0) => " (no change)".into(),
        Some(change) => format!(
            " ({})",
            paint(if change < 0 { GOOD } else { BAD }, format!("{change:+}"))
        ),
    };
    let mut out = format!(
        "{}  {}  {}{change}, {}\n",
        verdict(outcome.verdict()),
        path(source.path()),
        paint(BOLD, count(bytes, "byte")),
        count(source.chars(), "character"),
    );
    out += &field("best", best.map(|best| distance(bytes, best)));
    if outcome.passed() {
        let mut evidence = outcome.evidence().to_string();
        if fresh.seeds > 0 {
            let (cases, seeds) = (count(fresh.cases, "case"), count(fresh.seeds, "fresh seed"));
            evidence += &format!("; then {cases} from {seeds}");
        }
        out += &field("evidence", [evidence]);
    }
    out + &field("repeat", repeat.as_deref().map(visible)) + &details(outcome)
}

fn distance(bytes: usize, best: &Best) -> String {
    let gap = count(bytes.abs_diff(best.bytes), "byte");
    let distance = match bytes.cmp(&best.bytes) {
        std::cmp::Ordering::Less => format!("{gap} shorter"),
        std::cmp::Ordering::Equal => "a tie".into(),
        std::cmp::Ordering::Greater => format!("{gap} longer"),
    };
    format!(
        "{} ({}); this is {distance}",
        best.bytes,
        visible(&best.name)
    )
}
