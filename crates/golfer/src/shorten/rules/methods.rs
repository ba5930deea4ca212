//! Functions in place of an `impl`, which a tuple or a number could not have.

use golf_source::format_string::{FormatPiece, Placeholder};
use golf_source::syntax::{encloses, range};
use syn::{Expr, ImplItem, Item, ItemImpl};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::format::{self, Format, Sink};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::{Likely, Maybe};
use crate::shorten::rule::Rule;

const FUNCTIONS: Rule = Rule::new(
    Likely,
    "functions for methods",
    "struct S;impl S{fn g(&self){}}fn f(s:S){s.g()}",
    "struct S;fn g(a:&S){}fn f(s:S){g(&s)}",
);
const DISPLAY: Rule = Rule::new(
    Maybe,
    "a function for `Display`",
    r#"impl Display for S{fn fmt(&self,f:F)->R{write!(f,"<{}>",self.0)}}fn g(s:S){print!("{s}")}"#,
    r#"fn b(a:&S)->String{format!("<{}>",a.0)}fn g(s:S){print!("{}",b(&s))}"#,
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[FUNCTIONS, DISPLAY],
    edits,
};

/// Types are not known here, so each choice of this many places that may show the value is proposed.
const MAX_SHOWN: usize = 6;

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for item in &draft.outline().items {
        match item {
            Item::Impl(block) if block.trait_.is_none() => edits.extend(as_functions(draft, block)),
            Item::Impl(block) if draft.text_of(block).contains("Display for") => {
                edits.extend(without_display(draft, block).unwrap_or_default())
            }
            _ => {}
        }
    }
    edits
}

/// Replaces `Self` with the type, and `self` with the name that is returned.
fn without_self<'a>(draft: &'a Draft<'a>, block: &ItemImpl) -> Option<(Rewrite<'a>, String)> {
    let (mut rewrite, this) = (Rewrite::new(draft), draft.unused_names().next()?);
    rewrite.put_for_word("self", &range(block), &this);
    rewrite.put_for_word("Self", &range(block), draft.text_of(&block.self_ty));
    Some((rewrite, this))
}

fn as_functions(draft: &Draft, block: &ItemImpl) -> Option<Edit> {
    let ty = draft.text_of(&block.self_ty);
    let (mut rewrite, this) = without_self(draft, block)?;
    // Each method's name, and how it borrows its receiver.
    let mut methods = Vec::new();
    for item in &block.items {
        let method = match item {
            ImplItem::Fn(method) => method,
            ImplItem::Const(constant) => {
                methods.push((&constant.ident, ""));
                continue;
            }
            _ => return None,
        };
        let receiver = method.sig.receiver();
        let prefix = receiver.map_or("", |receiver| {
            draft.text_of(receiver).trim_end_matches("self")
        });
        let (borrow, mutability) = if prefix.starts_with('&') {
            (prefix, "")
        } else {
            ("", prefix)
        };
        if let Some(receiver) = receiver {
            rewrite.put(range(receiver), format!("{mutability}{this}:{borrow}{ty}"));
        }
        methods.push((&method.sig.ident, borrow));
    }
    for expr in &draft.outline().exprs {
        for &(name, borrow) in &methods {
            match expr {
                Expr::Path(_)
                    if [ty, "Self"]
                        .iter()
                        .any(|owner| draft.text_of(expr) == format!("{owner}::{name}")) =>
                {
                    rewrite.put(range(expr), name.to_string())
                }
                Expr::MethodCall(call) if call.method == *name => {
                    let borrow = if draft.text_of(&call.receiver) == "self" {
                        ""
                    } else {
                        borrow
                    };
                    let mut arguments =
                        vec![format!("{borrow}({})", rewrite.text(range(&call.receiver)))];
                    arguments.extend(
                        call.args
                            .iter()
                            .map(|argument| rewrite.text(range(argument))),
                    );
                    rewrite.put(range(expr), format!("{name}({})", arguments.join(",")));
                }
                _ => {}
            }
        }
    }
    let braces = block.brace_token.span.join().byte_range();
    rewrite.put(range(block), rewrite.text(braces.start + 1..braces.end - 1));
    rewrite.finish(FUNCTIONS)
}

/// The text of a function `name` that returns what the block's `fmt` writes.
fn as_string_function(draft: &Draft, block: &ItemImpl, name: &str) -> Option<String> {
    let [ImplItem::Fn(method)] = &block.items[..] else {
        return None;
    };
    let (mut rewrite, this) = without_self(draft, block)?;
    for call in draft
        .outline()
        .macros
        .iter()
        .filter(|call| encloses(&range(block), &range(call)))
    {
        let text = rewrite.text(range(call));
        if let Some(format) = Format::parse(&text, &syn::parse_str(&text).ok()?)
            && let Sink::Write(_) = format.sink
        {
            rewrite.put(
                range(call),
                Sink::Format.spell(&format.pieces, draft.charset),
            );
        }
    }
    for expr in &draft.outline().exprs {
        if let Expr::MethodCall(call) = expr
            && (call.method == "write_str" || call.method == "pad")
            && encloses(&range(block), &range(call))
        {
            let text = rewrite.text(range(call.args.first()?));
            rewrite.put(range(call), format!("({text}).to_string()"));
        }
    }
    Some(format!(
        "fn {name}({this}:&{})->String{}",
        draft.text_of(&block.self_ty),
        rewrite.text(range(&method.block))
    ))
}

/// A place that may show a value of the type.
enum Shown<'a> {
    /// Which call, and which of its pieces.
    Placeholder(usize, usize),
    Converted(&'a syn::ExprMethodCall),
}

fn without_display(draft: &Draft, block: &ItemImpl) -> Option<Vec<Edit>> {
    let (outline, name) = (draft.outline(), draft.unused_names().nth(1)?);
    let function = as_string_function(draft, block, &name)?;
    let mut calls = Vec::from_iter(format::calls(draft));
    calls.retain(|(place, _)| !encloses(&range(block), place));
    let mut places = Vec::new();
    for (call, (_, format)) in calls.iter().enumerate() {
        let placeholders =
            (0..format.pieces.len()).filter(|&piece| format.pieces[piece].placeholder().is_some());
        places.extend(placeholders.map(|piece| Shown::Placeholder(call, piece)));
    }
    places.extend(outline.exprs.iter().filter_map(|expr| match expr {
        Expr::MethodCall(call)
            if call.method == "to_string" && !matches!(*call.receiver, Expr::Lit(_)) =>
        {
            Some(Shown::Converted(call))
        }
        _ => None,
    }));
    places.truncate(MAX_SHOWN);
    let edit = |choice: usize| {
        let (mut rewrite, mut calls) = (Rewrite::new(draft), calls.clone());
        for (_, place) in places
            .iter()
            .enumerate()
            .filter(|(bit, _)| choice >> bit & 1 > 0)
        {
            match *place {
                Shown::Converted(call) => rewrite.put(
                    range(call),
                    format!("{name}(&{})", draft.text_of(&call.receiver)),
                ),
                Shown::Placeholder(call, piece) => {
                    let (place, format) = &mut calls[call];
                    let placeholder = format.pieces[piece].placeholder()?.clone();
                    format.pieces[piece] = FormatPiece::Placeholder(Placeholder {
                        value: format!("{name}(&({}))", placeholder.value),
                        ..placeholder
                    });
                    rewrite.put(place.clone(), format.spell(draft.charset));
                }
            }
        }
        rewrite.put(range(block), &function);
        rewrite.finish(DISPLAY)
    };
    Some((1..1 << places.len()).filter_map(edit).collect())
}
