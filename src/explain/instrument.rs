//! Wraps each sub-expression of interest in a call that reports its value and hands it on.

use std::ops::Range;

use syn::visit::{self, Visit};
use syn::{BinOp, Expr, UnOp};

use super::reporter;
use crate::source::syntax::{Tree, range, visit_arguments};
use crate::source::tokens;

const FORMATTING: &[&str] = &[
    "eprint", "eprintln", "format", "print", "println", "vec", "write", "writeln",
];

/// How much to wrap. More may keep a type from being inferred, or upset a borrow.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Reach {
    Operators,
    /// Also lookups, calls and compound assignments.
    AllButCasts,
    All,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    /// Its value is worth seeing in binary.
    Bitwise,
    Arithmetic,
    /// A lookup or a call, whose value may well be no number.
    Other,
}

enum Wrapping {
    Value,
    /// It is borrowed, since an element cannot be moved out.
    Element,
    /// The place at these bytes is read again afterwards.
    Assignment(Range<usize>),
}

pub(super) struct Site {
    pub(super) bytes: Range<usize>,
    pub(super) work: Work,
    wrapping: Wrapping,
}

pub(super) struct Instrumented {
    pub(super) code: String,
    pub(super) sites: Vec<Site>,
    /// Some code was left alone, such as what runs while compiling.
    pub(super) has_gaps: bool,
}

struct Finder<'a> {
    text: &'a str,
    reach: Reach,
    sites: Vec<Site>,
    has_gaps: bool,
}

pub(super) fn instrument(text: &str, reach: Reach, panics: bool) -> Option<Instrumented> {
    let tree = Tree::parse(text)?;
    let mut finder = Finder {
        text,
        reach,
        sites: Vec::new(),
        has_gaps: false,
    };
    tree.walk(&mut finder);

    // Sites are in order of their start, the outermost first, and so must close in reverse.
    let (mut openings, mut closings) = (Vec::new(), Vec::new());
    for (number, site) in finder.sites.iter().enumerate() {
        let (opening, closing) = match &site.wrapping {
            Wrapping::Value => (format!(" golf_trace({number},"), ") ".into()),
            Wrapping::Element => (format!(" (*golf_look({number},&"), ")) ".into()),
            Wrapping::Assignment(place) => (
                " ({".into(),
                format!(";golf_look({number},&{});}}) ", &text[place.clone()]),
            ),
        };
        openings.push((site.bytes.start, opening));
        closings.push((site.bytes.end, closing));
    }
    let mut insertions = Vec::from_iter(closings.into_iter().rev().chain(openings));
    insertions.sort_by_key(|&(at, _)| at);
    let (mut code, mut copied) = (String::new(), 0);
    for (at, insertion) in insertions {
        code.extend([&text[copied..at], &insertion]);
        copied = at;
    }
    code += &text[copied..];

    let reporter = reporter::code(finder.sites.len(), panics);
    Some(Instrumented {
        code: match tree {
            Tree::Items(_) => format!("{code}\n{reporter}"),
            Tree::Expression(_) => format!("{{{reporter}\n({code}\n)}}"),
        },
        sites: finder.sites,
        has_gaps: finder.has_gaps,
    })
}

/// An operator's kind of work, and whether it assigns.
fn operator(op: BinOp) -> Option<(Work, bool)> {
    use BinOp::*;
    Some(match op {
        BitAnd(_) | BitOr(_) | BitXor(_) | Shl(_) | Shr(_) => (Work::Bitwise, false),
        Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_) => (Work::Arithmetic, false),
        Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_) => (Work::Arithmetic, false),
        BitAndAssign(_) | BitOrAssign(_) | BitXorAssign(_) | ShlAssign(_) | ShrAssign(_) => {
            (Work::Bitwise, true)
        }
        AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_) => {
            (Work::Arithmetic, true)
        }
        _ => return None,
    })
}

/// Whether evaluating it has no effect.
fn is_plain(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(_) | Expr::Path(_) => true,
        Expr::Binary(e) => {
            operator(e.op).is_some_and(|(_, assigns)| !assigns)
                && is_plain(&e.left)
                && is_plain(&e.right)
        }
        Expr::Cast(e) => is_plain(&e.expr),
        Expr::Field(e) => is_plain(&e.base),
        Expr::Index(e) => is_plain(&e.expr) && is_plain(&e.index),
        Expr::Paren(e) => is_plain(&e.expr),
        Expr::Unary(e) => is_plain(&e.expr),
        _ => false,
    }
}

impl Finder<'_> {
    fn add(&mut self, expr: &Expr, needs: Reach, work: Work, wrapping: Wrapping) {
        match self.reach >= needs {
            true => self.sites.push(Site {
                bytes: range(expr),
                work,
                wrapping,
            }),
            false => self.has_gaps = true,
        }
    }

    /// Whether it is sure to be the same place after it was assigned to, as `a[a[0]]` is not.
    fn stays_put(&self, place: &Expr) -> bool {
        let tokens = tokens::lex(&self.text[range(place)]).unwrap_or_default();
        let mut names = tokens
            .iter()
            .filter(|token| token.kind == tokens::Kind::Word);
        let root = names.next();
        is_plain(place) && root.is_some_and(|root| names.all(|name| name.text != root.text))
    }

    /// Visits what may be assigned to or borrowed, which must itself stay unwrapped.
    fn visit_place(&mut self, place: &Expr) {
        match place {
            Expr::Field(e) => self.visit_place(&e.base),
            Expr::Index(e) => {
                self.visit_place(&e.expr);
                self.visit_expr(&e.index);
            }
            Expr::Paren(e) => self.visit_place(&e.expr),
            Expr::Tuple(e) => e.elems.iter().for_each(|e| self.visit_place(e)),
            Expr::Unary(e) if matches!(e.op, UnOp::Deref(_)) => self.visit_place(&e.expr),
            _ => self.visit_expr(place),
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Binary(e) => {
                match operator(e.op) {
                    Some((work, true)) => {
                        match self.stays_put(&e.left) {
                            true => self.add(
                                expr,
                                Reach::AllButCasts,
                                work,
                                Wrapping::Assignment(range(&e.left)),
                            ),
                            false => self.has_gaps = true,
                        }
                        self.visit_place(&e.left);
                    }
                    Some((work, false)) => {
                        self.add(expr, Reach::Operators, work, Wrapping::Value);
                        self.visit_expr(&e.left);
                    }
                    None => self.visit_expr(&e.left),
                }
                self.visit_expr(&e.right);
            }
            Expr::Unary(e) => {
                let work = match e.op {
                    UnOp::Not(_) => Some(Work::Bitwise),
                    UnOp::Neg(_) if !matches!(*e.expr, Expr::Lit(_)) => Some(Work::Arithmetic),
                    _ => None,
                };
                if let Some(work) = work {
                    self.add(expr, Reach::Operators, work, Wrapping::Value);
                }
                self.visit_expr(&e.expr);
            }
            Expr::Cast(e) => {
                self.add(expr, Reach::All, Work::Other, Wrapping::Value);
                self.visit_expr(&e.expr);
            }
            Expr::Index(e) => {
                if !matches!(*e.index, Expr::Range(_)) {
                    self.add(expr, Reach::AllButCasts, Work::Other, Wrapping::Element);
                }
                self.visit_place(expr);
            }
            Expr::Call(e) => {
                self.add(expr, Reach::AllButCasts, Work::Other, Wrapping::Value);
                self.visit_place(&e.func);
                e.args.iter().for_each(|argument| self.visit_expr(argument));
            }
            Expr::MethodCall(e) => {
                self.add(expr, Reach::AllButCasts, Work::Other, Wrapping::Value);
                self.visit_place(&e.receiver);
                e.args.iter().for_each(|argument| self.visit_expr(argument));
            }
            Expr::Assign(e) => {
                self.visit_place(&e.left);
                self.visit_expr(&e.right);
            }
            Expr::Field(_) => self.visit_place(expr),
            Expr::Reference(e) => self.visit_place(&e.expr),
            Expr::Repeat(e) => self.visit_expr(&e.expr),
            Expr::Const(_) => self.has_gaps = true,
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(function) if function.sig.constness.is_none() => {
                self.visit_block(&function.block)
            }
            syn::Item::Impl(block) => block.items.iter().for_each(|item| match item {
                syn::ImplItem::Fn(method) if method.sig.constness.is_none() => {
                    self.visit_block(&method.block)
                }
                _ => self.has_gaps = true,
            }),
            syn::Item::Use(_) | syn::Item::Struct(_) | syn::Item::Enum(_) | syn::Item::Type(_) => {}
            _ => self.has_gaps = true,
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.segments.last().map(|last| last.ident.to_string());
        let followed =
            name.is_some_and(|name| FORMATTING.contains(&&*name)) && visit_arguments(self, call);
        self.has_gaps |= !followed && !call.tokens.is_empty();
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
}
