//! The body of a function, a method or a closure in the place of each call.

use std::ops::Range;

use golf_source::bindings::{Binding, Role};
use golf_source::syntax::{encloses, range};
use golf_source::tokens::Token;

use super::Proposer;
use crate::shorten::callables::{Callable, CallableKind, Parameter, callables};
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::{Rewrite, with_type};
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const FUNCTION: Rule = Rule::new(
    Likely,
    "inline a function",
    "fn g(a:u8)->u8{a*2}fn f(x:u8)->u8{g(x+1)}",
    "fn f(x:u8)->u8{(x+1)*2}",
);
const CLOSURE: Rule = Rule::new(
    Likely,
    "inline a closure",
    "|x|{let g=|a|a%7;g(x)+g(9)}",
    "|x|{x%7+9%7}",
);
const METHOD: Rule = Rule::new(
    Likely,
    "inline a method",
    "struct S(u8);impl S{fn g(&self)->u8{self.0}}fn f(s:S)->u8{s.g()}",
    "struct S(u8);fn f(s:S)->u8{s.0}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[FUNCTION, CLOSURE, METHOD],
    edits,
};

/// The ways to inline, from the shortest to the surest.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// An argument takes the place of its parameter, where that is shorter than a `let`.
    Substituted,
    /// The same, with the type of the result spelt out, and any `return` kept inside a closure.
    Guarded,
    /// Each argument is bound by a `let` with its type.
    Bound,
}

struct Inliner<'t> {
    draft: &'t Draft<'t>,
    callee: &'t Callable<'t>,
    style: Style,
}

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for callee in &callables(draft) {
        if callee.calls.is_empty() || callee.is_recursive() {
            continue;
        }
        for style in [Style::Substituted, Style::Guarded, Style::Bound] {
            let inliner = Inliner {
                draft,
                callee,
                style,
            };
            edits.extend(inliner.edit());
        }
    }
    edits.dedup_by(|a, b| a.changes == b.changes);
    edits
}

impl<'t> Inliner<'t> {
    fn edit(&self) -> Option<Edit> {
        let mut rewrite = Rewrite::new(self.draft);
        for call in &self.callee.calls {
            let code = match &call.arguments {
                Some(places) if places.len() == self.callee.parameters.len() => {
                    let arguments = places.iter().map(|place| rewrite.text(place.clone()));
                    self.call(&call.place, arguments.collect())
                }
                Some(_) => return None,
                None => self.closure(&call.place),
            };
            rewrite.put(call.place.clone(), format!("({code})"));
        }
        let (definition, rest) = &self.callee.removal;
        rewrite.put(definition.clone(), rest);
        let rule = match self.callee.kind {
            CallableKind::Function => FUNCTION,
            CallableKind::Closure => CLOSURE,
            CallableKind::Method { .. } => METHOD,
        };
        rewrite.finish(rule)
    }

    fn call(&self, place: &Range<usize>, arguments: Vec<String>) -> String {
        let (mut values, mut bound) = (Vec::new(), Vec::new());
        for (parameter, argument) in self.callee.parameters.iter().zip(arguments) {
            match parameter
                .binding
                .filter(|binding| self.substitutes(binding, &argument))
            {
                Some(binding) => values.push((binding, argument)),
                None => bound.push((parameter, argument)),
            }
        }
        let rewrite = self.adapt(place, values);
        let (mut lets, mut body) = (String::new(), self.body(&rewrite));
        for (parameter, argument) in bound {
            lets += &format!("let {}={argument};", self.declaration(parameter, &rewrite));
        }
        let leaves = |token: &Token| {
            self.callee.body.contains(&token.offset) && ["return", "?"].contains(&token.text)
        };
        if self.style != Style::Substituted && self.draft.tokens.iter().any(leaves) {
            body = format!("(||{body})()");
        }
        match lets.is_empty() {
            true => body,
            false => format!("{{{lets}{body}}}"),
        }
    }

    fn closure(&self, place: &Range<usize>) -> String {
        let rewrite = self.adapt(place, Vec::new());
        let parameters = self.callee.parameters.iter();
        let parameters = Vec::from_iter(parameters.map(|one| self.declaration(one, &rewrite)));
        format!("|{}|{}", parameters.join(","), self.body(&rewrite))
    }

    fn substitutes(&self, parameter: &Binding, argument: &str) -> bool {
        let (uses, length) = (parameter.uses.len(), argument.trim().len());
        let is_shorter = uses * length <= "let x=;".len() + length + uses;
        // A `let` would move what a method only borrows.
        let is_receiver = parameter.name == "self";
        parameter.role == Role::Variable
            && (is_receiver || is_shorter && self.style != Style::Bound)
    }

    /// Fits the callee to the call at `place`. It puts in the `values`, and renames
    /// any other variable of its own that would hide one that the call uses.
    fn adapt(&self, place: &Range<usize>, mut values: Vec<(&'t Binding, String)>) -> Rewrite<'t> {
        let mut rewrite = Rewrite::new(self.draft);
        let definition = &self.callee.removal.0;
        let is_needed = |name: &str| {
            self.draft
                .bindings()
                .iter()
                .any(|b| b.name == name && b.is_used_in(place))
        };
        let clashing = Vec::from_iter(self.draft.bindings().iter().filter(|own| {
            own.is_variable()
                && encloses(definition, &own.place)
                && (own.name == "self" || own.name != self.callee.name && is_needed(&own.name))
                && values.iter().all(|(other, _)| other.place != own.place)
        }));
        for (own, name) in clashing.into_iter().zip(self.draft.unused_names()) {
            rewrite.put(own.place.clone(), &name);
            values.push((own, name));
        }
        if let CallableKind::Method { self_type } = self.callee.kind {
            rewrite.put_for_word("Self", definition, self_type);
        }
        rewrite.substitute(&values);
        rewrite
    }

    fn declaration(&self, parameter: &Parameter, rewrite: &Rewrite) -> String {
        match parameter.ty.filter(|_| self.style == Style::Bound) {
            Some(_) => rewrite.text(parameter.place.clone()),
            None => rewrite.text(parameter.pattern.clone()),
        }
    }

    fn body(&self, rewrite: &Rewrite) -> String {
        let Some(only) = self.callee.only_expr else {
            return rewrite.text(self.callee.body.clone());
        };
        let output = self
            .callee
            .output
            .filter(|_| self.style != Style::Substituted);
        let typed = output.and_then(|ty| with_type(rewrite, only, ty));
        typed.unwrap_or_else(|| rewrite.text(range(only)))
    }
}
