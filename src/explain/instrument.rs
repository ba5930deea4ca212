//! Wraps each arithmetic sub-expression in a call that reports its value and hands it on.

use std::ops::Range;

use syn::visit::{self, Visit};
use syn::{BinOp, Expr};

use crate::source::syntax::{Tree, range, visit_arguments};

/// How many of an expression's values are reported; one more says that there were others.
pub(super) const SHOWN: usize = 4;
/// Begins a report, which goes on `number bits value`.
pub(super) const MARK: char = '\x1e';

/// The type has no bounds, so the call cannot change what is inferred. It tells an integer by
/// the name of its type, and reads it through a pointer.
const REPORTER: &str = r#"
fn golf_trace<T>(number: usize, value: T) -> T {
    use std::{any::type_name, mem::size_of, sync::Mutex};
    static COUNTS: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    let mut counts = COUNTS.lock().unwrap();
    let length = counts.len().max(number + 1);
    counts.resize(length, 0);
    counts[number] += 1;
    macro_rules! report { ($($ty:ty)*) => { $(
        if counts[number] <= SHOWN + 1 && type_name::<T>() == type_name::<$ty>() {
            eprintln!("\n\x1e{} {} {:?}", number, 8 * size_of::<T>(), unsafe { *(&value as *const T as *const $ty) })
        }
    )* } }
    report!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 bool char &str);
    value
}"#;
const FORMATTING: &[&str] = &["format", "print", "println", "vec", "write", "writeln"];

pub(super) struct Site {
    pub(super) bytes: Range<usize>,
    /// Its value is about bits, so it is worth seeing in binary.
    pub(super) bitwise: bool,
}

pub(super) struct Instrumented {
    pub(super) code: String,
    pub(super) sites: Vec<Site>,
    /// Code that runs while compiling, or inside a macro or module, was left alone.
    pub(super) has_gaps: bool,
}

#[derive(Default)]
struct Finder {
    sites: Vec<Site>,
    has_gaps: bool,
    with_casts: bool,
}

/// A cast's type may hang on its context, so there is a second chance without them.
pub(super) fn instrument(text: &str, with_casts: bool) -> Option<Instrumented> {
    let (tree, mut finder) = (
        Tree::parse(text)?,
        Finder {
            with_casts,
            ..Finder::default()
        },
    );
    tree.walk(&mut finder);
    // Sites are in order of their start, the outermost first.
    let mut insertions = Vec::new();
    for (number, site) in finder.sites.iter().enumerate() {
        insertions.push((site.bytes.start, true, format!(" golf_trace({number},")));
        insertions.push((site.bytes.end, false, ") ".into()));
    }
    insertions.sort_by_key(|&(at, opens, _)| (at, opens));
    let (mut code, mut copied) = (String::new(), 0);
    for (at, _, insertion) in insertions {
        code.extend([&text[copied..at], &insertion]);
        copied = at;
    }
    code += &text[copied..];
    let reporter = REPORTER.replace("SHOWN", &SHOWN.to_string());
    Some(Instrumented {
        code: match tree {
            Tree::Items(_) => format!("{code}\n{reporter}"),
            Tree::Expression(_) => format!("{{{reporter}\n({code}\n)}}"),
        },
        sites: finder.sites,
        has_gaps: finder.has_gaps,
    })
}

/// If the expression is worth a report: whether it is about bits.
fn interest(expr: &Expr, with_casts: bool) -> Option<bool> {
    let is_literal = |expr: &Expr| matches!(expr, Expr::Lit(_) | Expr::Array(_));
    match expr {
        Expr::Binary(binary) => match binary.op {
            BinOp::BitAnd(_)
            | BinOp::BitOr(_)
            | BinOp::BitXor(_)
            | BinOp::Shl(_)
            | BinOp::Shr(_) => Some(true),
            BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Div(_) | BinOp::Rem(_) => {
                Some(false)
            }
            BinOp::Eq(_)
            | BinOp::Ne(_)
            | BinOp::Lt(_)
            | BinOp::Le(_)
            | BinOp::Gt(_)
            | BinOp::Ge(_) => Some(false),
            _ => None,
        },
        Expr::Unary(unary) if !is_literal(&unary.expr) => match unary.op {
            syn::UnOp::Deref(_) => None,
            op => Some(matches!(op, syn::UnOp::Not(_))),
        },
        // Any other index may be a place that is assigned to.
        Expr::Index(index)
            if is_literal(&index.expr) && !matches!(*index.index, Expr::Range(_)) =>
        {
            Some(false)
        }
        Expr::Cast(_) if with_casts => Some(false),
        _ => None,
    }
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expr: &Expr) {
        if let Some(bitwise) = interest(expr, self.with_casts) {
            self.sites.push(Site {
                bytes: range(expr),
                bitwise,
            });
        }
        match expr {
            Expr::Repeat(repeat) => self.visit_expr(&repeat.expr),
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
        match FORMATTING.iter().any(|name| call.path.is_ident(name)) {
            true => visit_arguments(self, call),
            false => self.has_gaps |= !call.tokens.is_empty(),
        }
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
}
