//! Parentheses and semicolons that are certainly needless.

use std::ops::Range;

use golf_source::operator::Precedence;
use golf_source::syntax::{Tree, arguments, range, visit_arguments, without_parentheses};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Stmt};

use super::choice;

#[derive(Default)]
struct Needless {
    /// The first and the last byte of each are to go.
    needless: Vec<Range<usize>>,
    /// Where a closing parenthesis keeps a type apart from a `<`.
    needed_ends: Vec<usize>,
}

/// Replaces them with spaces. `tree` is that of `text`.
pub(super) fn without_needless(mut text: String, tree: &Tree) -> String {
    let mut finder = Needless::default();
    tree.walk(&mut finder);
    for Range { start, end } in finder.needless {
        text.replace_range(start..start + 1, " ");
        text.replace_range(end - 1..end, " ");
    }
    text
}

pub(super) fn is_atom(expr: &Expr) -> bool {
    Precedence::of(expr) == Precedence::Atom
}

/// A `<` after it would open a list of generic arguments.
fn may_end_in_a_type(expr: &Expr) -> bool {
    match without_parentheses(expr) {
        Expr::Binary(binary) => may_end_in_a_type(&binary.right),
        other => matches!(other, Expr::Cast(_)),
    }
}

/// At the start of a statement, a block would end it.
fn starts_with_a_block(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(syn::ExprBinary { left: first, .. })
        | Expr::Cast(syn::ExprCast { expr: first, .. })
        | Expr::Call(syn::ExprCall { func: first, .. })
        | Expr::Index(syn::ExprIndex { expr: first, .. }) => {
            is_a_block(first) || starts_with_a_block(first)
        }
        _ => false,
    }
}

fn is_a_block(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Block(_) | Expr::If(_) | Expr::Match(_) | Expr::Loop(_)
    )
}

impl Needless {
    /// Notes the parentheses round `expr`, if what they hold can do without.
    fn check(&mut self, expr: &Expr, stands_alone: impl Fn(&Expr) -> bool) {
        if matches!(expr, Expr::Paren(_))
            && stands_alone(without_parentheses(expr))
            && !self.needed_ends.contains(&range(expr).end)
        {
            self.needless.push(range(expr));
        }
    }

    fn operand(&mut self, expr: &Expr, least: Precedence) {
        self.check(expr, |inner| {
            Precedence::of(inner) >= least && !starts_with_a_block(inner)
        });
    }

    /// For places where any expression may stand.
    fn free<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs
            .into_iter()
            .for_each(|expr| self.check(expr, |_| true));
    }

    fn binary(&mut self, binary: &syn::ExprBinary) {
        let level = Precedence::of_operator(binary.op);
        if matches!(binary.op, BinOp::Lt(_) | BinOp::Shl(_)) && may_end_in_a_type(&binary.left) {
            self.needed_ends.push(range(&binary.left).end);
        }
        self.check(&binary.left, |inner| {
            let holds = Precedence::of(inner) > level
                || Precedence::of(inner) == level && level != Precedence::Compare;
            holds && !starts_with_a_block(inner)
        });
        self.check(&binary.right, |inner| {
            Precedence::of(inner) > level || level == Precedence::Assign || is_a_block(inner)
        });
    }
}

impl Visit<'_> for Needless {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Binary(binary) => self.binary(binary),
            Expr::Cast(cast) => self.operand(&cast.expr, Precedence::Cast),
            Expr::Unary(syn::ExprUnary { expr, .. })
            | Expr::Reference(syn::ExprReference { expr, .. }) => {
                self.operand(expr, Precedence::Prefix)
            }
            Expr::Field(syn::ExprField { base: expr, .. })
            | Expr::Try(syn::ExprTry { expr, .. }) => self.operand(expr, Precedence::Atom),
            Expr::Index(index) => {
                self.operand(&index.expr, Precedence::Atom);
                self.free([&*index.index]);
            }
            Expr::MethodCall(call) => {
                self.operand(&call.receiver, Precedence::Atom);
                self.free(&call.args);
            }
            Expr::Range(ends) => ends
                .start
                .iter()
                .chain(&ends.end)
                .for_each(|end| self.operand(end, Precedence::Or)),
            Expr::If(syn::ExprIf { cond: head, .. })
            | Expr::While(syn::ExprWhile { cond: head, .. })
            | Expr::ForLoop(syn::ExprForLoop { expr: head, .. })
            | Expr::Match(syn::ExprMatch { expr: head, .. }) => {
                self.operand(head, Precedence::Range)
            }
            Expr::Call(call) => {
                self.check(&call.func, |inner| matches!(inner, Expr::Path(_)));
                self.free(&call.args);
            }
            Expr::Array(syn::ExprArray { elems: list, .. })
            | Expr::Tuple(syn::ExprTuple { elems: list, .. }) => self.free(list),
            Expr::Assign(assign) => self.free([&*assign.left, &*assign.right]),
            Expr::Struct(value) => self.free(value.fields.iter().map(|field| &field.expr)),
            Expr::Let(test) => self.operand(&test.expr, Precedence::Compare),
            Expr::Closure(syn::ExprClosure { body: expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. }) => self.free([&**expr]),
            Expr::Repeat(repeat) => self.free([&*repeat.expr, &*repeat.len]),
            Expr::Return(leave) => self.free(leave.expr.as_deref()),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.check(&arm.body, |inner| !starts_with_a_block(inner));
        visit::visit_arm(self, arm);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        for (number, statement) in (1..).zip(&block.stmts) {
            let is_last = number == block.stmts.len();
            let semicolon = match statement {
                Stmt::Expr(Expr::Verbatim(nothing), semicolon) if nothing.is_empty() => semicolon,
                Stmt::Expr(Expr::ForLoop(_) | Expr::While(_), semicolon) => semicolon,
                Stmt::Expr(Expr::If(test), semicolon) if choice::links(test).1.is_none() => {
                    semicolon
                }
                Stmt::Expr(expr, semicolon)
                    if is_last && Precedence::of(expr) == Precedence::Assign =>
                {
                    semicolon
                }
                Stmt::Macro(call)
                    if is_last
                        && ["print", "println"]
                            .iter()
                            .any(|name| call.mac.path.is_ident(name)) =>
                {
                    &call.semi_token
                }
                _ => continue,
            };
            self.needless.extend(semicolon.iter().map(range));
        }
        visit::visit_block(self, block);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Local(syn::Local {
                init: Some(init), ..
            }) if init.diverge.is_none() => self.free([&*init.expr]),
            Stmt::Expr(expr, _) => self.check(expr, |inner| !starts_with_a_block(inner)),
            _ => {}
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        // A macro of the solution's own may match on the parentheses.
        let name = call.path.get_ident().map(ToString::to_string);
        if let Some("print" | "println" | "format" | "write" | "writeln" | "vec") = name.as_deref()
        {
            self.free(&arguments(call).unwrap_or_default());
            visit_arguments(self, call);
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("|x|((x*2))+(x)", "|x|x*2+x")]
    #[case("|x|(x-1)-(x-1)", "|x|x-1-(x-1)")]
    #[case("|x|(-x).abs()*(x+1)", "|x|(-x).abs()*(x+1)")]
    #[case("|x|(x<1)==(x>2)", "|x|(x<1)==(x>2)")]
    #[case("|x|1+(x as u8)<(x)", "|x|1+(xasu8)<x")]
    #[case("|x|{({x}+1)}", "|x|{({x}+1)}")]
    #[case("|x|print!(\"é{}\",(x+1))", "|x|print!(\"é{}\",x+1)")]
    #[case("|x|own!((x))", "|x|own!((x))")]
    #[case("|x|{for _ in x{;g();};x+=1;}", "|x|{for_inx{g();}x+=1}")]
    fn only_what_is_needless_goes(#[case] before: &str, #[case] after: &str) {
        assert_eq!(
            super::without_needless(before.into(), &super::Tree::parse(before).unwrap())
                .replace(' ', ""),
            after
        );
    }
}
