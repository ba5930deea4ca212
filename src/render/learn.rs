//! What `golf learn` says to a student.

use std::cmp::Ordering;
use std::path::Path;

use golf_judge::report::outcome::details;
use golf_judge::report::style::{BOLD, DIM, GOOD, paint, paint_verdict};
use golf_judge::report::text::{aligned, count, visible_path};
use golf_judge::{Note, Outcome};
use golf_source::Source;
use golf_source::escape::{visible, visible_lines};

use super::explain;
use crate::course::{Course, Exercise, Progress};

pub(crate) const KEYS: &str = "Each save is judged. Type h for a hint, a for the answer, l for the list, n for the next or q to quit, then Enter.\n";
pub(crate) const ALL_DONE: &str = "\nEvery exercise is done. `golf learn NUMBER` opens one again, and `golf` shows the records to beat.\n";

/// `statement` is its README.
pub(crate) fn lesson(exercise: &Exercise, statement: &str, file: &Path) -> String {
    let manifest = &exercise.challenge.manifest;
    let heading = visible(&format!("{}: {}", exercise.name(), manifest.title));
    // The heading already gives the title.
    let lines = statement
        .lines()
        .skip(usize::from(statement.starts_with("# ")));
    let body = Vec::from_iter(lines).join("\n").replace('\t', "    ");
    let form = manifest
        .function_signature()
        .map_or("whole program".into(), ToString::to_string);
    format!(
        "\n{}\n\n{}\n\nEdit {}, a {}. Par is {}.\n",
        paint(BOLD, heading),
        visible_lines(body.trim_matches('\n')),
        paint(BOLD, visible_path(file)),
        visible(&form),
        paint(BOLD, count(exercise.par, "byte"))
    )
}

pub(crate) fn verdict(exercise: &Exercise, source: &Source, outcome: &Outcome) -> String {
    let (bytes, par) = (source.bytes(), exercise.par);
    let standing = match bytes.cmp(&par) {
        _ if !outcome.passed() => String::new(),
        Ordering::Greater => format!(", {} over par", bytes - par),
        Ordering::Equal => format!(", {}", paint(GOOD, "par")),
        Ordering::Less => format!(", {}", paint(GOOD, format!("{} under par", par - bytes))),
    };
    format!(
        "\n{}  {}  {}{standing}\n{}",
        paint_verdict(outcome.verdict()),
        visible_path(source.path()),
        paint(BOLD, count(bytes, "byte")),
        details(outcome)
    )
}

/// The first `wanted` of them, or all and a word on what is left to ask for.
pub(crate) fn hints(exercise: &Exercise, wanted: usize) -> String {
    let line = |(number, hint): (usize, &String)| {
        let label = paint(BOLD, format!("Hint {number} of {}:", exercise.hints.len()));
        format!("{label} {}\n", visible_lines(hint.trim()))
    };
    let mut out = String::from_iter((1..).zip(&exercise.hints).take(wanted).map(line));
    if wanted > exercise.hints.len() {
        out += "There are no more hints. `golf learn answer` shows the model answer.\n";
    }
    out
}

pub(crate) fn answer(source: &Source, note: Option<&Note>) -> String {
    let heading = paint(
        BOLD,
        format!("The model answer has {}:", count(source.bytes(), "byte")),
    );
    let (code, note) = (explain::code(source), note.map(explain::note));
    format!("\n{heading}\n\n{code}\n{}", note.unwrap_or_default())
}

pub(crate) fn list(course: &Course, progress: &Progress) -> String {
    let current = course.unfinished(progress).map(Exercise::name);
    let row = |exercise: &Exercise| {
        let best = progress
            .best
            .get(exercise.name())
            .map_or("-".into(), usize::to_string);
        let state = match progress.is_done(exercise) {
            true => paint(GOOD, "  done"),
            false if current == Some(exercise.name()) => paint(BOLD, "  next"),
            false => String::new(),
        };
        let (name, title) = (
            visible(exercise.name()),
            visible(&exercise.challenge.manifest.title),
        );
        format!("{name}\t{title}\t{:>3}\t{best:>4}{state}\n", exercise.par)
    };
    let heading = paint(DIM, "exercise\ttitle\tpar\tbest") + "\n";
    let exercises = course.exercises().iter();
    let table = aligned([heading].into_iter().chain(exercises.clone().map(row)));
    let done = exercises
        .filter(|exercise| progress.is_done(exercise))
        .count();
    format!("{table}\n{done} of {} done.\n", course.exercises().len())
}
