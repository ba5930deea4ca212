//! Sets of a word's terms, and the search for those that tell the rows apart.

use std::collections::HashSet;

use golf_search::{Question, Request};
use golf_source::integer::Integer;

use super::column::TermColumn;

/// How many unfinished sets are kept at each size.
const BEAM_WIDTH: usize = 24;
const MAX_SET_SIZE: usize = 6;
const MAX_SETS: usize = 3;
/// A set is not tried if its terms take this many bytes more than those of one that decides.
const MAX_EXTRA_BYTES: usize = 11;

/// Terms to build an expression from.
#[derive(Clone, PartialEq)]
pub(super) struct KeySet {
    pub(super) columns: Vec<TermColumn>,
    /// Statements that must come before an expression in these terms.
    pub(super) bindings: String,
    /// Whether a term may be used twice, though there are others. That is a far longer search.
    may_repeat: bool,
}

impl KeySet {
    pub(super) fn new(mut columns: Vec<TermColumn>) -> Self {
        // The search works in the first of the commonest types. A `usize` overflows less, and is an index.
        columns.sort_by_key(|column| column.variable.ty != Integer::USIZE);
        Self {
            columns,
            bindings: String::new(),
            may_repeat: false,
        }
    }

    /// These terms as they are, each free to repeat.
    pub(super) fn in_order(columns: Vec<TermColumn>) -> Self {
        Self {
            columns,
            bindings: String::new(),
            may_repeat: true,
        }
    }

    /// The same terms, free to repeat. `None` for one term, which always is.
    pub(super) fn repeating(&self) -> Option<Self> {
        (self.columns.len() > 1).then(|| Self {
            may_repeat: true,
            ..self.clone()
        })
    }

    pub(super) fn decides(&self, question: &Question) -> bool {
        conflicts(&Vec::from_iter(&self.columns), question) == 0
    }

    /// The same question, over these terms.
    pub(super) fn apply(&self, request: &Request) -> Request {
        let row = |row| TermColumn::row(&self.columns, row);
        let inputs = Vec::from_iter((0..request.inputs.len()).map(row));
        Request {
            question: request.question.shared_between(&inputs),
            variables: Vec::from_iter(self.columns.iter().map(|column| column.variable.clone())),
            inputs,
            uses_terms_once: !self.may_repeat && request.shape.is_none(),
            ..request.clone()
        }
    }

    /// About the bytes of an expression that uses each term once.
    pub(super) fn bytes(&self) -> usize {
        let braces = if self.bindings.is_empty() { 0 } else { 2 };
        bytes(&Vec::from_iter(&self.columns)) + self.bindings.len() + braces
    }

    /// The bytes of the bindings and of the shortest term.
    pub(super) fn least_bytes(&self) -> usize {
        let lengths = self
            .columns
            .iter()
            .map(|column| column.variable.name().len());
        self.bindings.len() + lengths.min().unwrap_or(0)
    }

    /// With one more byte, if the set is one or two bytes of a slice.
    pub(super) fn widened(&self, terms: &[TermColumn]) -> Option<Self> {
        let like = &self.columns.first()?.variable;
        let has = |term: &TermColumn| self.columns.iter().any(|own| own.values == term.values);
        let is_like = |term: &&TermColumn| {
            let text = &term.variable.text;
            text.len() == like.text.len() && text.split('[').next() == like.text.split('[').next()
        };
        let others = terms.iter().filter(is_like).filter(|term| !has(term));
        let variety = |term: &&TermColumn| HashSet::<&i128>::from_iter(&term.values).len();
        let extra = others
            .filter(|term| variety(term) > 1)
            .max_by_key(variety)?;
        let mut wider = self.clone();
        wider.columns.push(extra.clone());
        (self.columns.len() <= 2 && like.text.contains('[')).then_some(wider)
    }
}

/// Puts any `bindings` and the expression of `text` in a block, after the closure's `head`.
pub(super) fn after_bindings(bindings: &str, head: &str, text: &str) -> String {
    match bindings {
        "" => text.into(),
        _ => format!("{head}{{{bindings}{}}}", &text[head.len()..]),
    }
}

/// The sets with no needless term that decide the output, cheapest first. Each has one of the
/// terms from `first` on. A beam search adds one term at a time.
pub(super) fn deciding_sets(
    terms: &[TermColumn],
    first: usize,
    question: &Question,
    must_stop: &dyn Fn() -> bool,
) -> Vec<KeySet> {
    let columns = |set: &[usize]| Vec::from_iter(set.iter().map(|&index| &terms[index]));
    let (mut beam, mut found) = (vec![Vec::new()], Vec::<Vec<usize>>::new());
    let (mut seen, mut limit) = (HashSet::new(), usize::MAX);
    for size in 1..=MAX_SET_SIZE {
        let mut unfinished = Vec::new();
        for start in &beam {
            for index in if size == 1 { first } else { 0 }..terms.len() {
                let mut set = [&start[..], &[index]].concat();
                set.sort_unstable();
                let cost = bytes(&columns(&set));
                let has_needless = |other: &Vec<usize>| other.iter().all(|term| set.contains(term));
                if cost > limit || start.contains(&index) || found.iter().any(has_needless) {
                    continue;
                }
                if must_stop() || !seen.insert(set.clone()) {
                    continue;
                }
                match conflicts(&columns(&set), question) {
                    0 => {
                        limit = limit.min(cost + MAX_EXTRA_BYTES);
                        found.push(set);
                    }
                    count => unfinished.push((count * cost, set)),
                }
            }
        }
        unfinished.sort();
        beam = unfinished
            .into_iter()
            .take(BEAM_WIDTH)
            .map(|(_, set)| set)
            .collect();
    }
    found.sort_by_key(|set| bytes(&columns(set)));
    let set = |set: &Vec<usize>| KeySet::new(columns(set).into_iter().cloned().collect());
    found.iter().take(MAX_SETS).map(set).collect()
}

/// How many rows have the same terms as an earlier row, and need another result.
fn conflicts(columns: &[&TermColumn], question: &Question) -> usize {
    let key = |row: usize| TermColumn::row(columns.iter().copied(), row);
    question.conflicts((0..question.targets().len()).map(key))
}

/// The terms, an operator for each, and the casts that give them one type.
fn bytes(columns: &[&TermColumn]) -> usize {
    let count = |ty| {
        columns
            .iter()
            .filter(|column| column.variable.ty == ty)
            .count()
    };
    let alike = columns.iter().map(|column| count(column.variable.ty)).max();
    let casts = columns.len() - alike.unwrap_or(0);
    let terms = columns.iter().map(|column| column.variable.text.len() + 1);
    terms.sum::<usize>() + casts * "as u8".len()
}
