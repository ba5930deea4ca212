//! Cuts that have no reason to work, and sometimes do. Only every input can vouch for one.

use golf_source::syntax::range;

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::literal;
use crate::shorten::rule::Chance::{Gamble, Maybe};
use crate::shorten::rule::Rule;

const NUMBER: Rule = Rule::new(Gamble, "a shorter number", "|x|x%100", "|x|x%99");
const STATEMENT: Rule = Rule::new(Gamble, "drop a statement", "|v|{v[0]=1;g(v)}", "|v|{g(v)}");
const ORDER: Rule = Rule::new(
    Maybe,
    "swap two statements",
    "|v|{if v>1{g(v)}h(v)}",
    "|v|{h(v);if v>1{g(v)}}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[NUMBER, STATEMENT, ORDER],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for expr in &draft.outline().exprs {
        let (place, code) = (range(expr), draft.text_of(expr));
        if let Some(n @ 10..) = literal::number(expr) {
            let nines = 10_i128.pow(n.ilog10()) - 1;
            let shorter = [
                nines.to_string(),
                "9".into(),
                "!0".into(),
                format!("1<<{}", n.ilog2() + 1),
                format!("1<<{}", n.ilog2()),
            ];
            edits.extend(draft.alternatives(
                NUMBER,
                place.clone(),
                shorter.into_iter().filter(|text| text.len() < code.len()),
            ));
        }
    }
    for block in &draft.outline().blocks {
        let dropped = block.stmts.iter().filter(|statement| {
            block.stmts.len() > 1 && !matches!(statement, syn::Stmt::Local(_) | syn::Stmt::Item(_))
        });
        edits.extend(dropped.map(|statement| draft.replace(STATEMENT, range(statement), "")));
        // A block that comes last needs no `;` before it, and one that comes first none after it.
        for pair in block.stmts.windows(2).filter(|pair| {
            draft.text_of(&pair[0]).ends_with('}') != draft.text_of(&pair[1]).ends_with('}')
        }) {
            let [first, second] = [0, 1].map(|index| draft.text_of(&pair[index]));
            edits.push(draft.replace(
                ORDER,
                range(&pair[0]).start..range(&pair[1]).end,
                format!("{second};{first}"),
            ));
        }
    }
    edits
}
