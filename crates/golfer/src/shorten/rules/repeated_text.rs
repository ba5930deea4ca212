//! Text that is written once, though it is printed several times.

use std::cmp::Reverse;
use std::ops::Range;

use golf_source::format_string::Placeholder;
use golf_source::syntax::encloses;
use golf_source::{cutoff, quoted};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::format::{self, Format};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::{Likely, Sure};
use crate::shorten::rule::Rule;

const ARGUMENT: Rule = Rule::new(
    Sure,
    "an argument for repeated text",
    r#"||print!("hip hip hooray,hip hip hooray")"#,
    r#"||print!("{},{0}","hip hip hooray")"#,
)
.finishing();
const VARIABLE: Rule = Rule::new(
    Likely,
    "a variable for repeated text",
    r#"||{print!("ten green bottles, ");g();print!("ten green bottles!")}"#,
    r#"||{let a="ten green bottles";print!("{a}, ");g();print!("{a}!")}"#,
)
.finishing();

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[ARGUMENT, VARIABLE],
    edits,
};

/// How many of the longest repeats are weighed, and how many of the best are proposed.
const WEIGHED: usize = 200;
const PROPOSED: usize = 3;

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut calls: Vec<(Range<usize>, Format)> = Vec::new();
    for (place, format) in format::calls(draft) {
        calls.retain(|(inner, _)| !encloses(&place, inner));
        calls.push((place, format));
    }
    let mut edits = Vec::from_iter(
        calls
            .iter()
            .flat_map(|(place, call)| by_argument(draft, place, call)),
    );
    edits.extend(by_variable(draft, &calls));
    edits
}

/// What it costs to write a text once, besides the text itself, and then to refer to it.
const ARGUMENT_COSTS: [usize; 2] = [2, 3];
const VARIABLE_COSTS: [usize; 2] = [9, 3];

/// The parts of `texts` that it saves most to write only once.
fn repeats(texts: &[String], [definition, reference]: [usize; 2]) -> Vec<&str> {
    let mut suffixes = Vec::from_iter(
        texts
            .iter()
            .flat_map(|text| text.char_indices().map(|(at, _)| &text[at..])),
    );
    suffixes.sort_unstable();
    let shared = |pair: &[&str]| {
        cutoff::check();
        pair[0]
            .chars()
            .zip(pair[1].chars())
            .take_while(|(a, b)| a == b)
            .map(|(c, _)| c.len_utf8())
            .sum()
    };
    let mut parts = Vec::from_iter(suffixes.windows(2).map(|pair| &pair[0][..shared(pair)]));
    parts.sort_by_key(|part| (Reverse(part.len()), *part));
    parts.dedup();
    parts.truncate(WEIGHED);
    let saved = |part: &str| {
        let count: usize = texts.iter().map(|text| text.matches(part).count()).sum();
        (count * part.len().saturating_sub(reference)).saturating_sub(part.len() + definition)
    };
    parts.retain(|part| saved(part) > 0);
    parts.sort_by_cached_key(|part| Reverse(saved(part)));
    parts.truncate(PROPOSED);
    parts
}

/// The stretches of text between the placeholders.
fn stretches(call: &Format) -> impl Iterator<Item = String> {
    call.pieces
        .split(|piece| piece.placeholder().is_some())
        .filter_map(format::as_text)
}

fn with_placeholder(draft: &Draft, call: &Format, text: &str, value: &str) -> String {
    call.replace(&format::text(text), &[Placeholder::new(value).into()])
        .spell(draft.charset)
}

fn by_argument(draft: &Draft, place: &Range<usize>, call: &Format) -> Vec<Edit> {
    let texts = Vec::from_iter(stretches(call));
    let edit = |text| {
        let value = quoted::string(text, draft.charset);
        let code = with_placeholder(draft, call, text, &value);
        draft.replace(ARGUMENT, place.clone(), code)
    };
    repeats(&texts, ARGUMENT_COSTS)
        .into_iter()
        .map(edit)
        .collect()
}

fn by_variable(draft: &Draft, calls: &[(Range<usize>, Format)]) -> Vec<Edit> {
    let texts = Vec::from_iter(calls.iter().flat_map(|(_, call)| stretches(call)));
    let edit = |text: &str| {
        let (name, value) = (
            draft.unused_names().next()?,
            quoted::string(text, draft.charset),
        );
        let (mut rewrite, mut places) = (Rewrite::new(draft), Vec::new());
        for (place, call) in calls
            .iter()
            .filter(|(_, call)| stretches(call).any(|stretch| stretch.contains(text)))
        {
            rewrite.put(place.clone(), with_placeholder(draft, call, text, &name));
            places.push(place.clone());
        }
        rewrite.declare(&places, &format!("let {name}={value};"))?;
        rewrite.finish(VARIABLE)
    };
    repeats(&texts, VARIABLE_COSTS)
        .into_iter()
        .filter_map(edit)
        .collect()
}
