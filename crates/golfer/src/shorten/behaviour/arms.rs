//! Splits a large table into the arms of a `match` on one key, which are small enough to search.

use std::collections::BTreeMap;

use super::question::{numbers, operand};
use crate::trace::TracedValue;
use crate::trace::tables::{KeyColumn, TracedCell, TracedTable};

/// A table with at most this many rows is searched only as a whole.
const FEW_ROWS: usize = 64;
const MAX_ARMS: usize = 5;

pub(super) struct Arms {
    pub(super) key: String,
    /// Each pattern, with the table of the other keys. The last pattern is `_`.
    pub(super) arms: Vec<(String, TracedTable)>,
}

/// Splits on the integer key that takes the fewest bytes of patterns. `None` if no key has few arms.
pub(super) fn split(table: &TracedTable) -> Option<Arms> {
    if table.values.len() <= FEW_ROWS || table.keys.len() < 2 {
        return None;
    }
    let splits = (0..table.keys.len()).filter_map(|key| split_on(table, key));
    splits.min_by_key(|split| {
        split
            .arms
            .iter()
            .map(|(pattern, _)| pattern.len())
            .sum::<usize>()
    })
}

fn split_on(table: &TracedTable, key: usize) -> Option<Arms> {
    let (TracedValue::Signed(..) | TracedValue::Unsigned(..)) = table.keys[key].cells[0].value
    else {
        return None;
    };
    let columns = table
        .keys
        .iter()
        .map(|column| &column.cells)
        .chain([&table.values]);
    let mut columns: Vec<_> = columns.map(|cells| numbers(cells)).collect::<Option<_>>()?;
    let mut rows_of = BTreeMap::<i128, Vec<usize>>::new();
    for (row, value) in columns.remove(key).into_iter().enumerate() {
        rows_of.entry(value).or_default().push(row);
    }
    // Values of the key share an arm if the rest of their rows are the same.
    let mut alike = BTreeMap::<_, Vec<i128>>::new();
    for (&value, rows) in &rows_of {
        let rest = |&row: &usize| Vec::from_iter(columns.iter().map(|column| column[row]));
        let mut rows = Vec::from_iter(rows.iter().map(rest));
        rows.sort_unstable();
        alike.entry(rows).or_default().push(value);
    }
    if !(2..=MAX_ARMS).contains(&alike.len()) {
        return None;
    }
    let arm = |values: Vec<i128>| (pattern(&values), part(table, key, &rows_of[&values[0]]));
    let mut arms = Vec::from_iter(alike.into_values().map(arm));
    arms.sort_by_key(|(pattern, _)| pattern.len());
    arms.last_mut()?.0 = "_".into();
    Some(Arms {
        key: operand(&table.keys[key]),
        arms,
    })
}

/// Such as `1|4..=8`, for values in order.
fn pattern(values: &[i128]) -> String {
    let runs = values
        .chunk_by(|a, b| a + 1 == *b)
        .flat_map(|run| match run {
            [first, _, _, .., last] => vec![format!("{first}..={last}")],
            _ => run.iter().map(i128::to_string).collect(),
        });
    Vec::from_iter(runs).join("|")
}

/// These rows of a table, without one key.
fn part(table: &TracedTable, key: usize, rows: &[usize]) -> TracedTable {
    let pick = |cells: &[TracedCell]| Vec::from_iter(rows.iter().map(|&row| cells[row].clone()));
    let others = (0..table.keys.len()).filter(|&index| index != key);
    let column = |index: usize| KeyColumn {
        text: table.keys[index].text.clone(),
        cells: pick(&table.keys[index].cells),
    };
    TracedTable {
        site: table.site.clone(),
        keys: others.map(column).collect(),
        values: pick(&table.values),
    }
}
