//! Statements that move out of a block, or into one.

use std::ops::Range;

use golf_source::syntax::{encloses, range};
use syn::{Expr, Stmt};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::parts::split_type;
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const HOIST: Rule = Rule::new(
    Likely,
    "move statements out of a block",
    "|x|{g({let y=h(x);y*y})}",
    "|x|{let y=h(x);g(y*y)}",
);
/// It saves nothing, but makes the building of a table and its use into one part, which the search can replace.
const MOVE_TABLE: Rule = Rule::new(
    Likely,
    "move a table to where it is read",
    "|v|{let mut t=T;t[1]=5;v.map(|x|t[x])}",
    "|v|{v.map(|x|{let mut t=T;t[1]=5;t[x]})}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[HOIST, MOVE_TABLE],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let exprs = draft.outline().exprs.iter();
    let hoists = exprs.filter_map(|expr| hoisted(draft, expr));
    hoists.chain(table_moves(draft)).collect()
}

/// The edits of [`MOVE_TABLE`] alone.
pub(super) fn table_moves(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for block in &draft.outline().blocks {
        let runs = (0..block.stmts.len()).map(|first| &block.stmts[first..]);
        edits.extend(runs.filter_map(|run| moved_table(draft, run)));
    }
    edits
}

fn hoisted(draft: &Draft, expr: &Expr) -> Option<Edit> {
    let Expr::Block(inner) = expr else {
        return None;
    };
    let [first, .., Stmt::Expr(value, None)] = &inner.block.stmts[..] else {
        return None;
    };
    let (mut rewrite, moved) = (
        Rewrite::new(draft),
        &draft.text[range(first).start..range(value).start],
    );
    rewrite.put(range(expr), format!("({})", draft.text_of(value)));
    rewrite.declare(&[range(expr)], moved)?;
    rewrite.finish(HOIST)
}

/// For statements that start by declaring a variable and filling it, from nothing else that is local.
fn moved_table(draft: &Draft, statements: &[Stmt]) -> Option<Edit> {
    let Stmt::Local(declaration) = statements.first()? else {
        return None;
    };
    let table = draft.bindings().bound_by(split_type(&declaration.pat).0)?;
    let through = |last: &Stmt| range(declaration).start..range(last).end;
    let is_fixed = |place: &Range<usize>| {
        let mut used = draft
            .bindings()
            .iter()
            .filter(|other| other.is_variable() && other.is_used_in(place));
        used.all(|other| encloses(place, &other.place))
    };
    let filling = statements[1..].iter().take_while(|next| {
        !matches!(next, Stmt::Local(_))
            && table.is_used_in(&range(next))
            && is_fixed(&through(next))
    });
    let place = through(filling.last()?);
    let reads = Vec::from_iter(table.places().filter(|read| read.start >= place.end));
    let is_lookup = |expr: &&Expr| {
        matches!(expr, Expr::Index(_) | Expr::Unary(_) | Expr::MethodCall(_))
            && reads.iter().all(|read| encloses(&range(expr), read))
    };
    let lookups = Vec::from_iter(draft.outline().exprs.iter().filter(is_lookup));
    // The whole of a chain such as `*t.get(&x).unwrap()`.
    let start = range(lookups.first().filter(|_| !reads.is_empty())?).start;
    let lookup = lookups
        .into_iter()
        .rfind(|expr| range(expr).start + 1 >= start)?;
    let mut rewrite = Rewrite::new(draft);
    rewrite.put(place.clone(), "");
    rewrite.put(
        range(lookup),
        format!("({{{}{}}})", &draft.text[place], draft.text_of(lookup)),
    );
    rewrite.finish(MOVE_TABLE)
}
