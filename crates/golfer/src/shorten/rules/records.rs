//! Tuples and numbers in place of the draft's own types.

use std::ops::Range;

use golf_source::bindings::Usage;
use golf_source::syntax::range;
use syn::{Expr, Fields, Item, ItemEnum, ItemStruct, Member, Pat};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::literal;
use crate::shorten::rewrite::{Rewrite, with_type};
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const TUPLE: Rule = Rule::new(
    Likely,
    "a tuple for a struct",
    "struct S{a:u8,b:u8}fn f(a:u8)->u8{let s=S{b:1,a};s.b}",
    "fn f(a:u8)->u8{let s=(a,1);s.1}",
);
const NUMBERS: Rule = Rule::new(
    Likely,
    "numbers for an enum",
    "enum E{A,B}fn f(e:E)->u8{match e{E::A=>5,E::B=>7}}",
    "fn f(e:u8)->u8{match e{0=>5,_=>7}}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[TUPLE, NUMBERS],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for item in &draft.outline().items {
        match item {
            Item::Struct(record) => edits.extend(
                [Literals::Bare, Literals::Typed]
                    .into_iter()
                    .filter_map(|literals| as_tuple(draft, record, literals)),
            ),
            Item::Enum(choices) => edits.extend(
                ["u8", "usize"]
                    .into_iter()
                    .filter_map(|ty| as_numbers(draft, choices, ty)),
            ),
            _ => {}
        }
    }
    edits
}

/// Puts `ty` wherever `name` is used as a type.
fn replace_type(rewrite: &mut Rewrite, draft: &Draft, name: &syn::Ident, ty: &str) -> Option<()> {
    let uses = draft.bindings().declared_by(name)?.uses.iter();
    uses.filter(|used| used.usage == Usage::Type)
        .for_each(|used| rewrite.put(used.place.clone(), ty));
    Some(())
}

/// Whether a number keeps the type of its field, which a method on it needs.
#[derive(Clone, Copy, PartialEq)]
enum Literals {
    Bare,
    Typed,
}

fn as_tuple(draft: &Draft, record: &ItemStruct, literals: Literals) -> Option<Edit> {
    let members = Vec::from_iter(record.fields.members());
    // A single field needs no tuple.
    let tuple = |parts: Vec<String>| match &parts[..] {
        [only] if syn::parse_str::<syn::Type>(only).is_ok() => only.clone(),
        _ => format!("({})", parts.join(",")),
    };
    let ty = tuple(
        record
            .fields
            .iter()
            .map(|field| draft.text_of(&field.ty).to_owned())
            .collect(),
    );
    let (mut rewrite, name) = (Rewrite::new(draft), record.ident.to_string());
    replace_type(&mut rewrite, draft, &record.ident, &ty)?;
    // The fields in the order of the declaration. A pattern may leave some out.
    let in_order = |rewrite: &Rewrite, fields: Vec<(&Member, Range<usize>)>| {
        let text = |member| {
            fields
                .iter()
                .find(|(own, _)| *own == member)
                .map_or("_".into(), |(_, place)| rewrite.text(place.clone()))
        };
        tuple(members.iter().map(text).collect())
    };
    for pattern in &draft.outline().patterns {
        match pattern {
            Pat::Struct(parts) if parts.path.is_ident(&name) => {
                let fields = parts
                    .fields
                    .iter()
                    .map(|field| (&field.member, range(&field.pat)));
                rewrite.put(range(pattern), in_order(&rewrite, fields.collect()));
            }
            Pat::TupleStruct(parts) if parts.path.is_ident(&name) => {
                rewrite.put(range(&parts.path), "")
            }
            _ => {}
        }
    }
    for expr in &draft.outline().exprs {
        match expr {
            Expr::Struct(value) if value.path.is_ident(&name) => {
                for field in value.fields.iter().filter(|_| literals == Literals::Typed) {
                    let index = members.iter().position(|member| *member == field.member)?;
                    let ty = draft.text_of(&record.fields.iter().nth(index)?.ty);
                    let typed = with_type(&rewrite, &field.expr, ty);
                    typed
                        .into_iter()
                        .for_each(|typed| rewrite.put(range(&field.expr), typed));
                }
                let fields = value
                    .fields
                    .iter()
                    .map(|field| (&field.member, range(&field.expr)));
                rewrite.put(range(expr), in_order(&rewrite, fields.collect()));
            }
            Expr::Call(call) if draft.text_of(&call.func) == name => {
                rewrite.put(range(&call.func), "")
            }
            Expr::Call(call) if draft.text_of(&call.func) == format!("{name}::default") => {
                let zeros = record
                    .fields
                    .iter()
                    .map(|field| zero(draft.text_of(&field.ty)));
                rewrite.put(range(expr), tuple(zeros.collect()));
            }
            Expr::Field(field) if members.len() == 1 && members[0] == field.member => {
                rewrite.put(range(&field.dot_token).start..range(field).end, "")
            }
            Expr::Field(field) => {
                let index = members.iter().position(|member| *member == field.member);
                index
                    .into_iter()
                    .for_each(|index| rewrite.put(range(&field.member), index.to_string()));
            }
            _ => {}
        }
    }
    rewrite.put(range(record), "");
    rewrite.finish(TUPLE)
}

/// The default value of a type.
fn zero(ty: &str) -> String {
    match ty {
        "bool" => "false".into(),
        _ if ty.starts_with(['u', 'i']) => format!("0{ty}"),
        _ if ty.starts_with("Vec<") => "vec![]".into(),
        _ => format!("<{ty}>::default()"),
    }
}

fn as_numbers(draft: &Draft, choices: &ItemEnum, ty: &str) -> Option<Edit> {
    let (mut rewrite, name) = (Rewrite::new(draft), choices.ident.to_string());
    replace_type(&mut rewrite, draft, &choices.ident, ty)?;
    let mut items = draft.outline().items.iter();
    let import = items.find(|item| draft.text_of(item).starts_with(&format!("use {name}::")));
    let (mut paths, mut value) = (Vec::new(), -1);
    for variant in &choices.variants {
        let Fields::Unit = variant.fields else {
            return None;
        };
        value = variant
            .discriminant
            .as_ref()
            .map_or(Some(value + 1), |(_, given)| literal::number(given))?;
        paths.push((format!("{name}::{}", variant.ident), value));
        paths.extend(import.map(|_| (variant.ident.to_string(), value)));
    }
    let value_of = |place: &Range<usize>| {
        paths
            .iter()
            .find(|(path, _)| *path == draft.text[place.clone()])
            .map(|(_, value)| value)
    };
    let outline = draft.outline();
    for place in outline
        .exprs
        .iter()
        .map(range)
        .chain(outline.patterns.iter().map(range))
    {
        if let Some(value) = value_of(&place) {
            rewrite.put(place, value.to_string());
        }
    }
    // The arms that covered the enum do not cover every number.
    for expr in &outline.exprs {
        if let Expr::Match(choice) = expr
            && let Some(last) = choice.arms.last()
            && rewrite.text(range(&last.pat)) != draft.text_of(&last.pat)
        {
            rewrite.put(range(&last.pat), "_");
        }
    }
    import.iter().for_each(|item| rewrite.put(range(item), ""));
    rewrite.put(range(choices), "");
    rewrite.finish(NUMBERS)
}
