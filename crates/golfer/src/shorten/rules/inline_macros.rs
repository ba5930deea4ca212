//! The body of one of the draft's own macros, in the place of each call or as a closure.

use std::ops::Range;

use golf_source::syntax::range;
use golf_source::tokens::{self, Token};
use syn::{Item, ItemMacro};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const EXPAND: Rule = Rule::new(
    Likely,
    "expand a macro",
    "|x|{macro_rules!m{($a:expr)=>{$a%7}}m!(x+1)}",
    "|x|{(x+1)%7}",
);
const CLOSURE: Rule = Rule::new(
    Likely,
    "a closure for a macro",
    "|x|{macro_rules!m{($a:expr)=>{$a%7}}m!(x)+m!(9)}",
    "|x|{let m=|b|{b%7};m(x)+m(9)}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[EXPAND, CLOSURE],
    edits,
};

/// A macro with one rule, whose parameters are separated by commas.
struct OwnMacro<'t> {
    draft: &'t Draft<'t>,
    name: String,
    definition: Range<usize>,
    /// Each one's name and kind, such as `expr`.
    parameters: Vec<(&'t str, &'t str)>,
    body: &'t [Token<'t>],
    /// Each call comes after those in its arguments.
    calls: Vec<&'t syn::Macro>,
}

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for item in &draft.outline().items {
        if let Item::Macro(item) = item
            && let Some(own) = OwnMacro::of(draft, item)
        {
            edits.extend(
                [false, true]
                    .into_iter()
                    .filter_map(|braced| own.expanded(braced)),
            );
            edits.extend(own.as_closure());
        }
    }
    edits
}

/// The tokens between a macro's outer brackets.
fn inside<'t>(draft: &'t Draft, call: &syn::Macro) -> &'t [Token<'t>] {
    let tokens = draft.tokens_in(&call.delimiter.span().join().byte_range());
    &draft.tokens[tokens.start + 1..tokens.end - 1]
}

/// The parts of a list that are not empty.
fn split<'t>(tokens: &'t [Token<'t>], separator: &str) -> Vec<&'t [Token<'t>]> {
    let parts = tokens.split(|token| token.text == separator && token.depth == tokens[0].depth);
    parts.filter(|part| !part.is_empty()).collect()
}

impl<'t> OwnMacro<'t> {
    fn of(draft: &'t Draft<'t>, item: &ItemMacro) -> Option<Self> {
        let name = item.ident.as_ref()?.to_string();
        let [rule] = split(inside(draft, &item.mac), ";")[..] else {
            return None;
        };
        let [[_, matcher @ .., _], [_, body @ .., _]] = split(rule, "=>")[..] else {
            return None;
        };
        let parameter = |tokens: &[Token<'t>]| match tokens {
            [dollar, name, _, kind] if dollar.text == "$" => Some((name.text, kind.text)),
            _ => None,
        };
        let calls = draft.outline().macros.iter();
        Some(Self {
            draft,
            definition: range(item),
            parameters: split(matcher, ",")
                .into_iter()
                .map(parameter)
                .collect::<Option<_>>()?,
            body,
            calls: calls.filter(|call| call.path.is_ident(&name)).collect(),
            name,
        })
    }

    /// The body, with one of `values` for each parameter.
    fn body_with(&self, values: &[String]) -> Option<String> {
        let mut changes = Vec::new();
        for pair in self.body.windows(2).filter(|pair| pair[0].text == "$") {
            let index = self
                .parameters
                .iter()
                .position(|&(name, _)| name == pair[1].text)?;
            changes.push((pair[0].offset..pair[1].end(), values.get(index)?.clone()));
        }
        let place = Some(tokens::bytes(self.body)).filter(|place| !place.is_empty())?;
        Some(self.draft.splice(changes.iter(), place))
    }

    fn expanded(&self, is_braced: bool) -> Option<Edit> {
        let mut rewrite = Rewrite::new(self.draft);
        for call in &self.calls {
            let arguments = split(inside(self.draft, call), ",");
            let value = |(tokens, &(_, kind)): (&[Token], _)| {
                let text = rewrite.text(tokens::bytes(tokens));
                if kind == "expr" {
                    format!("({text})")
                } else {
                    text
                }
            };
            let body = self.body_with(&Vec::from_iter(
                arguments.into_iter().zip(&self.parameters).map(value),
            ))?;
            let text = match syn::parse_str::<syn::Expr>(&body) {
                Ok(_) => format!("({body})"),
                Err(_) if is_braced => format!("{{{body}}}"),
                Err(_) => body,
            };
            rewrite.put(range(call), text);
        }
        rewrite.put(self.definition.clone(), "");
        rewrite.finish(EXPAND)
    }

    fn as_closure(&self) -> Option<Edit> {
        let names = Vec::from_iter(self.draft.unused_names().take(self.parameters.len()));
        let closure = format!(
            "let {}=|{}|{{{}}};",
            self.name,
            names.join(","),
            self.body_with(&names)?
        );
        let mut rewrite = Rewrite::new(self.draft);
        for call in &self.calls {
            let brackets = call.delimiter.span().join().byte_range();
            let arguments = rewrite.text(brackets.start + 1..brackets.end - 1);
            rewrite.put(range(call), format!("{}({arguments})", self.name));
        }
        rewrite.put(self.definition.clone(), "");
        rewrite.declare(&Vec::from_iter(self.calls.iter().map(range)), &closure)?;
        rewrite.finish(CLOSURE)
    }
}
