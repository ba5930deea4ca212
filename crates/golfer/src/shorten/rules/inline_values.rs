//! A value in the place of the name that stands for it.

use golf_source::bindings::{Binding, Role};
use golf_source::syntax::range;
use syn::{Expr, Item};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit, Replacement};
use crate::shorten::parts::constant;
use crate::shorten::rewrite::{Rewrite, with_type};
use crate::shorten::rule::Chance::{Likely, Sure};
use crate::shorten::rule::Rule;
use crate::shorten::slots::lets;

const LET: Rule = Rule::new(
    Likely,
    "inline a `let`",
    "|x|{let y=x+1;y*2}",
    "|x|{(x+1)*2}",
);
const CONSTANT: Rule = Rule::new(
    Sure,
    "inline a constant",
    "const N:u8=9;fn f(x:u8)->u8{x%N}",
    "fn f(x:u8)->u8{x%9}",
);
const LOCAL: Rule = Rule::new(
    Likely,
    "a `let` for a constant",
    "const T:[u8;2]=[5,7];fn f(x:usize)->u8{T[x]*T[x/2]}",
    "fn f(x:usize)->u8{let T=[5,7];T[x]*T[x/2]}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[LET, CONSTANT, LOCAL],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let (outline, bindings) = (draft.outline(), draft.bindings());
    let (mut edits, unchanged) = (Vec::new(), Rewrite::new(draft));
    for statement in lets(&outline.blocks) {
        for (index, slot) in statement.slots.iter().enumerate() {
            let Some(binding) = bindings.bound_by(slot.pattern) else {
                continue;
            };
            let holds_state = binding.role == Role::MutableVariable && binding.uses.len() > 1;
            let mut uses = binding.uses.iter();
            if !holds_state
                && uses.all(|used| bindings.can_move(&range(slot.value), used.place.start))
            {
                let rest = statement.without(index, &unchanged);
                let removal = (statement.place.clone(), rest);
                edits.extend(inline(draft, LET, binding, slot.ty, slot.value, removal));
            }
        }
    }
    for item in &outline.items {
        if let Some((ident, ty, value)) = constant(item)
            && let Some(binding) = bindings.declared_by(ident)
        {
            edits.extend(as_local(draft, item, binding, value));
            if !binding.uses.is_empty() {
                let removal = (range(item), String::new());
                edits.extend(inline(draft, CONSTANT, binding, Some(ty), value, removal));
            }
        }
    }
    edits
}

/// For a constant that is too long to write out at each use.
fn as_local(draft: &Draft, item: &Item, binding: &Binding, value: &Expr) -> Option<Edit> {
    let places = Vec::from_iter(binding.places());
    let mut rewrite = Rewrite::new(draft);
    rewrite.put(range(item), "");
    let statement = format!("let {}={};", binding.name, draft.text_of(value));
    rewrite
        .declare(&places, &statement)
        .filter(|_| places.len() > 1)?;
    rewrite.finish(LOCAL)
}

/// Once with the value as it is, and once with its type spelt out.
/// `removal` is the statement that declares `binding`, and what is to be left of it.
fn inline(
    draft: &Draft,
    rule: Rule,
    binding: &Binding,
    ty: Option<&syn::Type>,
    value: &Expr,
    removal: Replacement,
) -> Vec<Edit> {
    let plain = draft.text_of(value);
    let typed = ty.and_then(|ty| with_type(&Rewrite::new(draft), value, draft.text_of(ty)));
    let edit = |value: String| {
        let mut rewrite = Rewrite::new(draft);
        rewrite.substitute(&[(binding, value)]);
        rewrite.put(removal.0.clone(), &removal.1);
        rewrite.finish(rule)
    };
    [plain.to_owned()]
        .into_iter()
        .chain(typed)
        .filter_map(edit)
        .collect()
}
