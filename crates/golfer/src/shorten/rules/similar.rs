//! A loop in place of statements that differ in only a few expressions.

use std::collections::HashSet;
use std::ops::Range;

use golf_source::syntax::range;
use syn::Stmt;

use super::Proposer;
use crate::shorten::difference::shared_ends;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const LOOP: Rule = Rule::new(
    Likely,
    "a loop for similar statements",
    "|v|{v.insert(0,5);v.insert(0,7);v.insert(0,9)}",
    "|v|{for a in[5,7,9]{v.insert(0,a);}}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[LOOP],
    edits,
};

/// Aligning takes time in the square of a statement's length.
const MAX_BYTES: usize = 500;

/// A place where statements differ, as the bytes of the expression that each has there.
type DifferingPlace = Vec<Range<usize>>;

fn edits(draft: &Draft) -> Vec<Edit> {
    let are_alike = |a: &Stmt, b: &Stmt| {
        let own = |all: Vec<DifferingPlace>| all.iter().map(|each| each[0].len()).sum::<usize>();
        range(a).len() <= MAX_BYTES
            && differences(draft, &[a, b]).is_some_and(|all| own(all) * 4 <= range(a).len() * 3)
    };
    let blocks = draft.outline().blocks.iter();
    let runs = blocks.flat_map(|block| block.stmts.chunk_by(are_alike));
    runs.filter_map(|run| as_loop(draft, run)).collect()
}

/// The shortest expressions that hold all that is not shared, in the order of the text.
fn differences(draft: &Draft, statements: &[&Stmt]) -> Option<Vec<DifferingPlace>> {
    let tokens = statements
        .iter()
        .map(|statement| draft.tokens_in(&without_semicolon(draft, statement)));
    let (starts, ends): (Vec<_>, Vec<_>) = tokens.map(|run| (run.start, run.end)).unzip();
    let text = |index: usize, end| (index < end).then(|| draft.tokens[index].text);
    // Each entry has a token of each statement, up to which they are aligned.
    let (mut stack, mut seen) = (vec![(starts, Vec::new())], HashSet::new());
    while let Some((cursors, found)) = stack.pop() {
        if cursors == ends {
            return Some(found);
        }
        if !seen.insert(cursors.clone()) {
            continue;
        }
        let each = || cursors.iter().copied().zip(ends.iter().copied());
        for first_end in draft.nodes().expressions.ends(cursors[0]).into_iter().rev() {
            let fitting_end = |(start, limit): (usize, usize)| {
                let mut all = draft.nodes().expressions.ends(start).into_iter();
                all.find(|&end| end <= limit && text(end, limit) == text(first_end, ends[0]))
            };
            if let Some(next) = each().map(fitting_end).collect::<Option<Vec<_>>>() {
                let bytes = |(&start, &end): (&usize, &usize)| draft.bytes_of(&(start..end));
                let difference = cursors.iter().zip(&next).map(bytes).collect();
                stack.push((next, [found.clone(), vec![difference]].concat()));
            }
        }
        let first = text(cursors[0], ends[0]);
        if first.is_some() && each().all(|(at, end)| text(at, end) == first) {
            stack.push((cursors.iter().map(|at| at + 1).collect(), found));
        }
    }
    None
}

fn without_semicolon(draft: &Draft, statement: &Stmt) -> Range<usize> {
    let start = range(statement).start;
    start..start + draft.text_of(statement).trim_end_matches(';').len()
}

/// Places that differ in the same way share a variable.
fn as_loop(draft: &Draft, run: &[Stmt]) -> Option<Edit> {
    let [first, .., last] = run else { return None };
    let names = Vec::from_iter(draft.unused_names());
    let (mut columns, mut changes) = (Vec::<Vec<String>>::new(), Vec::new());
    for places in differences(draft, &Vec::from_iter(run))? {
        let texts = Vec::from_iter(places.iter().map(|place| &draft.text[place.clone()]));
        let (before, column, after) = match draft.text[..places[0].start].ends_with("!(") {
            true => inside_format_strings(&texts)?,
            false => (
                String::new(),
                texts.into_iter().map(String::from).collect(),
                String::new(),
            ),
        };
        let index = columns
            .iter()
            .position(|known| *known == column)
            .unwrap_or(columns.len());
        columns.extend((index == columns.len()).then_some(column));
        changes.push((places[0].clone(), before + names.get(index)? + &after));
    }
    let body = draft.splice(changes.iter(), without_semicolon(draft, first));
    let tuple = |parts: Vec<&str>| format!("({})", parts.join(","));
    let row = |row: usize| tuple(columns.iter().map(|column| column[row].as_str()).collect());
    let rows = Vec::from_iter((0..run.len()).map(row)).join(",");
    let head = match columns.len() {
        0 => format!("_ in 0..{}", run.len()),
        1 => format!("{} in[{rows}]", names[0]),
        count => format!(
            "{} in[{rows}]",
            tuple(names[..count].iter().map(String::as_str).collect())
        ),
    };
    Some(draft.replace(
        LOOP,
        range(first).start..range(last).end,
        format!("for {head}{{{body};}}"),
    ))
}

/// A format string must stay a literal, so only the text in which they differ becomes a value.
/// Gives what goes before the variable's name, the values, and what goes after it.
fn inside_format_strings(literals: &[&str]) -> Option<(String, Vec<String>, String)> {
    let literals = Vec::from_iter(literals.iter().map(|text| Vec::from_iter(text.chars())));
    let (start, end) = shared_ends(&literals);
    let value = |text: &Vec<char>| {
        let middle = String::from_iter(&text[start..text.len() - end]);
        (!middle.contains(['{', '}'])).then(|| format!("\"{middle}\""))
    };
    let values = literals.iter().map(value).collect::<Option<_>>()?;
    let first = &literals[0];
    let before = String::from_iter(&first[..start]);
    let after = String::from_iter(&first[first.len() - end..]);
    // Literals share at least their closing quotes.
    (end > 0).then(|| (format!("{before}{{"), values, format!("}}{after}")))
}
