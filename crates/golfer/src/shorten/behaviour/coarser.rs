//! Makes a large table smaller, where only a quotient or a remainder of a key matters.

use std::collections::{HashMap, HashSet};

use golf_source::integer::Integer;
use golf_source::operator::Op;

use crate::search_task::column::TermColumn;

/// A table with at most this many rows is left alone, as a coarser key also rules out some answers.
const FEW_ROWS: usize = 64;
const LARGEST_DIVISOR: i128 = 100;

/// Replaces each key by the `key/n` or `key%n` that has the fewest values and still decides the
/// outputs, if that leaves at most a third of its values.
pub(super) fn coarsen(columns: &mut [TermColumn], outputs: &[i128]) {
    for index in 0..columns.len() {
        // Each row's other keys as one number, its own key, and its output.
        let (mut groups, mut rows) = (HashMap::new(), Vec::new());
        for (row, &output) in outputs.iter().enumerate() {
            let mut others = TermColumn::row(&*columns, row);
            let (key, next) = (others.remove(index), groups.len());
            rows.push((*groups.entry(others).or_insert(next), key, output));
        }
        rows.sort_unstable();
        rows.dedup();
        if rows.len() <= FEW_ROWS {
            return;
        }
        let TermColumn { variable, values } = &mut columns[index];
        let distinct = HashSet::<i128>::from_iter(values.iter().copied());
        let mut steps = Vec::new();
        for n in (2..=LARGEST_DIVISOR).filter(|&n| variable.ty.holds(n)) {
            for op in [Op::Div, Op::Rem] {
                let left = HashSet::<_>::from_iter(distinct.iter().map(|&key| apply(key, op, n)));
                steps.extend((3 * left.len() <= distinct.len()).then_some((left.len(), n, op)));
            }
        }
        steps.sort_unstable();
        let decides = |&(_, n, op): &(usize, i128, Op)| {
            let mut seen = HashMap::new();
            rows.iter().all(|&(group, key, output)| {
                *seen.entry((group, apply(key, op, n))).or_insert(output) == output
            })
        };
        if let Some((_, n, op)) = steps.into_iter().find(decides) {
            variable.text = format!("({}{}{n})", variable.text, op.symbol());
            values.iter_mut().for_each(|key| *key = apply(*key, op, n));
        }
    }
}

fn apply(key: i128, op: Op, n: i128) -> i128 {
    op.apply(key, n, Integer::I128, false)
        .expect("the divisor is at least 2")
}

#[test]
fn each_key_keeps_only_what_matters() {
    let column = |text: &str, values| TermColumn::new(text.into(), Integer::U32, values);
    let rows = 0..60 * 70;
    let mut columns = [
        column("a", rows.clone().map(|row| row % 60).collect()),
        column("b", rows.clone().map(|row| row / 60).collect()),
    ];
    let outputs = Vec::from_iter(rows.map(|row| row % 60 / 15 + row / 60 % 7));
    coarsen(&mut columns, &outputs);
    assert_eq!(
        columns.map(|column| column.variable.text),
        ["(a/15)", "(b%7)"]
    );
}
