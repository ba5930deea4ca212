//! An edit that is built from many changes, of which the later may enclose the earlier.

use std::ops::Range;

use golf_source::bindings::{Binding, Usage};
use golf_source::format_string::{FormatCall, references};
use golf_source::syntax::{encloses, range};
use golf_source::tokens::Token;
use syn::Expr;

use super::edit::{Draft, Edit, Replacement};

use super::rule::Rule;

/// No later step is likely to win back more bytes than this.
const MAX_GROWTH: usize = 20;

pub(super) struct Rewrite<'a> {
    draft: &'a Draft<'a>,
    changes: Vec<Replacement>,
}

impl<'a> Rewrite<'a> {
    pub(super) fn new(draft: &'a Draft<'a>) -> Self {
        Self {
            draft,
            changes: Vec::new(),
        }
    }

    /// Replaces `place`, and any changes inside it.
    pub(super) fn put(&mut self, place: Range<usize>, with: impl Into<String>) {
        self.changes.retain(|(inner, _)| !encloses(&place, inner));
        self.changes.push((place, with.into()));
    }

    pub(super) fn put_all(&mut self, places: impl IntoIterator<Item = Range<usize>>, with: &str) {
        places.into_iter().for_each(|place| self.put(place, with));
    }

    /// Replaces each token `word` in these bytes.
    pub(super) fn put_for_word(&mut self, word: &str, within: &Range<usize>, with: &str) {
        let tokens = self.draft.tokens[self.draft.tokens_in(within)].iter();
        self.put_all(
            tokens.filter(|token| token.text == word).map(Token::bytes),
            with,
        );
    }

    /// Removes an element of a list, with the comma that follows it.
    pub(super) fn remove_element(&mut self, place: Range<usize>) {
        let comma = usize::from(self.draft.text[place.end..].starts_with(','));
        let last = usize::from(comma == 0 && self.draft.text[..place.start].ends_with(','));
        self.put(place.start - last..place.end + comma, "");
    }

    /// Puts `statement` as late as it can stand and still reach all of `places`, and returns where.
    /// Call it after the changes to those places.
    pub(super) fn declare(&mut self, places: &[Range<usize>], statement: &str) -> Option<usize> {
        let outline = self.draft.outline();
        let is_the_place = |outer: &Range<usize>| {
            places.contains(outer) && self.draft.text[outer.clone()].starts_with('{')
        };
        let holds_all = |outer: &Range<usize>| {
            places.iter().all(|place| encloses(outer, place)) && !is_the_place(outer)
        };
        let first = places.iter().map(|place| place.start).min()?;
        let block = outline.blocks.iter().find(|block| holds_all(&range(block)));
        let closure_bodies = outline.exprs.iter().filter_map(|expr| match expr {
            Expr::Closure(closure) => Some(range(&closure.body)),
            _ => None,
        });
        let is_innermost = |body: &Range<usize>| {
            holds_all(body) && block.is_none_or(|block| body.len() < range(block).len())
        };
        let (place, [open, close]) = match closure_bodies.into_iter().find(is_innermost) {
            Some(body) => (body, ["{", "}"]),
            None => (
                block?
                    .stmts
                    .iter()
                    .map(range)
                    .find(|place| place.contains(&first))?,
                ["", ""],
            ),
        };
        self.put(
            place.clone(),
            format!("{open}{statement}{}{close}", self.text(place.clone())),
        );
        Some(place.start)
    }

    /// The text of `place`, with the changes so far.
    pub(super) fn text(&self, place: Range<usize>) -> String {
        let inside = self
            .changes
            .iter()
            .filter(|(inner, _)| encloses(&place, inner));
        self.draft.splice(inside, place.clone())
    }

    /// Puts each value wherever its binding is used.
    pub(super) fn substitute(&mut self, values: &[(&Binding, String)]) {
        let mut formats = Vec::new();
        for (binding, value) in values {
            let (whole, referent) = (parenthesized(value), referent(value));
            for used in &binding.uses {
                let place = used.place.clone();
                match (&used.usage, &referent) {
                    (Usage::Format(call), _) => formats.push(call),
                    (Usage::Receiver, Some(referent)) => self.put(place, referent),
                    (Usage::Dereferenced(all), Some(referent)) => self.put(all.clone(), referent),
                    (Usage::Shorthand, _) => self.put(place, format!("{}:{value}", binding.name)),
                    _ => self.put(place, &whole),
                }
            }
        }
        // A call among the arguments of another comes first.
        formats.sort_by_key(|call| std::cmp::Reverse(call.literal.start));
        formats.dedup();
        for call in formats {
            self.substitute_in_format(call, values);
        }
    }

    /// The same for one variable, which may have been a reference to `value`.
    pub(super) fn substitute_referent(&mut self, variable: &Binding, value: &str) {
        self.substitute(&[(variable, value.to_owned())]);
        for used in &variable.uses {
            if let Usage::Dereferenced(all) = &used.usage {
                self.put(all.clone(), parenthesized(value));
            }
        }
    }

    /// A value that is more than a name becomes a positional argument.
    fn substitute_in_format(&mut self, call: &FormatCall, values: &[(&Binding, String)]) {
        let text = self.draft.text;
        let mut references = references(text, &call.literal);
        // A new argument may go among the others only if none is referred to by its index.
        let may_insert = !references
            .iter()
            .any(|own| text[own.place.clone()].parse::<usize>().is_ok());
        let mut arguments = Vec::from_iter(call.positional.iter().map(|a| self.text(a.clone())));
        let (mut next, mut added, mut names) = (0, Vec::new(), Vec::new());
        references.sort_by_key(|reference| reference.is_count);
        for reference in references {
            let place = reference.place;
            next += usize::from(place.is_empty());
            let Some((_, value)) = values.iter().find(|(b, _)| b.is_used_in(&place)) else {
                continue;
            };
            let value = referent(value).unwrap_or_else(|| value.trim().to_owned());
            let name = if syn::parse_str::<syn::Ident>(&value).is_ok() {
                value
            } else if let Some((_, index)) = added.iter().find(|(known, _)| *known == value) {
                format!("{index}")
            } else if may_insert && !reference.is_count && next <= arguments.len() {
                arguments.insert(next, value.clone());
                added.push((value, next));
                next += 1;
                String::new()
            } else {
                added.push((value.clone(), arguments.len()));
                arguments.push(value);
                (arguments.len() - 1).to_string()
            };
            names.push((place, name));
        }
        arguments.insert(0, self.draft.splice(names.iter(), call.literal.clone()));
        let end = call.positional.last().unwrap_or(&call.literal).end;
        self.put(call.literal.start..end, arguments.join(","));
    }

    /// `None` if changes collide, or the text grows too much.
    pub(super) fn finish(mut self, rule: Rule) -> Option<Edit> {
        self.changes
            .sort_by_key(|(place, _)| (place.start, place.end));
        let collide = self
            .changes
            .windows(2)
            .any(|pair| pair[0].0.end > pair[1].0.start);
        // Most of the spaces and parentheses that a rule adds will go again.
        let size = |text: &str| text.bytes().filter(|byte| !b" ()".contains(byte)).count();
        let (mut before, mut after) = (0, 0);
        for (place, with) in &self.changes {
            before += size(&self.draft.text[place.clone()]);
            after += size(with);
        }
        (!collide && after <= before + MAX_GROWTH).then(|| self.draft.edit(rule, self.changes))
    }
}

/// `value` spelt so that it has the type `ty` wherever it stands, if there is a short way.
pub(super) fn with_type(rewrite: &Rewrite, value: &Expr, ty: &str) -> Option<String> {
    let mut inner = value;
    loop {
        let (end, addition) = match inner {
            Expr::Lit(syn::ExprLit {
                lit: syn::Lit::Int(n),
                ..
            }) if n.suffix().is_empty() => (range(inner).end, ty.to_owned()),
            Expr::Lit(syn::ExprLit {
                lit: syn::Lit::Float(_),
                ..
            }) => {
                return Some(format!("{} as {ty}", rewrite.text(range(value))));
            }
            Expr::MethodCall(call) => match call.method.to_string().as_str() {
                "unwrap" | "expect" | "unwrap_or" => {
                    inner = &call.receiver;
                    continue;
                }
                "collect" | "sum" | "product" | "parse" if call.turbofish.is_none() => {
                    (range(&call.method).end, format!("::<{ty}>"))
                }
                "into" => {
                    return Some(format!(
                        "<{ty}>::from({})",
                        rewrite.text(range(&call.receiver))
                    ));
                }
                _ => return None,
            },
            _ => return None,
        };
        let whole = range(value);
        return Some(rewrite.text(whole.start..end) + &addition + &rewrite.text(end..whole.end));
    }
}

/// A name or a literal stays bare, since it may land in a pattern.
fn parenthesized(value: &str) -> String {
    match syn::parse_str(value) {
        Ok(Expr::Lit(_) | Expr::Path(_)) => value.to_owned(),
        _ => format!("({value})"),
    }
}

/// The `x` of `&x` or `&mut x`.
fn referent(value: &str) -> Option<String> {
    match syn::parse_str(value) {
        Ok(Expr::Reference(reference)) => Some(parenthesized(&value[range(&reference.expr)])),
        _ => None,
    }
}
