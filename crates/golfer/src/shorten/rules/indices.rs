//! A loop over the elements in place of a loop over their indices.

use std::ops::Range;

use golf_source::syntax::range;
use syn::{Expr, ExprRange, Pat};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::iterations::{Iteration, iterations};
use crate::shorten::literal;
use crate::shorten::parts::without_borrow;
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Maybe;
use crate::shorten::rule::Rule;

const ELEMENTS: Rule = Rule::new(
    Maybe,
    "elements in place of indices",
    "|v|{for i in 0..v.len(){g(v[i])}}",
    "|v|{for i in v{g(i)}}",
);
const WINDOWS: Rule = Rule::new(
    Maybe,
    "`windows` in place of indices",
    "|v|{for i in 1..v.len(){g(v[i-1],v[i])}}",
    "|v|{for i in v.windows(2){g(i[0],i[1])}}",
);

const ZIP: Rule = Rule::new(
    Maybe,
    "`zip` in place of indices",
    "|u,v|{for i in 0..u.len(){g(u[i],v[i])}}",
    "|u,v|{for(a,b)in u.iter().zip(v){g(a,b)}}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[ELEMENTS, WINDOWS, ZIP],
    edits,
};

/// `list[i]`, `list[i-1]` or `list[i+1]`.
struct Lookup<'a> {
    place: Range<usize>,
    list: &'a str,
    offset: i8,
}

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for Iteration { source, pattern } in iterations(draft) {
        if let Expr::Range(indices) = source {
            edits.extend(without_indices(draft, pattern, indices).unwrap_or_default());
        }
    }
    edits
}

fn without_indices(draft: &Draft, pattern: &Pat, indices: &ExprRange) -> Option<Vec<Edit>> {
    let index = draft.bindings().bound_by(without_borrow(pattern))?;
    let name = index.name.as_str();
    let lookup = |expr: &Expr| {
        let Expr::Index(lookup) = expr else {
            return None;
        };
        let offset = match draft.text_of(&lookup.index).strip_prefix(name)? {
            "" => 0,
            "-1" => -1,
            "+1" => 1,
            _ => return None,
        };
        index.is_used_in(&range(&lookup.index)).then(|| Lookup {
            place: range(expr),
            list: draft.text_of(&lookup.expr),
            offset,
        })
    };
    let lookups = Vec::from_iter(draft.outline().exprs.iter().filter_map(lookup));
    let list = lookups.first()?.list;
    if lookups.len() < index.uses.len() {
        return None;
    }
    if lookups.iter().any(|lookup| lookup.list != list) {
        return zipped(draft, &lookups, pattern, indices);
    }
    let least = lookups.iter().map(|lookup| lookup.offset).min()?;
    let width = lookups.iter().map(|lookup| lookup.offset).max()? - least + 1;
    let start = indices
        .start
        .as_deref()
        .filter(|start| literal::number(start) != Some(0));
    let slice = format!(
        "{list}[{}..{}]",
        start.map_or("", |start| draft.text_of(start)),
        indices.end.as_ref().map_or("", |end| draft.text_of(end))
    );
    let (rule, sources) = match width {
        1 => (
            ELEMENTS,
            vec![
                list.to_owned(),
                format!("&{list}"),
                format!("&mut {list}"),
                format!("&{slice}"),
                format!("{list}.iter()"),
            ],
        ),
        _ => (WINDOWS, vec![format!("{list}.windows({width})")]),
    };
    let edit = |(source, borrow): (&String, &str)| {
        let mut rewrite = Rewrite::new(draft);
        for lookup in &lookups {
            let element = match (width, source.starts_with("&mut ")) {
                (1, true) => format!("(*{name})"),
                (1, false) => name.to_owned(),
                _ => format!("{name}[{}]", lookup.offset - least),
            };
            rewrite.put(lookup.place.clone(), element);
        }
        rewrite.put(range(pattern), format!("{borrow}{name}"));
        rewrite.put(range(indices), source);
        rewrite.finish(rule)
    };
    let heads = sources
        .iter()
        .flat_map(|source| [(source, ""), (source, "&")]);
    Some(heads.filter_map(edit).collect())
}

/// For an index that two lists share.
fn zipped(
    draft: &Draft,
    lookups: &[Lookup],
    pattern: &Pat,
    indices: &ExprRange,
) -> Option<Vec<Edit>> {
    let first = lookups.first()?.list;
    let second = lookups.iter().find(|lookup| lookup.list != first)?.list;
    let mut names = draft.unused_names();
    let (left, right) = (names.next()?, names.next()?);
    let edit = |(borrow_list, borrow): (&str, &str)| {
        let mut rewrite = Rewrite::new(draft);
        for lookup in lookups {
            let fits = lookup.offset == 0 && [first, second].contains(&lookup.list);
            let name = if lookup.list == first { &left } else { &right };
            rewrite.put(lookup.place.clone(), fits.then_some(name)?);
        }
        let source = format!("{first}.iter().zip({borrow_list}{second})");
        rewrite.put(range(pattern), format!("({borrow}{left},{borrow}{right})"));
        rewrite.put(range(indices), &source);
        rewrite.finish(ZIP)
    };
    let borrows = [("", ""), ("", "&"), ("&", ""), ("&", "&")];
    Some(borrows.into_iter().filter_map(edit).collect())
}
