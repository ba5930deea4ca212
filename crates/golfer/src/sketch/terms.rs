//! From the type of something that a gap can read, to the terms that it gives.

use golf_search::sketch::{Term, Type};
use golf_source::integer::Integer;

/// How many of a list's first elements are terms.
const ELEMENTS: usize = 4;

#[derive(Clone)]
pub(super) struct TermSource {
    pub(super) term: Term,
    /// The code that gives its value as an `i64`.
    pub(super) code: String,
    /// It is behind one `&`, which arithmetic looks through.
    pub(super) is_reference: bool,
    /// It is a part of what was read, and not the whole.
    pub(super) is_part: bool,
}

/// A type that can be searched, with the references that lead to it.
pub(super) fn scalar(ty: &syn::Type) -> Option<(Type, Vec<&syn::TypeReference>)> {
    let (inner, references) = dereferenced(ty);
    let syn::Type::Path(path) = inner else {
        return None;
    };
    let ty = match &*path.path.get_ident()?.to_string() {
        "bool" => Type::Bool,
        "char" => Type::Char,
        name => Type::Integer(name.parse().ok()?),
    };
    Some((ty, references))
}

fn dereferenced(mut ty: &syn::Type) -> (&syn::Type, Vec<&syn::TypeReference>) {
    let mut references = Vec::new();
    while let syn::Type::Reference(reference) = ty {
        references.push(reference);
        ty = &reference.elem;
    }
    (ty, references)
}

/// The term for `read` itself, if its type can be searched.
pub(super) fn whole(read: &str, ty: &syn::Type) -> Option<TermSource> {
    let (ty, references) = scalar(ty)?;
    let is_reference = references
        .last()
        .is_some_and(|innermost| innermost.mutability.is_none());
    let stars = "*".repeat(references.len());
    // Naming the type keeps what the rest of the site told rustc about it.
    let value = format!("::std::convert::identity::<{ty}>({stars}({read}))");
    Some(TermSource {
        term: Term {
            text: format!("{}{read}", &stars[usize::from(is_reference)..]),
            ty,
        },
        code: match ty {
            Type::Integer(ty) if ty.bits > 64 => format!(
                "<i64 as ::std::convert::TryFrom<_>>::try_from({value}).unwrap_or(i64::MIN)"
            ),
            _ => format!("{value}as i64"),
        },
        is_reference,
        is_part: false,
    })
}

/// That, or else the terms for its fields, its first elements and its length.
pub(super) fn all(read: &str, ty: &syn::Type) -> Vec<TermSource> {
    if let Some(term) = whole(read, ty) {
        return vec![term];
    }
    let element = |ty: &syn::Type, index: usize| {
        let mut term = whole(&format!("{read}[{index}]"), ty)?;
        term.code = format!("if {index}<{read}.len(){{{}}}else{{i64::MIN}}", term.code);
        Some(term)
    };
    let length = || {
        whole(
            &format!("{read}.len()"),
            &syn::parse_str(Integer::USIZE.name()).ok()?,
        )
    };
    let list = |ty| {
        Vec::from_iter(
            (0..ELEMENTS)
                .filter_map(|index| element(ty, index))
                .chain(length()),
        )
    };
    let mut terms = match dereferenced(ty).0 {
        syn::Type::Tuple(tuple) => (0..)
            .zip(&tuple.elems)
            .filter_map(|(index, ty): (u8, _)| whole(&format!("{read}.{index}"), ty))
            .collect(),
        syn::Type::Array(array) => {
            let length = golf_source::integer::IntegerLiteral::of_expr(&array.len)
                .and_then(|length| length.to_u128());
            let count = length.map_or(0, |length| length.min(2 * ELEMENTS as u128) as usize);
            (0..count)
                .filter_map(|index| whole(&format!("{read}[{index}]"), &array.elem))
                .collect()
        }
        syn::Type::Slice(slice) => list(&slice.elem),
        syn::Type::Path(path) => match path
            .path
            .segments
            .last()
            .map(|last| (last.ident.to_string(), &last.arguments))
        {
            Some((name, syn::PathArguments::AngleBracketed(arguments))) if name == "Vec" => {
                match arguments.args.first() {
                    Some(syn::GenericArgument::Type(element)) => list(element),
                    _ => Vec::new(),
                }
            }
            Some((name, _)) if name == "str" || name == "String" => length().into_iter().collect(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    terms.iter_mut().for_each(|term| term.is_part = true);
    terms
}
