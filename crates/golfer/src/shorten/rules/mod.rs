//! The rules that no [pattern](super::pattern) can express, in files that each propose one family of edits.
//!
//! A proposal may break the code, since only what the judge passes is kept. It may also be longer
//! than what it replaces, where that opens the way for another rule.

mod arms;
mod arrays;
mod blocks;
mod chains;
mod common;
mod counters;
mod failures;
mod folding;
mod formats;
mod functions;
mod indices;
mod inline_calls;
mod inline_macros;
mod inline_values;
mod integers;
mod items;
mod labels;
mod lets;
mod literals;
mod lookups;
mod methods;
mod modules;
pub(super) mod names;
mod newlines;
mod prints;
mod prunings;
mod records;
mod repeated_text;
mod repeats;
mod similar;
mod syntax;
mod traits;
mod tuples;
pub(super) mod unused;
mod words;

#[cfg(test)]
mod tests;

use super::edit::{Draft, Edit};
use super::loops;
use super::pattern::PATTERNS;
use super::rule::Rule;

const PROPOSERS: &[Proposer] = &[
    names::PROPOSER,
    items::PROPOSER,
    modules::PROPOSER,
    inline_values::PROPOSER,
    inline_calls::PROPOSER,
    inline_macros::PROPOSER,
    functions::PROPOSER,
    failures::PROPOSER,
    methods::PROPOSER,
    traits::PROPOSER,
    records::PROPOSER,
    tuples::PROPOSER,
    lets::PROPOSER,
    unused::PROPOSER,
    blocks::PROPOSER,
    folding::PROPOSER,
    literals::PROPOSER,
    words::PROPOSER,
    syntax::PROPOSER,
    loops::PROPOSER,
    labels::PROPOSER,
    indices::PROPOSER,
    counters::PROPOSER,
    chains::PROPOSER,
    arms::PROPOSER,
    lookups::PROPOSER,
    arrays::PROPOSER,
    common::PROPOSER,
    formats::PROPOSER,
    prints::PROPOSER,
    repeated_text::PROPOSER,
    newlines::PROPOSER,
    repeats::PROPOSER,
    similar::PROPOSER,
    integers::PROPOSER,
    prunings::PROPOSER,
];

pub(super) struct Proposer {
    /// For the tests and the manual.
    #[cfg_attr(not(test), expect(dead_code))]
    pub(super) rules: &'static [Rule],
    pub(super) edits: fn(&Draft) -> Vec<Edit>,
}

/// All that the rules and the patterns propose.
pub(super) fn edits(draft: &Draft) -> Vec<Edit> {
    let by_functions = PROPOSERS
        .iter()
        .flat_map(|proposer| (proposer.edits)(draft));
    let by_patterns = PATTERNS.iter().flat_map(|pattern| pattern.edits(draft));
    by_functions.chain(by_patterns).collect()
}

/// The edits that save nothing, but make one part of what a search could replace.
pub(super) fn preparations(draft: &Draft) -> Vec<Edit> {
    [blocks::table_moves(draft), common::indexed_choices(draft)].concat()
}
