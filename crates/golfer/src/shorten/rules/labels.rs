//! Loops without their labels.

use golf_source::syntax::{encloses, range};
use syn::Expr;

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Guess;
use crate::shorten::rule::Rule;

const LABEL: Rule = Rule::new(
    Guess,
    "drop a label",
    "|v|{'a:for x in v{for y in x{if g(y){break 'a}}}}",
    "|v|{for x in v{for y in x{if g(y){return}}}}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[LABEL],
    edits,
};

/// What may do in place of each jump to the label.
const JUMPS: [&str; 4] = ["", "break", "continue", "return"];

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for expr in &draft.outline().exprs {
        let label = match expr {
            Expr::ForLoop(each) => &each.label,
            Expr::While(repeated) => &repeated.label,
            Expr::Loop(repeated) => &repeated.label,
            _ => continue,
        };
        let Some(label) = label else { continue };
        for jump in JUMPS {
            edits.extend(without_label(draft, expr, label, jump));
        }
    }
    edits
}

fn without_label(draft: &Draft, whole: &Expr, label: &syn::Label, jump: &str) -> Option<Edit> {
    let mut rewrite = Rewrite::new(draft);
    for expr in &draft.outline().exprs {
        if let Expr::Break(syn::ExprBreak { label: target, .. })
        | Expr::Continue(syn::ExprContinue { label: target, .. }) = expr
            && target
                .as_ref()
                .is_some_and(|to| to.ident == label.name.ident)
            && encloses(&range(whole), &range(expr))
        {
            rewrite.put(range(expr), jump);
        }
    }
    rewrite.put(range(label), "");
    rewrite.finish(LABEL)
}
