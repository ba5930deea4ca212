//! Shorter forms of a function that stays.

use golf_source::bindings::{Role, Usage};
use golf_source::syntax::{encloses, range};

use super::Proposer;
use crate::shorten::callables::{CallSite, Callable, CallableKind, Parameter, callables};
use crate::shorten::edit::{Draft, Edit};

use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const CLOSURE: Rule = Rule::new(
    Likely,
    "a closure for a helper",
    "fn g(a:u8)->u8{a%7}fn f(x:u8)->u8{g(x)+g(9)}",
    "fn f(x:u8)->u8{let g=|a|{a%7};g(x)+g(9)}",
);
const PARAMETER: Rule = Rule::new(
    Likely,
    "drop a parameter",
    "|x|{let g=|a,b|a%b;g(8,x)+g(9,x)}",
    "|x|{let g=|a|a%x;g(8)+g(9)}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[CLOSURE, PARAMETER],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for callee in callables(draft) {
        for index in 0..callee.parameters.len() {
            edits.extend(drop_parameter(draft, &callee, index));
        }
        if callee.kind == CallableKind::Function && !callee.is_recursive() {
            let needs: [fn(&Parameter) -> bool; 3] = [|_| false, is_receiver, |_| true];
            for need in needs {
                edits.extend(as_closure(draft, &callee, need));
            }
        }
    }
    edits.dedup_by(|a, b| a.changes == b.changes);
    edits
}

/// Its type must be known before a method is called on it.
fn is_receiver(parameter: &Parameter) -> bool {
    let mut uses = parameter.binding.iter().flat_map(|binding| &binding.uses);
    uses.any(|used| used.usage == Usage::Receiver)
}

/// The closure goes just before its first use, where it can capture the most.
fn as_closure(
    draft: &Draft,

    callee: &Callable,
    needs_type: fn(&Parameter) -> bool,
) -> Option<Edit> {
    let first = callee.calls.iter().map(|call| call.place.start).min()?;
    let holds_all = |block: &&syn::Block| {
        callee
            .calls
            .iter()
            .all(|call| encloses(&range(block), &call.place))
    };
    let statements = &draft.outline().blocks.iter().find(holds_all)?.stmts;
    let start = statements
        .iter()
        .map(range)
        .find(|place| place.contains(&first))?
        .start;
    let parameters = Vec::from_iter(callee.parameters.iter().map(|one| match needs_type(one) {
        true => &draft.text[one.place.clone()],
        false => &draft.text[one.pattern.clone()],
    }));
    let head = format!("let {}=|{}|", callee.name, parameters.join(","));
    let mut rewrite = Rewrite::new(draft);
    rewrite.put(callee.removal.0.clone(), "");
    rewrite.put(
        start..start,
        format!("{head}{};", &draft.text[callee.body.clone()]),
    );
    rewrite.finish(CLOSURE)
}

/// For one that is unused, or that gets the same argument from every call.
fn drop_parameter(draft: &Draft, callee: &Callable, index: usize) -> Option<Edit> {
    let parameter = &callee.parameters[index];
    let binding = parameter
        .binding
        .filter(|b| b.role == Role::Variable && b.name != "self")?;
    let argument = |call: &CallSite| call.arguments.as_ref()?.get(index).cloned();
    let arguments: Vec<_> = callee.calls.iter().map(argument).collect::<Option<_>>()?;
    let value = &draft.text[arguments.first()?.clone()];
    let is_fixed = arguments.iter().all(|place| {
        draft.text[place.clone()] == *value && draft.bindings().can_move(place, callee.body.start)
    });
    if !is_fixed && !binding.uses.is_empty() {
        return None;
    }
    let mut rewrite = Rewrite::new(draft);
    rewrite.substitute(&[(binding, value.to_owned())]);
    for place in arguments.into_iter().chain([parameter.place.clone()]) {
        rewrite.remove_element(place);
    }
    rewrite.finish(PARAMETER)
}
