//! The result of checking one file.

use golf_judge::collection::manifest::Record;
use golf_judge::report::outcome::details;
use golf_judge::report::style::{BAD, BOLD, GOOD, paint, paint_verdict};
use golf_judge::report::text::{count, labelled, visible_path};
use golf_judge::{Best, Checked};
use golf_source::escape::visible;

use super::bytes::incidental_bytes;

/// What a file's result is set against.
pub(crate) struct CheckContext<'a> {
    pub(crate) challenge: &'a str,
    /// `-O` was asked for.
    pub(crate) is_optimized: bool,
    /// Under any signature.
    pub(crate) best: Option<&'a Best>,
    /// The best under the file's signature.
    pub(crate) rival: Option<&'a Best>,
    /// The shortest published answer in Rust.
    pub(crate) record: Option<&'a Record>,
    /// The file's score before its latest save.
    pub(crate) was: Option<usize>,
}

pub(crate) fn text(checked: &Checked, context: &CheckContext) -> String {
    let Checked {
        source, outcome, ..
    } = checked;
    let bytes = source.bytes();
    let change = match context.was.map(|was| bytes as isize - was as isize) {
        None => String::new(),
        Some(0) => " (no change)".into(),
        Some(change) if !outcome.passed() => format!(" ({change:+})"),
        Some(change) => format!(
            " ({})",
            paint(if change < 0 { GOOD } else { BAD }, format!("{change:+}"))
        ),
    };
    let mut out = format!(
        "{}  {}  {}{change}, {}\n",
        paint_verdict(outcome.verdict()),
        visible_path(source.path()),
        paint(BOLD, count(bytes, "byte")),
        count(source.chars(), "character"),
    );
    out += &labelled(
        "counted",
        incidental_bytes(source).filter(|_| source.is_untrimmed()),
    );
    out += &labelled("signature", source.signature_text().map(visible));
    out += &labelled("best", best_lines(checked, context));
    let published = |record: &Record| {
        compared(
            checked,
            record.bytes,
            &format!("published in {}", record.language),
        )
    };
    out += &labelled("to beat", context.record.map(published));
    if outcome.passed() {
        out += &labelled("evidence", [evidence(checked)]);
    }
    out + &labelled("repeat", repeat_command(checked, context)) + &details(outcome)
}

/// What a pass rests on, fresh seeds included.
pub(super) fn evidence(Checked { outcome, fresh, .. }: &Checked) -> String {
    let mut evidence = outcome.evidence().to_string();
    if fresh.seeds > 0 {
        let at_least = if fresh.is_lower_bound() {
            "at least "
        } else {
            ""
        };
        let (cases, seeds) = (
            count(fresh.cases, "new case"),
            count(fresh.seeds, "fresh seed"),
        );
        evidence += &format!("; then {at_least}{cases} from {seeds}");
    }
    evidence
}

/// The command that repeats a failure on a fresh seed.
fn repeat_command(checked: &Checked, context: &CheckContext) -> Option<String> {
    let seed = checked.failing_seed()?.to_string();
    let file = checked.source.path().to_string_lossy();
    let words = [context.challenge, &file, "--seed", &seed];
    let flag = if context.is_optimized { " -O" } else { "" };
    Some(command(&words, checked.source.signature_text())? + flag)
}

/// `golf check` with these arguments, as it is typed in a shell.
pub(super) fn command(arguments: &[&str], signature: Option<&str>) -> Option<String> {
    let mut words = [&["golf", "check"], arguments].concat();
    words.extend(signature.into_iter().flat_map(|own| ["--signature", own]));
    Some(visible(&shlex::try_join(words).ok()?))
}

/// Bytes are compared only under one signature. A shorter solution under another is just named.
fn best_lines(checked: &Checked, CheckContext { best, rival, .. }: &CheckContext) -> Vec<String> {
    let mut lines = Vec::from_iter(rival.map(|rival| compared(checked, rival.bytes, &rival.name)));
    if let Some(best) = best.filter(|best| rival.is_none_or(|rival| best.bytes < rival.bytes)) {
        let signature = match &best.signature {
            Some(own) => format!("another signature, {}", visible(own)),
            None => "the challenge's signature".into(),
        };
        lines.push(format!(
            "{} ({}) under {signature}",
            best.bytes,
            visible(&best.name)
        ));
    }
    lines
}

/// A solution that fails has no score to compare.
fn compared(checked: &Checked, mark: usize, holder: &str) -> String {
    let record = format!("{mark} ({})", visible(holder));
    if !checked.outcome.passed() {
        return record;
    }
    let bytes = checked.source.bytes();
    let gap = count(bytes.abs_diff(mark), "byte");
    let distance = match bytes.cmp(&mark) {
        std::cmp::Ordering::Less => format!("{gap} shorter"),
        std::cmp::Ordering::Equal => "a tie".into(),
        std::cmp::Ordering::Greater => format!("{gap} longer"),
    };
    format!("{record}; this is {distance}")
}
