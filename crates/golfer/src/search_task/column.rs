//! One column of the table that a search is given.

use golf_search::Variable;
use golf_source::integer::Integer;

/// An integer term such as `x[1]`, and its value on each row.
#[derive(Clone, PartialEq)]
pub(crate) struct TermColumn {
    pub(crate) variable: Variable,
    pub(crate) values: Vec<i128>,
}

impl TermColumn {
    pub(crate) fn new(text: String, ty: Integer, values: Vec<i128>) -> Self {
        let variable = Variable::new(text, ty);
        Self { variable, values }
    }

    /// Stands in for the inputs until terms have been chosen for their words.
    pub(super) fn row_numbers(count: usize) -> Self {
        Self::new("row".into(), Integer::USIZE, (0..count as i128).collect())
    }

    pub(super) fn varies(&self) -> bool {
        self.values.iter().any(|&value| value != self.values[0])
    }

    pub(crate) fn row<'a>(columns: impl IntoIterator<Item = &'a Self>, row: usize) -> Vec<i128> {
        columns
            .into_iter()
            .map(|column| column.values[row])
            .collect()
    }
}
