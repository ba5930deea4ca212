//! What a checker is asked, and what it says of a wrong result.

use std::fmt::Debug;

use golf_source::Result;

use crate::Value;

pub(in crate::judge) trait Checker: Debug + Send + Sync {
    /// The position of the first wrong answer, and what is wrong with it.
    fn first_wrong(&self, answers: &[Answer]) -> Result<Option<(usize, Difference)>>;

    /// Whether each answer is right.
    fn verdicts(&self, answers: &[Answer]) -> Result<Vec<bool>> {
        let verdict = |answer| Ok(self.first_wrong(std::slice::from_ref(answer))?.is_none());
        answers.iter().map(verdict).collect()
    }
}

/// A solution's result for one case. All of it is encoded.
pub(in crate::judge) struct Answer<'a> {
    pub(in crate::judge) input: &'a [u8],
    /// Empty if there is none, as a challenge with `judge/check.rs` needs no reference.
    pub(in crate::judge) expected: &'a [u8],
    pub(in crate::judge) actual: &'a [u8],
}

/// How to show what is wrong with a result.
#[derive(Clone, Debug)]
pub enum Difference {
    /// Set it beside the expected result.
    Plain,
    /// Set these side by side: the expected and actual texts, less the differences that are ignored.
    Texts(Box<[Value; 2]>),
    /// The items that it lacks and those that it should not have, where their order is free.
    Items {
        missing: Vec<Value>,
        extra: Vec<Value>,
    },
    Reason(String),
}

/// For a checker that compares with the expected result, one answer at a time.
pub(super) fn first_difference(
    answers: &[Answer],
    difference: impl Fn(&Answer) -> Option<Difference>,
) -> Option<(usize, Difference)> {
    // Nearly all results are equal byte for byte.
    let mut unequal = answers
        .iter()
        .enumerate()
        .filter(|(_, a)| a.expected != a.actual);
    unequal.find_map(|(position, answer)| Some((position, difference(answer)?)))
}
