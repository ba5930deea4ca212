//! Error handling that no case needs.

use std::ops::Range;

use golf_source::entry::MAIN;
use golf_source::syntax::{encloses, range};
use syn::{Expr, GenericArgument, Item, PathArguments, ReturnType, Type};

use super::Proposer;
use crate::shorten::callables::{Callable, callables};
use crate::shorten::choice::{block_outcomes, outcomes};
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::{Guess, Likely, Maybe};
use crate::shorten::rule::Rule;

const PLAIN_MAIN: Rule = Rule::new(
    Likely,
    "`main` without a `Result`",
    "fn main()->R<()>{g()?;Ok(())}",
    "fn main(){g().unwrap();}",
);
const PLAIN_RESULT: Rule = Rule::new(
    Guess,
    "a helper without an `Option` or a `Result`",
    "fn g(s:S)->Result<u8,E>{Ok(h(s)?+1)}fn f(s:S)->u8{g(s).unwrap()}",
    "fn g(s:S)->u8{h(s).unwrap()+1}fn f(s:S)->u8{g(s)}",
);
const SUCCEED: Rule = Rule::new(
    Maybe,
    "`unwrap` for `?`",
    "|x|(||{Some(g(x)?)})()",
    "|x|Some(g(x).unwrap())",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[PLAIN_MAIN, PLAIN_RESULT, SUCCEED],
    edits,
};

/// Methods that only change the error, which `unwrap` does not need.
const ERROR_ADAPTERS: [&str; 4] = ["map_err", "ok", "ok_or", "ok_or_else"];

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::from_iter(plain_main(draft));
    let helpers = callables(draft);
    edits.extend(
        helpers
            .iter()
            .filter_map(|callee| plain_result(draft, callee)),
    );
    edits.extend(
        draft
            .outline()
            .exprs
            .iter()
            .filter_map(|expr| succeeding(draft, expr)),
    );
    edits
}

fn plain_main(draft: &Draft) -> Option<Edit> {
    let main = draft.outline().items.iter().find_map(|item| match item {
        Item::Fn(function) if function.sig.ident == MAIN => Some(function),
        _ => None,
    })?;
    let output @ ReturnType::Type(..) = &main.sig.output else {
        return None;
    };
    let mut rewrite = Rewrite::new(draft);
    never_fail(
        &mut rewrite,
        draft,
        &range(&main.block),
        block_outcomes(&main.block),
    );
    rewrite.put(range(output), "");
    rewrite.finish(PLAIN_MAIN)
}

fn plain_result(draft: &Draft, callee: &Callable) -> Option<Edit> {
    let (outline, output) = (draft.outline(), callee.output?);
    let (variant, ty) =
        success(output).filter(|_| !callee.calls.is_empty() && !callee.is_recursive())?;
    let body = outline
        .blocks
        .iter()
        .find(|block| range(block) == callee.body)?;
    let mut rewrite = Rewrite::new(draft);
    never_fail(&mut rewrite, draft, &callee.body, block_outcomes(body));
    let start = draft.text[..callee.body.start].rfind(output)?;
    rewrite.put(start..start + output.len(), ty);
    for call in &callee.calls {
        let unwraps_it = |expr: &&Expr| match expr {
            Expr::Try(attempt) => range(without_adapters(&attempt.expr)) == call.place,
            Expr::MethodCall(next) => {
                (next.method == "unwrap" || next.method == "expect")
                    && range(without_adapters(&next.receiver)) == call.place
            }
            _ => false,
        };
        let value = rewrite.text(call.place.clone());
        match outline.exprs.iter().find(unwraps_it) {
            Some(whole) => rewrite.put(range(whole), value),
            None => rewrite.put(call.place.clone(), format!("{variant}({value})")),
        }
    }
    rewrite.finish(PLAIN_RESULT)
}

/// For an `Option` or a `Result`: the variant that holds a value, and the type of that.
fn success(output: &str) -> Option<(&'static str, &str)> {
    let Ok(Type::Path(ty)) = syn::parse_str(output) else {
        return None;
    };
    let last = ty.path.segments.last()?;
    let variant = match last.ident.to_string().as_str() {
        "Option" => "Some",
        "Result" => "Ok",
        _ => return None,
    };
    let PathArguments::AngleBracketed(list) = &last.arguments else {
        return None;
    };
    let GenericArgument::Type(value) = list.args.first()? else {
        return None;
    };
    Some((variant, &output[range(value)]))
}

/// For a closure that is called on the spot.
fn succeeding(draft: &Draft, expr: &Expr) -> Option<Edit> {
    let Expr::Call(call) = expr else { return None };
    let Expr::Paren(callee) = &*call.func else {
        return None;
    };
    let Expr::Closure(closure) = &*callee.expr else {
        return None;
    };
    let (mut rewrite, results) = (Rewrite::new(draft), outcomes(&closure.body));
    let (variant, _) = results
        .iter()
        .find_map(|result| as_success(draft, result))
        .filter(|_| call.args.is_empty())?;
    never_fail(&mut rewrite, draft, &range(&closure.body), results);
    let body = rewrite.text(range(&closure.body));
    let value = match syn::parse_str::<syn::Block>(&body) {
        Ok(block) if block.stmts.len() == 1 => &body[range(&block.stmts[0])],
        _ => &body,
    };
    rewrite.put(range(expr), format!("{variant}({value})"));
    rewrite.finish(SUCCEED)
}

/// The variant and the value of `Some(…)` or `Ok(…)`.
fn as_success<'a, 'e>(draft: &Draft<'a>, expr: &'e Expr) -> Option<(&'a str, &'e Expr)> {
    let Expr::Call(call) = expr else { return None };
    let variant = draft.text_of(&call.func);
    ["Some", "Ok"]
        .contains(&variant)
        .then_some((variant, call.args.first()?))
}

fn without_adapters(expr: &Expr) -> &Expr {
    match expr {
        Expr::MethodCall(call) if ERROR_ADAPTERS.iter().any(|name| call.method == name) => {
            without_adapters(&call.receiver)
        }
        _ => expr,
    }
}

/// Makes a function's body give its plain value, and panic where it failed. `results` are its last expressions.
fn never_fail<'d>(
    rewrite: &mut Rewrite,
    draft: &'d Draft,
    body: &Range<usize>,
    mut results: Vec<&'d Expr>,
) {
    let inside = || {
        draft
            .outline()
            .exprs
            .iter()
            .filter(|expr| encloses(body, &range(expr)))
    };
    for expr in inside() {
        if let Expr::Return(exit) = expr {
            results.extend(exit.expr.iter().flat_map(|value| outcomes(value)));
        }
    }
    let unwrapped = |rewrite: &Rewrite, value| {
        format!(
            "({}).unwrap()",
            rewrite.text(range(without_adapters(value)))
        )
    };
    let is_failure =
        |expr: &Expr| draft.text_of(expr) == "None" || draft.text_of(expr).starts_with("Err(");
    for expr in inside() {
        match expr {
            Expr::Try(attempt) => rewrite.put(range(expr), unwrapped(rewrite, &attempt.expr)),
            Expr::Return(exit) if exit.expr.as_deref().is_some_and(is_failure) => {
                rewrite.put(range(expr), "todo!()")
            }
            _ => {}
        }
        if results.iter().any(|result| range(result) == range(expr)) {
            let plain = match as_success(draft, expr) {
                Some((_, value)) if draft.text_of(value) == "()" => String::new(),
                Some((_, value)) => format!("({})", rewrite.text(range(value))),
                None if is_failure(expr) => "todo!()".into(),
                None => unwrapped(rewrite, expr),
            };
            rewrite.put(range(expr), plain);
        }
    }
}
