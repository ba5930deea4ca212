//! Writes a line's right side.

use golf_source::bindings::Binding;

use super::matcher::Captures;
use super::{Hole, HoleKind};
use crate::shorten::edit::Draft;
use crate::shorten::nodes::opposite;
use crate::shorten::rewrite::Rewrite;

#[derive(Default)]
pub(super) struct Template {
    pub(super) parts: Vec<Part>,
    /// Its `where`: the hole of a variable, and what replaces that inside the other holes.
    pub(super) substitution: Option<(usize, Vec<Part>)>,
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Text(&'static str),
    Hole(usize),
    TypeOf(usize),
    /// `$#`, which counts the uses of the pattern's variable.
    UseNumber,
}

impl Template {
    /// `None` if it needs a type that is not known.
    pub(super) fn fill(
        &self,
        draft: &Draft,
        holes: &[Hole],
        captures: &Captures,
        number: usize,
    ) -> Option<String> {
        let write = |parts: &[Part], rewrite: &Rewrite| {
            let mut out = String::new();
            for &part in parts {
                match part {
                    Part::Text(text) => out += text,
                    Part::UseNumber => out += &number.to_string(),
                    Part::TypeOf(hole) => {
                        let code = &draft.text[draft.bytes_of(captures[hole].as_ref()?)];
                        out += draft.types.of(code)?.trim_start_matches('&');
                    }
                    Part::Hole(hole) => match (&holes[hole].kind, &captures[hole]) {
                        (HoleKind::Expression(_), Some(tokens)) => {
                            let (bytes, nodes) = (draft.bytes_of(tokens), draft.nodes());
                            let code = rewrite.text(bytes.clone());
                            let is_unchanged = code == draft.text[bytes];
                            match out.ends_with('!').then(|| opposite(&code)).flatten() {
                                Some(opposite) => {
                                    out.pop();
                                    out += &format!("({opposite})");
                                }
                                _ if is_unchanged && nodes.atoms.contains(tokens) => out += &code,
                                _ => out += &format!("({code})"),
                            }
                        }
                        (_, Some(tokens)) if tokens.is_empty() => {}
                        (_, Some(tokens)) => out += &rewrite.text(draft.bytes_of(tokens)),
                        (_, None) => {
                            let earlier = holes[..hole]
                                .iter()
                                .filter(|hole| hole.kind == HoleKind::New);
                            out += &draft.unused_names().nth(earlier.count())?;
                        }
                    },
                }
            }
            Some(out)
        };
        let mut rewrite = Rewrite::new(draft);
        if let Some((hole, value)) = &self.substitution {
            let name = draft.tokens[captures[*hole].as_ref()?.end - 1].bytes();
            let is_it = |binding: &&Binding| binding.place == name || binding.is_used_in(&name);
            let value = write(value, &rewrite)?;
            let variable = draft.bindings().iter().find(is_it)?;
            rewrite.substitute_referent(variable, value.trim_start_matches('&'));
            rewrite.put(name.clone(), &draft.text[name]);
        }
        write(&self.parts, &rewrite)
    }
}
