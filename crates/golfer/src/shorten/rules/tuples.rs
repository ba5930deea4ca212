//! A tuple by its fields or by a pattern, whichever is shorter.

use golf_source::bindings::{Binding, Role};
use golf_source::syntax::range;
use syn::{Expr, Pat, Stmt};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::parts::{tuple_field, without_borrow};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::{Likely, Maybe, Sure};
use crate::shorten::rule::Rule;

const FIELDS: Rule = Rule::new(
    Maybe,
    "fields for a pattern",
    "|v|v.map(|(_,b)|b)",
    "|v|v.map(|a|a.1)",
)
.finishing();
const PATTERN: Rule = Rule::new(
    Maybe,
    "a pattern for fields",
    "|p|p.0*p.0+p.1*p.1",
    "|(a,b)|a*a+b*b",
);

const TAKE: Rule = Rule::new(Sure, "take a field of a literal", "|x|(x,5).1", "|x|5");

const INDICES: Rule = Rule::new(
    Likely,
    "indices for a slice pattern",
    "|v|{let&[a,b]=v else{todo!()};a*b}",
    "|v|{v[0]*v[1]}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[FIELDS, PATTERN, TAKE, INDICES],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let edit = |pattern| by_fields(draft, pattern).or_else(|| by_pattern(draft, pattern));
    let outline = draft.outline();
    let taken = outline.exprs.iter().flat_map(|expr| {
        draft.in_place_of(
            TAKE,
            expr,
            known_field(expr).map(|field| draft.text_of(field).into()),
        )
    });
    let statements = outline.blocks.iter().flat_map(|block| &block.stmts);
    let indexed = statements.filter_map(|statement| by_indices(draft, statement));
    outline
        .patterns
        .iter()
        .filter_map(edit)
        .chain(taken)
        .chain(indexed)
        .collect()
}

fn by_indices(draft: &Draft, statement: &Stmt) -> Option<Edit> {
    let Stmt::Local(local) = statement else {
        return None;
    };
    let Pat::Slice(slice) = without_borrow(&local.pat) else {
        return None;
    };
    let list = draft
        .text_of(&local.init.as_ref()?.expr)
        .trim_start_matches('*')
        .trim_end_matches("[..]");
    let mut rewrite = Rewrite::new(draft);
    rewrite.substitute(&parts(draft, &slice.elems, |index| {
        format!("{list}[{index}]")
    })?);
    rewrite.put(range(statement), "");
    rewrite.finish(INDICES)
}

/// The variable of each element that is not `_`, with the code that reads that element.
fn parts<'b>(
    draft: &'b Draft,
    elements: impl IntoIterator<Item = &'b Pat>,
    code: impl Fn(usize) -> String,
) -> Option<Vec<(&'b Binding, String)>> {
    let named = elements
        .into_iter()
        .enumerate()
        .filter(|(_, element)| !matches!(element, Pat::Wild(_)));
    named
        .map(|(index, element)| Some((draft.bindings().bound_by(element)?, code(index))))
        .collect()
}

fn known_field(expr: &Expr) -> Option<&Expr> {
    match tuple_field(expr)? {
        (Expr::Tuple(tuple), index) => tuple.elems.get(index),
        _ => None,
    }
}

fn by_fields(draft: &Draft, pattern: &Pat) -> Option<Edit> {
    let Pat::Tuple(tuple) = without_borrow(pattern) else {
        return None;
    };
    let name = draft.unused_names().next()?;
    let values = parts(draft, &tuple.elems, |index| format!("{name}.{index}"))?;
    let is_mutable = values
        .iter()
        .any(|(binding, _)| binding.role == Role::MutableVariable);
    let mut rewrite = Rewrite::new(draft);
    rewrite.substitute(&values);
    rewrite.put(
        range(pattern),
        if is_mutable {
            format!("mut {name}")
        } else {
            name.clone()
        },
    );
    rewrite.finish(FIELDS)
}

/// For a variable that is used only through its fields. The last of them may be one that is unused.
fn by_pattern(draft: &Draft, pattern: &Pat) -> Option<Edit> {
    let variable = draft.bindings().bound_by(pattern)?;
    let access = |expr: &Expr| {
        let (base, index) = tuple_field(expr)?;
        let is_use = variable.places().any(|place| place == range(base));
        is_use.then(|| (range(expr), index))
    };
    let accesses = Vec::from_iter(draft.outline().exprs.iter().filter_map(access));
    let length = accesses.iter().map(|(_, field)| field + 1).max()?.max(2);
    let names = Vec::from_iter(draft.unused_names().take(length));
    if accesses.len() < variable.uses.len() || names.len() < length {
        return None;
    }
    let mut rewrite = Rewrite::new(draft);
    for (place, field) in accesses {
        rewrite.put(place, &names[field]);
    }
    let prefix = if variable.role == Role::MutableVariable {
        "mut "
    } else {
        ""
    };
    let tuple = format!(
        "({})",
        Vec::from_iter(names.iter().map(|name| format!("{prefix}{name}"))).join(",")
    );
    rewrite.put(range(pattern), &tuple);
    rewrite.finish(PATTERN)
}
