//! A solution's syntax tree, whose nodes know their bytes in its text.

use std::ops::Range;

use syn::visit::Visit;

use crate::{Error, Result};

/// The parser is recursive, so the size of a source bounds the stack that it needs.
pub(crate) const MAX_BYTES: usize = 64 << 10;
const STACK: usize = 1 << 30;

pub(crate) enum Tree {
    Items(syn::File),
    Expression(Box<syn::Expr>),
}

impl Tree {
    /// Call this inside [`with_deep_stack`]. `None` for a text that is too long, and for
    /// what rustc takes and the parser does not, such as `async` as a name.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        (text.len() <= MAX_BYTES).then_some(())?;
        let has_function = |file: &syn::File| {
            file.items
                .iter()
                .any(|item| matches!(item, syn::Item::Fn(_)))
        };
        let items = syn::parse_str(text)
            .ok()
            .filter(has_function)
            .map(Self::Items);
        items.or_else(|| syn::parse_str(text).ok().map(Self::Expression))
    }

    pub(crate) fn walk(&self, visitor: &mut impl for<'ast> Visit<'ast>) {
        match self {
            Self::Items(file) => visitor.visit_file(file),
            Self::Expression(expr) => visitor.visit_expr(expr),
        }
    }
}

pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, work);
        let thread = thread.map_err(|cause| Error::Io {
            action: "start a thread".into(),
            cause,
        })?;
        Ok(thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The bytes of a node of a tree.
pub(crate) fn range(node: &impl syn::spanned::Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Visits the arguments of a macro that takes expressions, as `format!` does.
pub(crate) fn visit_arguments(visitor: &mut impl for<'ast> Visit<'ast>, call: &syn::Macro) {
    let parser = syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
    call.parse_body_with(parser)
        .iter()
        .flatten()
        .for_each(|argument| visitor.visit_expr(argument));
}
