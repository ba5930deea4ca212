//! Plain methods and closures in place of the traits that a draft implements.

use golf_source::syntax::{encloses, range};
use syn::{Expr, ImplItem, Item, ItemImpl};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const METHODS: Rule = Rule::new(
    Likely,
    "methods without their trait",
    "impl From<u8>for S{fn from(a:u8)->S{S(a)}}fn f(x:u8)->S{x.into()}",
    "impl S{fn from(a:u8)->S{S(a)}}fn f(x:u8)->S{S::from(x)}",
);
const FROM_FN: Rule = Rule::new(
    Likely,
    "`from_fn` for an iterator's type",
    "impl Iterator for S{type Item=u8;fn next(&mut self)->Option<u8>{g(self.a)}}fn f(){S{a:1}.sum();}",
    "fn f(){({let mut b=S{a:1};std::iter::from_fn(move||{g(b.a)})}).sum();}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[METHODS, FROM_FN],
    edits,
};

/// A method or an operator, and the trait's function that it calls.
const CALLERS: [(&str, &str); 6] = [
    ("into", "from"),
    ("parse", "from_str"),
    ("try_into", "try_from"),
    ("+", "add"),
    ("-", "sub"),
    ("*", "mul"),
];

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for item in &draft.outline().items {
        match item {
            Item::Trait(own) => {
                let mut rewrite = Rewrite::new(draft);
                let is_its =
                    |block: &&ItemImpl| trait_name(block).is_some_and(|name| *name == own.ident);
                impls(draft)
                    .filter(is_its)
                    .for_each(|block| drop_trait(&mut rewrite, draft, block));
                rewrite.put(range(item), "");
                edits.extend(rewrite.finish(METHODS));
            }
            Item::Impl(block) if trait_name(block).is_some_and(|name| name == "Iterator") => {
                edits.extend(as_closure(draft, block));
            }
            Item::Impl(block) if trait_name(block).is_some() => {
                edits.extend(as_methods(draft, block))
            }
            _ => {}
        }
    }
    edits
}

fn impls<'d>(draft: &'d Draft) -> impl Iterator<Item = &'d ItemImpl> {
    draft.outline().items.iter().filter_map(|item| match item {
        Item::Impl(block) => Some(block),
        _ => None,
    })
}

fn trait_name(block: &ItemImpl) -> Option<&syn::Ident> {
    let (path, _) = block.trait_.as_ref()?;
    Some(&path.segments.last()?.ident)
}

/// Makes the block an inherent one, with its associated types spelt out.
fn drop_trait(rewrite: &mut Rewrite, draft: &Draft, block: &ItemImpl) {
    for item in &block.items {
        let ImplItem::Type(associated) = item else {
            continue;
        };
        for path in draft.tokens[draft.tokens_in(&range(block))].windows(3) {
            if path[0].text == "Self" && associated.ident == path[2].text {
                rewrite.put(path[0].offset..path[2].end(), draft.text_of(&associated.ty));
            }
        }
        rewrite.put(range(item), "");
    }
    if let Some((path, word)) = &block.trait_ {
        rewrite.put(range(path).start..range(word).end, "");
    }
}

/// Types are not known here, so each call that may reach the trait is proposed, and so is none.
fn as_methods(draft: &Draft, block: &ItemImpl) -> Vec<Edit> {
    let ty = draft.text_of(&block.self_ty);
    let defines = |name: &str| {
        (block.items.iter()).any(|item| matches!(item, ImplItem::Fn(own) if own.sig.ident == name))
    };
    let direct_call = |expr: &Expr| {
        let (caller, arguments) = match expr {
            Expr::MethodCall(call) if call.method == "parse" => {
                ("parse", format!("&({})", draft.text_of(&call.receiver)))
            }
            Expr::MethodCall(call) => (
                draft.text_of(&call.method),
                draft.text_of(&call.receiver).into(),
            ),
            Expr::Binary(pair) => (
                draft.text_of(&pair.op),
                format!(
                    "{},{}",
                    draft.text_of(&pair.left),
                    draft.text_of(&pair.right)
                ),
            ),
            _ => return None,
        };
        let (_, function) = CALLERS
            .iter()
            .find(|(name, function)| *name == caller && defines(function))?;
        (!encloses(&range(block), &range(expr)))
            .then(|| (range(expr), format!("{ty}::{function}({arguments})")))
    };
    let calls = draft.outline().exprs.iter().filter_map(direct_call);
    let edit = |call: Option<_>| {
        let mut rewrite = Rewrite::new(draft);
        drop_trait(&mut rewrite, draft, block);
        call.into_iter()
            .for_each(|(place, text): (_, String)| rewrite.put(place, text));
        rewrite.finish(METHODS)
    };
    calls.map(Some).chain([None]).filter_map(edit).collect()
}

fn as_closure(draft: &Draft, block: &ItemImpl) -> Option<Edit> {
    let next = block.items.iter().find_map(|item| match item {
        ImplItem::Fn(method) => Some(method),
        _ => None,
    })?;
    let (bindings, ty) = (draft.bindings(), draft.text_of(&block.self_ty));
    let receiver = range(&next.sig.receiver()?.self_token);
    let this = bindings.declared_at(&receiver)?;
    let (mut rewrite, state) = (Rewrite::new(draft), draft.unused_names().next()?);
    rewrite.substitute(&[(this, format!("&mut {state}"))]);
    let body = rewrite.text(range(&next.block));
    rewrite.put(range(block), "");
    for expr in &draft.outline().exprs {
        let is_value = match expr {
            Expr::Struct(value) => value.path.is_ident(ty),
            Expr::Call(value) => draft.text_of(&value.func) == ty,
            _ => false,
        };
        if is_value && !encloses(&range(block), &range(expr)) {
            let value = draft.text_of(expr);
            rewrite.put(
                range(expr),
                format!("({{let mut {state}={value};std::iter::from_fn(move||{body})}})"),
            );
        }
    }
    rewrite.finish(FROM_FN)
}
