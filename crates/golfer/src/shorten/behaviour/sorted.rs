//! A list that is only sorted and then gone through. Filling it once for each key, in order, does the same.

use golf_source::syntax::{encloses, range};
use syn::{Expr, Stmt};

use crate::shorten::edit::{Draft, Edit};
use crate::shorten::parts::{call_of, without_borrow};
use crate::shorten::rule::Rule;

const RULE: Rule = Rule::step("a loop over the keys in place of sorting");
/// Only every input can show that the keys stay within one of these.
const KEYS: [&str; 3] = ["0..99", "0..999", "0..=9999"];

pub(super) fn edits(draft: &Draft) -> Vec<Edit> {
    let pairs = draft
        .outline()
        .blocks
        .iter()
        .flat_map(|block| block.stmts.windows(2).map(move |pair| (block, pair)));
    pairs
        .filter_map(|(block, pair)| without_sorting(draft, block, pair))
        .flatten()
        .collect()
}

fn without_sorting(draft: &Draft, block: &syn::Block, pair: &[Stmt]) -> Option<Vec<Edit>> {
    let [
        Stmt::Expr(Expr::MethodCall(sort), _),
        Stmt::Expr(Expr::ForLoop(each), _),
    ] = pair
    else {
        return None;
    };
    let (list, exprs) = (draft.text_of(&sort.receiver), &draft.outline().exprs);
    let declaration = block
        .stmts
        .iter()
        .find(|statement| draft.text_of(statement) == format!("let mut {list}=vec![];"))?;
    let pushes = exprs.iter().filter_map(|expr| call_of("push", expr));
    let [push] = Vec::from_iter(pushes.filter(|push| draft.text_of(&push.receiver) == list))[..]
    else {
        return None;
    };
    let (value, name) = (
        draft.text_of(push.args.first()?),
        draft.unused_names().next()?,
    );
    let test = match sort.args.first() {
        None if sort.method == "sort" => format!("{name}==({value})"),
        Some(Expr::Closure(key)) if sort.method == "sort_by_key" => {
            let item = draft.text_of(without_borrow(key.inputs.first()?));
            format!(
                "{name}=={{let {item}={value};{}}}",
                draft.text_of(&key.body)
            )
        }
        _ => return None,
    };
    let body = format!(
        "{{let {}={value};{}}}",
        draft.text_of(without_borrow(&each.pat)),
        draft.text_of(&each.body)
    );
    // The key is tested before any other condition, as it rules out nearly all.
    let condition = exprs.iter().find_map(|expr| condition_of(expr, push));
    let mut changes = match condition {
        Some(old) => vec![
            (range(old), format!("{test}&&({})", draft.text_of(old))),
            (range(push), body),
        ],
        None => vec![(range(push), format!("if {test}{body}"))],
    };
    let filling = range(declaration).end..range(&pair[0]).start;
    changes.push((filling.end..range(each).end, "}".into()));
    let edit = |keys| {
        draft.edit(
            RULE,
            [
                &changes[..],
                &[(range(declaration), format!("for {name} in {keys}{{"))],
            ]
            .concat(),
        )
    };
    encloses(&filling, &range(push)).then(|| KEYS.map(edit).into())
}

/// If `expr` is an `if` that does nothing but `push`, its condition.
fn condition_of<'e>(expr: &'e Expr, push: &syn::ExprMethodCall) -> Option<&'e Expr> {
    let Expr::If(test) = expr else {
        return None;
    };
    let [Stmt::Expr(only, _)] = &test.then_branch.stmts[..] else {
        return None;
    };
    (test.else_branch.is_none() && range(only) == range(push)).then_some(&test.cond)
}
