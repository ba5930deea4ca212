//! Reads a table's outputs, and makes the search's question of them.

use std::collections::HashSet;
use std::fmt;

use golf_search::{Question, ValueSet};
use golf_source::integer::Integer;

use super::cell;

/// What the user asks of the output column.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Each row gives what its cell says.
    Outputs,
    Nonzero,
    /// The outputs are ignored, and each row gets its own value below this.
    Distinct(u32),
    /// The outputs are labels, and different ones get different values below this.
    Classes(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RowOutput {
    Numbers(ValueSet),
    Bool(bool),
    Label(String),
    Word(String),
}

impl Goal {
    /// If so, a table of one column is a list of inputs.
    pub(super) fn ignores_output(self) -> bool {
        matches!(self, Self::Distinct(_))
    }

    pub(super) fn read(self, text: &str, returns: Option<Integer>) -> Result<RowOutput, String> {
        let truth = cell::boolean(text);
        match self {
            Self::Distinct(_) => Ok(RowOutput::Label(String::new())),
            _ if text.is_empty() => Err(cell::not_a_value(text, "--returns")),
            Self::Classes(_) => {
                // `7` and `7.0` are one label, but `A` and `65` are two.
                let number = cell::integer(text).map(|n| n.to_string());
                Ok(RowOutput::Label(number.unwrap_or_else(|| text.into())))
            }
            Self::Nonzero => match truth {
                Some(truth) => Ok(RowOutput::Bool(truth)),
                None if cell::is_bool_or_set(text) => Err(format!(
                    "--nonzero takes no set such as `{text}`; leave it out, and write `..0|1..` for all but zero"
                )),
                None => numbers(text, cell::value).map(RowOutput::Numbers),
            },
            Self::Outputs => match (truth, returns) {
                (Some(truth), None) => Ok(RowOutput::Bool(truth)),
                (Some(_), Some(ty)) => Err(format!(
                    "`{text}` is no {ty}; leave out --returns, or write the outputs as 1 and 0"
                )),
                (None, None) => numbers(text, cell::value).map(RowOutput::Numbers),
                (None, Some(ty)) => {
                    let set = numbers(text, cell::value)?;
                    let outside = || format!("{set} is outside {ty}; choose another --returns");
                    set.within(ty).map(RowOutput::Numbers).ok_or_else(outside)
                }
            },
        }
    }

    /// The outputs must have been read for this goal, and so are all of one kind.
    pub(super) fn question<'a>(self, outputs: impl Iterator<Item = &'a RowOutput>) -> Question {
        let (mut sets, mut truths, mut labels) = (Vec::new(), Vec::new(), Vec::new());
        for output in outputs {
            match output {
                RowOutput::Numbers(set) => sets.push(set.clone()),
                RowOutput::Bool(truth) => truths.push(*truth),
                RowOutput::Label(label) | RowOutput::Word(label) => labels.push(label),
            }
        }
        match self {
            Self::Distinct(below) => Question::distinct(labels.len(), below),
            Self::Classes(below) => Question::labelled(labels, below),
            Self::Nonzero => {
                let numbers = sets.iter().filter_map(ValueSet::only);
                Question::nonzero(numbers.chain(truths.into_iter().map(i128::from)).collect())
            }
            Self::Outputs if !labels.is_empty() => Question::numbered(labels),
            Self::Outputs if sets.is_empty() => Question::predicate(truths),
            Self::Outputs => Question::one_of(sets),
        }
    }
}

/// An output under `--returns char`: a character, or a set of them such as `a|x..=z`.
pub(super) fn characters(text: &str) -> Result<RowOutput, String> {
    let codes = |range: (char, char)| (u32::from(range.0).into(), u32::from(range.1).into());
    let all = ValueSet::union([(char::MIN, '\u{d7ff}'), ('\u{e000}', char::MAX)].map(codes));
    let set = numbers(text, cell::character).ok().zip(all);
    set.and_then(|(set, all)| set.intersection(&all))
        .map(RowOutput::Numbers)
        .ok_or_else(|| cell::not_a_character(text, "--returns"))
}

fn numbers(text: &str, value: cell::ValueReader) -> Result<ValueSet, String> {
    if let Some(value) = value(text) {
        return Ok(ValueSet::single(value));
    }
    let Some(alternatives) = cell::alternatives(text, value) else {
        return Err(match text.contains('|') || text.contains("..") {
            true => format!("`{text}` is not a set of values; write it like 1|5|9, 3..7 or 3..=7"),
            false => cell::not_a_value(text, "--returns"),
        });
    };
    if let Some((part, _)) = alternatives.iter().find(|(_, (low, high))| low > high) {
        return Err(format!(
            "the range `{part}` is empty; put the lesser end first, and write `..=` to include the greater"
        ));
    }
    let ranges = alternatives.into_iter().map(|(_, range)| range);
    Ok(ValueSet::union(ranges).expect("there is a range, and it is not empty"))
}

impl RowOutput {
    /// What satisfies two rows with the same input, if anything does.
    pub(super) fn intersection(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Numbers(a), Self::Numbers(b)) => a.intersection(b).map(Self::Numbers),
            _ => (self == other).then(|| self.clone()),
        }
    }
}

impl fmt::Display for RowOutput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbers(set) => set.fmt(f),
            Self::Bool(truth) => truth.fmt(f),
            Self::Label(label) | Self::Word(label) => write!(f, "`{label}`"),
        }
    }
}

/// Checks that each output goes with those above it.
pub(super) struct OutputColumn<'a> {
    goal: Goal,
    /// What messages call a row.
    noun: &'a str,
    first: Option<(usize, RowOutput)>,
    labels: HashSet<String>,
}

impl<'a> OutputColumn<'a> {
    pub(super) fn new(goal: Goal, noun: &'a str) -> Self {
        Self {
            goal,
            noun,
            first: None,
            labels: HashSet::new(),
        }
    }

    pub(super) fn admit(&mut self, output: &RowOutput, row: usize) -> Result<(), String> {
        let (first_row, first) = self.first.get_or_insert_with(|| (row, output.clone()));
        if matches!(first, RowOutput::Bool(_)) != matches!(output, RowOutput::Bool(_)) {
            return Err(format!(
                "this output is {output} but {} {first_row} has {first}; make them all true or false, or all numbers",
                self.noun
            ));
        }
        if let (Goal::Classes(below), RowOutput::Label(label)) = (self.goal, output) {
            self.labels.insert(label.clone());
            let count = self.labels.len();
            if count > below as usize {
                return Err(format!(
                    "{output} is label number {count}, and each needs a value below {below}; raise --classes"
                ));
            }
        }
        Ok(())
    }
}
