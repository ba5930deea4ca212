//! Savings that take the syntax tree to see.

use std::ops::Range;

use golf_source::entry::Form;
use golf_source::operator::{Comparison, Op};
use golf_source::syntax::{range, visit_arguments};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Stmt};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::literal;
use crate::shorten::rule::Chance::{Likely, Maybe, Sure};
use crate::shorten::rule::Rule;

const PARENTHESES: Rule = Rule::new(Maybe, "drop parentheses", "|x|(x+1)%2", "|x|x+1%2");
const BRACES: Rule = Rule::new(Sure, "drop braces", "|x|{x+1}", "|x|x+1");
const RETURN: Rule = Rule::new(Maybe, "drop `return`", "|x|{return x;}", "|x|{x}");
const LAST_LET: Rule = Rule::new(Maybe, "drop a final `let`", "|x|{let y=x+1;y}", "|x|{x+1}");
const ANNOTATION: Rule = Rule::new(Likely, "drop a type", "|x:u8|x", "|x|x");
const INFERRED: Rule = Rule::new(Maybe, "infer a type", "|x|x as u32", "|x|x as _");
const COMPARISON: Rule = Rule::new(Sure, "a shorter comparison", "|x|x==0", "|x|x<1");
const OPERATOR: Rule = Rule::new(Maybe, "a shorter operator", "|x|x<<1", "|x|x*2");
const SWAP: Rule = Rule::new(Maybe, "swap the operands", "|x|x*(x%7)", "|x|x%7*x");
const CLOSURE: Rule = Rule::new(
    Maybe,
    "a closure for the function",
    "fn f(x:u8)->u8{x}",
    "|x|{x}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[
        PARENTHESES,
        BRACES,
        RETURN,
        LAST_LET,
        ANNOTATION,
        INFERRED,
        COMPARISON,
        OPERATOR,
        SWAP,
        CLOSURE,
    ],
    edits,
};

struct SyntaxRules<'a> {
    draft: &'a Draft<'a>,
    edits: Vec<Edit>,
}

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut finder = SyntaxRules {
        draft,
        edits: Vec::new(),
    };
    draft.walk(&mut finder);
    if let (Some(tree), Form::Items(entry)) = (&draft.tree, &draft.form)
        && let Some(function) = tree.entry_function(entry)
    {
        finder.entry_as_closure(function);
    }
    finder.edits
}

impl SyntaxRules<'_> {
    fn replace(&mut self, rule: Rule, range: Range<usize>, with: impl Into<String>) {
        self.edits.push(self.draft.replace(rule, range, with));
    }

    fn text(&self, node: &impl syn::spanned::Spanned) -> &str {
        self.draft.text_of(node)
    }

    fn remove(&mut self, rule: Rule, places: impl IntoIterator<Item = Range<usize>>) {
        let changes = places.into_iter().map(|place| (place, String::new()));
        self.edits.push(self.draft.edit(rule, changes.collect()));
    }

    /// Drops the brackets at the ends of `range`, leaving `close` for the second.
    fn unwrap(&mut self, rule: Rule, Range { start, end }: Range<usize>, close: &str) {
        self.edits.push(self.draft.edit(
            rule,
            vec![
                (start..start + 1, String::new()),
                (end - 1..end, close.into()),
            ],
        ));
    }

    /// Drops the braces, if `expr` is a block around one expression that is `wanted`.
    fn unwrap_block(&mut self, expr: &Expr, close: &str, wanted: fn(&Expr) -> bool) {
        if let Expr::Block(block) = expr
            && let [Stmt::Expr(only, None)] = &block.block.stmts[..]
            && block.label.is_none()
            && wanted(only)
        {
            self.unwrap(BRACES, range(&block.block), close);
        }
    }

    /// Whether the block is all of an `else`, an arm or a closure, which have their own ways to lose it.
    fn is_body(&self, block: &Expr) -> bool {
        let before = &self.draft.text[..range(block).start];
        ["else", "=>", "|"]
            .iter()
            .any(|start| before.ends_with(start))
    }

    fn parenthesize_block(&mut self, expr: &Expr) {
        if let Expr::Block(block) = expr
            && let [Stmt::Expr(only, None)] = &block.block.stmts[..]
        {
            let only = self.text(only).to_owned();
            self.edits
                .extend(self.draft.in_place_of(BRACES, expr, [only]));
        }
    }

    fn annotation(&mut self, pattern: &syn::Pat) {
        if let syn::Pat::Type(typed) = pattern {
            self.replace(
                ANNOTATION,
                range(&typed.colon_token).start..range(&typed.ty).end,
                "",
            );
            self.infer_arguments(&typed.ty);
        }
    }

    /// `Vec<_>` for `Vec<String>`.
    fn infer_arguments(&mut self, ty: &syn::Type) {
        if let syn::Type::Path(path) = ty
            && let Some(syn::PathArguments::AngleBracketed(list)) =
                path.path.segments.last().map(|last| &last.arguments)
        {
            list.args
                .iter()
                .for_each(|argument| self.replace(INFERRED, range(argument), "_"));
        }
    }

    fn binary(&mut self, binary: &syn::ExprBinary) {
        let (op, tail) = (
            range(&binary.op),
            range(&binary.op).start..range(&binary.right).end,
        );
        let compares = |expr: &Expr| {
            matches!(expr, Expr::Let(_))
                || matches!(expr, Expr::Binary(inner) if Comparison::of(inner.op).is_some())
        };
        match (binary.op, literal::number(&binary.right)) {
            (BinOp::Eq(_), Some(0)) => self.replace(COMPARISON, tail, "<1"),
            (BinOp::Ne(_), Some(0)) => self.replace(COMPARISON, tail, ">0"),
            (BinOp::Ge(_), Some(n @ 1..)) => self.replace(COMPARISON, tail, format!(">{}", n - 1)),
            (BinOp::Le(_), Some(n)) => self.replace(COMPARISON, tail, format!("<{}", n + 1)),
            (BinOp::Eq(_), Some(n)) => [format!(">{}", n - 1), format!("<{}", n + 1)]
                .into_iter()
                .for_each(|with| self.replace(OPERATOR, tail.clone(), with)),
            (BinOp::Ne(_), _) => ["<", ">"]
                .into_iter()
                .for_each(|with| self.replace(OPERATOR, op.clone(), with)),
            (BinOp::And(_) | BinOp::Or(_), _)
                if !compares(&binary.left) && !compares(&binary.right) =>
            {
                self.replace(
                    OPERATOR,
                    op.start..op.end,
                    &self.draft.text[op.start..op.end - 1],
                );
            }
            (BinOp::Shl(_), Some(n @ 1..7)) => self.replace(OPERATOR, tail, format!("*{}", 1 << n)),
            (BinOp::Shr(_), Some(n @ 1..7)) => self.replace(OPERATOR, tail, format!("/{}", 1 << n)),
            _ => {}
        }
        if let Some(op) = mirrored(binary.op) {
            // An operand may need its parentheses only on one side.
            let bare = |expr: &Expr| match expr {
                Expr::Paren(inner) => self.text(&inner.expr).to_owned(),
                _ => self.text(expr).to_owned(),
            };
            let (left, right) = (
                self.text(&binary.left),
                [self.text(&binary.right).to_owned(), bare(&binary.right)],
            );
            let swapped = right.map(|right| format!("{right} {op} {left}"));
            swapped
                .into_iter()
                .for_each(|with| self.replace(SWAP, range(binary), with));
        }
    }

    /// Turns the entry into a closure, which needs no types. Any other items move into its body.
    fn entry_as_closure(&mut self, entry: &syn::ItemFn) {
        let parameter = |input: &syn::FnArg| match input {
            syn::FnArg::Typed(typed) => self.text(&typed.pat).to_owned(),
            syn::FnArg::Receiver(_) => String::new(),
        };
        let parameters: Vec<_> = entry.sig.inputs.iter().map(parameter).collect();
        let (text, own, body) = (self.draft.text, range(entry), range(&entry.block));
        let closure = format!(
            "|{}|{{{} {} {}",
            parameters.join(","),
            &text[..own.start],
            &text[own.end..],
            &text[body.start + 1..body.end]
        );
        let edit = self.draft.replace(CLOSURE, 0..text.len(), closure);
        self.edits.push(edit);
    }
}

impl Visit<'_> for SyntaxRules<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Paren(_) => self.unwrap(PARENTHESES, range(expr), ""),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Block(_) if !self.is_body(expr) => self.parenthesize_block(expr),
            Expr::Cast(cast) => self.replace(INFERRED, range(&cast.ty), "_"),
            Expr::Closure(closure) => {
                closure
                    .inputs
                    .iter()
                    .for_each(|input| self.annotation(input));
                match &closure.output {
                    syn::ReturnType::Default => self.unwrap_block(&closure.body, "", |_| true),
                    output => self.replace(ANNOTATION, range(output), ""),
                }
            }
            Expr::If(syn::ExprIf {
                else_branch: Some((_, branch)),
                ..
            }) => self.unwrap_block(branch, "", |only| matches!(only, Expr::If(_))),
            Expr::Match(choice) => {
                for arm in &choice.arms {
                    self.unwrap_block(
                        &arm.body,
                        if arm.comma.is_some() { "" } else { "," },
                        |_| true,
                    );
                    if let Expr::Return(leave) = &*arm.body {
                        self.replace(RETURN, range(&leave.return_token), "");
                    }
                }
            }
            Expr::MethodCall(syn::ExprMethodCall {
                turbofish: Some(types),
                ..
            }) => {
                self.replace(INFERRED, range(types), "");
                for argument in &types.args {
                    if let syn::GenericArgument::Type(ty) = argument {
                        self.infer_arguments(ty);
                    }
                }
            }
            Expr::Range(syn::ExprRange {
                limits: limits @ syn::RangeLimits::Closed(_),
                end: Some(end),
                ..
            }) => {
                literal::number(end).into_iter().for_each(|n| {
                    self.replace(
                        COMPARISON,
                        range(limits).start..range(end).end,
                        format!("..{}", n + 1),
                    )
                });
            }
            Expr::Assign(assign) => {
                if let Expr::Binary(sum) = &*assign.right
                    && self.text(&sum.left) == self.text(&assign.left)
                {
                    let with = format!("{}=", self.text(&sum.op));
                    self.replace(
                        OPERATOR,
                        range(&assign.eq_token).start..range(&sum.op).end,
                        with,
                    );
                }
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        if let Some(Stmt::Expr(Expr::Return(leave), semicolon)) = block.stmts.last() {
            let ranges = [range(&leave.return_token)]
                .into_iter()
                .chain(semicolon.iter().map(range));
            self.remove(RETURN, ranges);
        }
        for statement in &block.stmts {
            match statement {
                Stmt::Expr(Expr::Block(inner), _) => self.unwrap(BRACES, range(inner), ""),
                Stmt::Local(local) => self.annotation(&local.pat),
                _ => {}
            }
        }
        // `let x=…;x` is just `…`.
        if let [.., Stmt::Local(local), Stmt::Expr(last, None)] = &block.stmts[..]
            && let Some(init) = local
                .init
                .as_ref()
                .filter(|_| self.text(&local.pat) == self.text(last))
        {
            let value = range(&init.expr);
            let around = [range(local).start..value.start, value.end..range(last).end];
            self.remove(LAST_LET, around);
        }
        visit::visit_block(self, block);
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        if let syn::Pat::Paren(_) = pattern {
            self.unwrap(PARENTHESES, range(pattern), "");
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit_arguments(self, call);
    }
}

/// The operator that says the same with its operands swapped.
fn mirrored(op: BinOp) -> Option<&'static str> {
    match Op::of(op) {
        Some(op) => op.commutes().then(|| op.symbol()),
        None => Some(Comparison::of(op)?.mirrored().symbol()),
    }
}
