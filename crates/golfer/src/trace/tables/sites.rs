//! Finds the parts of a solution whose value depends only on the variables that they read.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use golf_source::bindings::Bindings;
use golf_source::syntax::{Tree, arguments, range};
use golf_source::tokens;
use syn::visit::{self, Visit};
use syn::{Expr, Stmt, UnOp};

use super::effects::{self, Effects};
use crate::trace::probe::Enclosure;
use crate::trace::sites::{EXPRESSION_MACROS, has_no_effect, operator};

/// A shorter expression has nothing to gain.
const MIN_BYTES: usize = 4;
const MAX_KEYS: usize = 4;
/// The longest sites are kept, as each one slows the trace.
const MAX_SITES: usize = 120;

#[derive(Clone)]
pub(crate) struct TableSite {
    pub(crate) bytes: Range<usize>,
    /// What it reads from outside, such as `n`, `pair.0` or `list.len()`.
    pub(super) keys: Vec<String>,
    pub(crate) wrapper: Wrapper,
    /// It is the end of a function, and may leave it with `return`.
    pub(super) returns: bool,
    pub(super) risk: Risk,
}

/// What an expression needs round it, to stand in a site's place.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wrapper {
    Parentheses,
    Braces,
    /// The site is the last statements of a block.
    None,
}

/// How likely it is that tracing a site breaks type inference or a borrow.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Risk {
    Low,
    Medium,
    High,
}

/// Where an expression or a block stands.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    Operand,
    /// Where only a block can stand, as after `else`.
    Braced,
    /// The whole of a function or a closure.
    Body,
    /// Its value is dropped, or it is a place that may be assigned to or borrowed.
    Unwrappable,
}

/// A use of a variable.
struct VariableRead<'a> {
    /// The first byte of the variable's declaration.
    declared_at: usize,
    /// What is read of it, or `None` if it is assigned to.
    key: Option<&'a str>,
}

struct TableSiteFinder<'a> {
    text: &'a str,
    is_printable: &'a dyn Fn(&str) -> Option<bool>,
    effects: Effects,
    /// By their first bytes.
    reads: BTreeMap<usize, VariableRead<'a>>,
    sites: Vec<TableSite>,
}

/// In the order of their first bytes, and the outermost first.
pub(super) fn find(
    text: &str,
    tree: &Tree,
    is_printable: &dyn Fn(&str) -> Option<bool>,
) -> Vec<TableSite> {
    let bindings = Bindings::of(text, &tokens::lex(text).unwrap_or_default(), tree);
    let mut reads = BTreeMap::new();
    for variable in bindings.iter().filter(|binding| binding.is_variable()) {
        let (declared_at, key) = (variable.place.start, Some(variable.name.as_str()));
        reads.extend(
            variable
                .places()
                .map(|place| (place.start, VariableRead { declared_at, key })),
        );
    }
    let mut finder = TableSiteFinder {
        text,
        is_printable,
        effects: effects::find(tree),
        reads,
        sites: Vec::new(),
    };
    tree.walk(&mut finder);
    let mut sites = finder.sites;
    // A site is found after those inside it, and these sorts are stable.
    sites.reverse();
    sites.sort_by_key(|site| Reverse(site.bytes.len()));
    sites.truncate(MAX_SITES);
    sites.sort_by_key(|site| site.bytes.start);
    sites
}

impl TableSite {
    /// The call that prints the site's row and returns its value.
    pub(super) fn call(&self, number: usize) -> Enclosure {
        let keys = String::from_iter(self.keys.iter().map(|key| format!("golf_look(&({key})),")));
        let call = format!("golf_row({number},golf_keys({number},&[{keys}]),");
        let (opening, closing) = match self.wrapper {
            _ if self.returns => (format!("{{{call}golf_call(||{{"), "}))}"),
            Wrapper::Parentheses => (format!(" {call}"), ") "),
            Wrapper::Braces | Wrapper::None => (format!("{{{call}{{"), "})}"),
        };
        (self.bytes.clone(), opening, closing.into())
    }
}

/// Whether `expr` is a variable, or a field, a fixed element or the length of one.
fn is_variable_read(expr: &Expr) -> bool {
    match expr {
        Expr::Path(e) => e.path.get_ident().is_some(),
        Expr::Field(e) => is_variable_read(&e.base),
        Expr::Index(e) => matches!(*e.index, Expr::Lit(_)) && is_variable_read(&e.expr),
        Expr::MethodCall(e) => e.method == "len" && is_variable_read(&e.receiver),
        _ => false,
    }
}

/// `None` for an expression that cannot be an integer, a `bool` or a word, or is as short as can be.
fn risk_of(expr: &Expr, position: Position) -> Option<Risk> {
    match expr {
        Expr::Match(_) => Some(Risk::Medium),
        Expr::If(e) if e.else_branch.is_some() => Some(Risk::Medium),
        Expr::Binary(e) if operator(e.op).is_none_or(|(_, assigns)| !assigns) => Some(Risk::Medium),
        Expr::Call(_) | Expr::Cast(_) | Expr::Macro(_) | Expr::MethodCall(_) => Some(Risk::High),
        Expr::Unary(e) if !matches!(e.op, UnOp::Deref(_)) => Some(Risk::High),
        // An element can be moved only out of a table that is written in place, or where it is moved anyway.
        Expr::Index(e)
            if (position == Position::Body
                || matches!(*e.expr, Expr::Array(_) | Expr::Lit(_) | Expr::Block(_)))
                && !matches!(*e.index, Expr::Range(_)) =>
        {
            Some(Risk::High)
        }
        _ => None,
    }
}

/// Whether a condition binds variables, and so is no expression by itself.
fn has_let(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(e) => has_let(&e.left) || has_let(&e.right),
        _ => matches!(expr, Expr::Let(_)),
    }
}

impl TableSiteFinder<'_> {
    /// What these bytes read of the variables declared before them. `None` if they assign to one.
    fn keys(&self, bytes: &Range<usize>) -> Option<Vec<String>> {
        let reads = self.reads.range(bytes.clone()).map(|(_, read)| read);
        let outer = reads.filter(|read| read.declared_at < bytes.start);
        outer.map(|read| read.key.map(String::from)).collect()
    }

    fn add(
        &mut self,
        bytes: Range<usize>,
        keys: Option<Vec<String>>,
        position: Position,
        wrapper: Wrapper,
        risk: Risk,
    ) {
        let (Some(mut keys), Some(returns)) = (keys, self.effects.returns_within(&bytes)) else {
            return;
        };
        keys.sort();
        keys.dedup();
        let can_leave = position == Position::Body || !returns;
        if bytes.len() >= MIN_BYTES
            && keys.len() <= MAX_KEYS
            && can_leave
            && position != Position::Unwrappable
        {
            self.sites.push(TableSite {
                bytes,
                keys,
                wrapper,
                returns,
                risk: if position == Position::Body {
                    Risk::Low
                } else {
                    risk
                },
            });
        }
    }

    fn expression(&mut self, expr: &Expr, position: Position) {
        let bytes = range(expr);
        if is_variable_read(expr) {
            if let Some(read) = self.reads.get_mut(&bytes.start) {
                read.key = Some(&self.text[bytes.clone()]);
            }
            // A length may never vary.
            if let Expr::MethodCall(_) = expr {
                let keys = self.keys(&bytes);
                self.add(bytes, keys, position, Wrapper::Parentheses, Risk::High);
            }
            return;
        }
        self.inside(expr, position);
        let risk = match (self.is_printable)(&self.text[bytes.clone()]) {
            Some(false) => None,
            // An element of a known type can be read from any list.
            Some(true) if matches!(expr, Expr::Index(index) if !matches!(*index.index, Expr::Range(_))) => {
                Some(Risk::High)
            }
            _ => risk_of(expr, position),
        };
        let Some(risk) = risk.filter(|_| !has_let(expr)) else {
            return;
        };
        let wrapper = match position {
            Position::Braced => Wrapper::Braces,
            _ => Wrapper::Parentheses,
        };
        let keys = self.keys(&bytes);
        if let Expr::Match(e) = expr {
            let keys = self.keys_of_match(e);
            self.add(bytes.clone(), keys, position, wrapper, risk);
        }
        self.add(bytes, keys, position, wrapper, risk);
    }

    /// `match n%3{…}` has a small table from `n%3`, however many values `n` has.
    fn keys_of_match(&self, e: &syn::ExprMatch) -> Option<Vec<String>> {
        let parts = match &*e.expr {
            Expr::Tuple(tuple) => Vec::from_iter(&tuple.elems),
            part => vec![part],
        };
        if !parts.iter().all(|part| has_no_effect(part))
            || parts.iter().all(|part| is_variable_read(part))
        {
            return None;
        }
        let mut keys = self.keys(&(range(&e.expr).end..range(e).end))?;
        keys.extend(
            parts
                .into_iter()
                .map(|part| self.text[range(part)].to_owned()),
        );
        Some(keys)
    }

    /// Visits what `expr` is made of.
    fn inside(&mut self, expr: &Expr, position: Position) {
        match expr {
            Expr::Assign(e) => self.assignment(&e.left, &e.right),
            Expr::Binary(e) if operator(e.op).is_some_and(|(_, assigns)| assigns) => {
                self.assignment(&e.left, &e.right)
            }
            Expr::Let(e) => self.expression(&e.expr, Position::Unwrappable),
            Expr::Block(e) if e.label.is_none() => self.block(&e.block, position),
            Expr::Closure(e) => self.expression(&e.body, Position::Body),
            Expr::Const(_) => {}
            Expr::If(e) => {
                self.visit_expr(&e.cond);
                self.visit_block(&e.then_branch);
                if let Some((_, branch)) = &e.else_branch {
                    self.expression(branch, Position::Braced);
                }
            }
            Expr::Match(e) => {
                self.visit_expr(&e.expr);
                for (number, arm) in (1..).zip(&e.arms) {
                    self.visit_pat(&arm.pat);
                    let needs_braces = arm.comma.is_none() && number < e.arms.len();
                    let position = match needs_braces {
                        true => Position::Braced,
                        false => Position::Operand,
                    };
                    self.expression(&arm.body, position);
                }
            }
            Expr::Paren(e) if position == Position::Unwrappable => {
                self.expression(&e.expr, position)
            }
            Expr::Reference(e) => self.expression(&e.expr, Position::Unwrappable),
            Expr::Repeat(e) => self.visit_expr(&e.expr),
            _ => visit::visit_expr(self, expr),
        }
    }

    fn assignment(&mut self, place: &Expr, value: &Expr) {
        self.expression(place, Position::Unwrappable);
        let is_several = matches!(place, Expr::Tuple(_) | Expr::Array(_));
        let reads = self.reads.range_mut(range(place));
        let assigned = reads.take(if is_several { usize::MAX } else { 1 });
        assigned.for_each(|(_, read)| read.key = None);
        self.visit_expr(value);
    }

    /// Each statement starts a site that runs to the end of the block.
    fn block(&mut self, block: &syn::Block, position: Position) {
        let position = match position {
            Position::Body => position,
            _ => Position::Operand,
        };
        let mut starts = Vec::new();
        for (number, statement) in (1..).zip(&block.stmts) {
            starts.push(range(statement).start);
            match statement {
                Stmt::Expr(expr, None) if number == block.stmts.len() => {
                    starts.pop();
                    self.expression(expr, position);
                }
                Stmt::Expr(expr, _) => self.expression(expr, Position::Unwrappable),
                // The statements before an item may use it.
                Stmt::Item(item) => {
                    starts.truncate(1);
                    self.visit_item(item);
                }
                _ => self.visit_stmt(statement),
            }
        }
        if let Some(Stmt::Expr(last, None)) = block.stmts.last() {
            for start in starts.into_iter().rev() {
                let bytes = start..range(last).end;
                let keys = self.keys(&bytes);
                self.add(bytes, keys, position, Wrapper::None, Risk::Medium);
            }
        }
    }

    fn function(&mut self, signature: &syn::Signature, body: &syn::Block) {
        if signature.constness.is_none() {
            self.block(body, Position::Body);
        }
    }
}

impl Visit<'_> for TableSiteFinder<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.expression(expr, Position::Operand);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.block(block, Position::Operand);
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        match pattern {
            syn::Pat::Lit(_) | syn::Pat::Range(_) | syn::Pat::Const(_) => {}
            _ => visit::visit_pat(self, pattern),
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(function) => self.function(&function.sig, &function.block),
            syn::Item::Impl(block) => {
                for item in &block.items {
                    if let syn::ImplItem::Fn(method) = item {
                        self.function(&method.sig, &method.block);
                    }
                }
            }
            _ => {}
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if EXPRESSION_MACROS
            .iter()
            .any(|name| call.path.is_ident(name))
        {
            for argument in &arguments(call).unwrap_or_default() {
                match argument {
                    // A named argument of a format string.
                    Expr::Assign(named) => self.visit_expr(&named.right),
                    _ => self.visit_expr(argument),
                }
            }
        }
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case::escaped_braces(r#"|a,b|format!("{{a}}{b}")"#, "b")]
    #[case::a_hexadecimal_format(r#"|b,x|format!("{b:x}")"#, "b")]
    #[case::capitals("|MAX|MAX*2", "MAX")]
    fn the_keys_are_the_variables_that_are_read(#[case] text: &str, #[case] key: &str) {
        assert_eq!(
            find(text, &Tree::parse(text).unwrap(), &|_| None)[0].keys,
            [key]
        );
    }
}
