//! A variable whose value nothing needs, or another holds too, and the statements that only keep it up.

use std::ops::Range;

use golf_source::bindings::{Binding, Role};
use golf_source::operator::Precedence;
use golf_source::syntax::{encloses, range};
use syn::{Expr, Stmt};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::{Guess, Likely};
use crate::shorten::rule::Rule;
use crate::shorten::slots::lets;

const UNREAD: Rule = Rule::new(
    Likely,
    "drop a variable that is never read",
    "|v|{let mut n=0;for x in v{g(x);if x>n{n+=1}}}",
    "|v|{for x in v{g(x);}}",
);

const MERGE: Rule = Rule::new(
    Guess,
    "one variable for two",
    "|v|{let mut a=0;let mut b=0;for x in v{a+=x;b+=x}a*b}",
    "|v|{let mut a=0;for x in v{a+=x}a*a}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[UNREAD, MERGE],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let edit = |variable| {
        let (rewrite, reads) = without_upkeep(draft, variable, "")?;
        reads.is_empty().then(|| rewrite.finish(UNREAD))?
    };
    let for_effect = lets(&draft.outline().blocks)
        .into_iter()
        .filter_map(|statement| {
            let [slot] = &statement.slots[..] else {
                return None;
            };
            draft
                .bindings()
                .bound_by(slot.pattern)
                .filter(|variable| variable.uses.is_empty())?;
            Some(draft.replace(UNREAD, statement.place.start..range(slot.value).start, ""))
        });
    draft
        .bindings()
        .iter()
        .filter_map(edit)
        .chain(for_effect)
        .chain(merges(draft))
        .collect()
}

/// Each variable that changes is read from another one, which may hold the same.
fn merges(draft: &Draft) -> Vec<Edit> {
    let (bindings, mut edits) = (draft.bindings(), Vec::new());
    let changing = || {
        bindings
            .iter()
            .filter(|variable| variable.role == Role::MutableVariable)
    };
    for (dropped, kept) in
        changing().flat_map(|dropped| changing().map(move |kept| (dropped, kept)))
    {
        if dropped.name != kept.name
            && draft.types.of(&dropped.name) == draft.types.of(&kept.name)
            && let Some((mut rewrite, reads)) = without_upkeep(draft, dropped, "")
            && reads
                .iter()
                .all(|read| bindings.is_visible(kept, read.start))
        {
            reads
                .into_iter()
                .for_each(|read| rewrite.put(read, &kept.name));
            edits.extend(rewrite.finish(MERGE));
        }
    }
    edits
}

/// If `read` is `list[key]`, a closure with this body in place of the list and of all that fills it.
pub(in crate::shorten) fn closure_for_list(
    draft: &Draft,
    rule: Rule,
    read: &Range<usize>,
    body: &str,
) -> Option<Edit> {
    let (_, key) = draft.text[read.clone()]
        .strip_suffix(']')?
        .split_once('[')?;
    let list = draft
        .bindings()
        .iter()
        .find(|list| list.uses.iter().any(|used| used.place.start == read.start))?;
    syn::parse_str::<syn::Ident>(key).ok()?;
    let (mut rewrite, reads) =
        without_upkeep(draft, list, &format!("let {}=|{key}|{body};", list.name))?;
    for used in reads
        .iter()
        .filter(|_| reads.iter().any(|used| used.start == read.start))
    {
        let index = draft.outline().exprs.iter().find_map(|expr| match expr {
            Expr::Index(index) if range(&index.expr) == *used => Some(index),
            _ => None,
        })?;
        rewrite.put(
            range(index),
            format!("{}({})", list.name, draft.text_of(&index.index)),
        );
    }
    rewrite.finish(rule)
}

/// Puts `declaration` for the variable's `let`, and drops each statement that changes nothing else.
/// Also gives the uses that are left.
fn without_upkeep<'a>(
    draft: &'a Draft,
    variable: &Binding,
    declaration: &str,
) -> Option<(Rewrite<'a>, Vec<Range<usize>>)> {
    let mut rewrite = Rewrite::new(draft);
    let (place, rest) = lets(&draft.outline().blocks)
        .into_iter()
        .find_map(|statement| {
            let index = statement
                .slots
                .iter()
                .position(|slot| encloses(&range(slot.pattern), &variable.place))?;
            draft.bindings().bound_by(statement.slots[index].pattern)?;
            Some((statement.place.clone(), statement.without(index, &rewrite)))
        })?;
    rewrite.put(place.clone(), rest + declaration);
    let mut reads = Vec::from_iter(variable.places());
    for statement in draft
        .outline()
        .blocks
        .iter()
        .rev()
        .flat_map(|block| &block.stmts)
    {
        let (Stmt::Expr(expr, _), bytes) = (statement, range(statement)) else {
            continue;
        };
        if bytes.start >= place.end
            && reads.iter().any(|read| encloses(&bytes, read))
            && changes_only(draft, expr, variable)
        {
            reads.retain(|read| !encloses(&bytes, read));
            rewrite.put(bytes, "");
        }
    }
    Some((rewrite, reads))
}

/// Whether the statement is made of loops, tests and changes to that variable or to its own.
fn changes_only(draft: &Draft, statement: &Expr, variable: &Binding) -> bool {
    let block = |block: &syn::Block| {
        block.stmts.iter().all(|inner| match inner {
            Stmt::Expr(expr, _) => {
                changes_only(draft, expr, variable)
                    || draft.bindings().iter().any(|own| {
                        encloses(&range(block), &own.place) && changes_only(draft, expr, own)
                    })
            }
            _ => matches!(inner, Stmt::Local(_)),
        })
    };
    let is_it = |target: &Expr| {
        let start = range(target).start + usize::from(draft.text_of(target).starts_with('*'));
        variable.places().any(|place| place.start == start)
    };
    match statement {
        Expr::ForLoop(syn::ExprForLoop { body, .. }) | Expr::While(syn::ExprWhile { body, .. }) => {
            block(body)
        }
        Expr::If(test) => {
            block(&test.then_branch)
                && test
                    .else_branch
                    .iter()
                    .all(|(_, rest)| changes_only(draft, rest, variable))
        }
        Expr::Block(inner) => block(&inner.block),
        Expr::Assign(assign) => is_it(&assign.left),
        Expr::Binary(assign) => {
            Precedence::of(statement) == Precedence::Assign && is_it(&assign.left)
        }
        Expr::MethodCall(call) => {
            is_it(&call.receiver)
                && ["push", "insert", "extend", "clear", "sort"]
                    .iter()
                    .any(|name| call.method == name)
        }
        _ => false,
    }
}
