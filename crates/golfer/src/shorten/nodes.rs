//! Which runs of a draft's tokens are expressions, patterns, types and statements.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use golf_source::operator::Comparison;
use golf_source::syntax::{Tree, range, visit_arguments};
use golf_source::tokens::{self, Token};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Stmt, UnOp};

use super::tidy::is_atom;

/// Ranges of token indices.
#[derive(Default)]
pub(super) struct TokenRuns(BTreeSet<(usize, usize)>);

#[derive(Default)]
pub(super) struct NodeIndex {
    pub(super) expressions: TokenRuns,
    /// The expressions that never need parentheses.
    pub(super) atoms: TokenRuns,
    pub(super) patterns: TokenRuns,
    pub(super) types: TokenRuns,
    statement_starts: HashSet<usize>,
    /// Both before and after any `;`.
    statement_ends: HashSet<usize>,
}

struct NodeFinder<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    nodes: NodeIndex,
}

impl TokenRuns {
    fn insert(&mut self, run: Range<usize>) {
        self.0.insert((run.start, run.end));
    }

    pub(super) fn contains(&self, run: &Range<usize>) -> bool {
        self.0.contains(&(run.start, run.end))
    }

    /// The ends of those that start here.
    pub(super) fn ends(&self, start: usize) -> Vec<usize> {
        Vec::from_iter(
            self.0
                .range((start, start + 1)..(start + 1, 0))
                .map(|&(_, end)| end),
        )
    }
}

impl NodeIndex {
    pub(super) fn of(text: &str, tokens: &[Token], tree: &Tree) -> Self {
        let mut finder = NodeFinder {
            text,
            tokens,
            nodes: Self::default(),
        };
        tree.walk(&mut finder);
        finder.nodes
    }

    pub(super) fn are_statements(&self, run: &Range<usize>) -> bool {
        self.statement_starts.contains(&run.start) && self.statement_ends.contains(&run.end)
    }
}

impl NodeFinder<'_> {
    fn run(&self, node: &impl Spanned) -> Range<usize> {
        tokens::within(self.tokens, &range(node))
    }

    fn text_of(&self, node: &impl Spanned) -> &str {
        &self.text[range(node)]
    }
}

/// For a comparison, a negation, `&&` or `||`: the condition that says the opposite.
pub(super) fn opposite(condition: &str) -> Option<String> {
    opposite_of(condition, &syn::parse_str(condition).ok()?)
}

fn opposite_of(text: &str, condition: &Expr) -> Option<String> {
    let binary = match condition {
        Expr::Binary(binary) => binary,
        Expr::Paren(inner) => return opposite_of(text, &inner.expr),
        Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => {
            return Some(text[range(&not.expr)].into());
        }
        _ => return None,
    };
    let operator = match binary.op {
        BinOp::And(_) => "||",
        BinOp::Or(_) => "&&",
        op => Comparison::of(op)?.negated().symbol(),
    };
    let [left, right] =
        [&binary.left, &binary.right].map(|operand| match (operator, &text[range(operand)]) {
            ("||" | "&&", code) => {
                opposite_of(text, operand).unwrap_or_else(|| format!("!({code})"))
            }
            (_, code) => code.into(),
        });
    Some(format!("({left}){operator}({right})"))
}

impl Visit<'_> for NodeFinder<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let run = self.run(expr);
        if is_atom(expr) {
            self.nodes.atoms.insert(run.clone());
        }
        self.nodes.expressions.insert(run);
        visit::visit_expr(self, expr);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let run = self.run(statement);
        let has_semicolon = self.text_of(statement).ends_with(';');
        let bare = run.start..run.end - usize::from(has_semicolon);
        self.nodes.statement_starts.insert(run.start);
        self.nodes.statement_ends.extend([bare.end, run.end]);
        if let Stmt::Macro(_) = statement {
            self.nodes.atoms.insert(bare.clone());
            self.nodes.expressions.insert(bare);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        self.nodes.patterns.insert(self.run(pattern));
        visit::visit_pat(self, pattern);
    }

    fn visit_type(&mut self, ty: &syn::Type) {
        self.nodes.types.insert(self.run(ty));
        visit::visit_type(self, ty);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit_arguments(self, call);
    }
}
