//! Imports, type aliases, and items that nothing uses.

use std::collections::BTreeMap;
use std::ops::Range;

use golf_source::bindings::{Binding, Usage};
use golf_source::entry::{Form, MAIN};
use golf_source::syntax::{encloses, range};
use syn::{Item, UseTree};

use super::Proposer;
use crate::shorten::callables::{CallableKind, callables};
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::{Likely, Maybe, Sure};
use crate::shorten::rule::Rule;

const UNUSED: Rule = Rule::new(
    Sure,
    "drop an unused item",
    "const N:u8=1;fn f(){}",
    "fn f(){}",
);
/// Only the compiler knows whether an import, a module or a trait is needed.
const UNNEEDED: Rule = Rule::new(
    Maybe,
    "drop an item that is not needed",
    "use std::io::Read;fn f(){}",
    "fn f(){}",
);
const ALIAS: Rule = Rule::new(
    Sure,
    "inline a type alias",
    "type T=u8;fn f(x:T){}",
    "fn f(x:u8){}",
);
const IMPORT: Rule = Rule::new(
    Likely,
    "inline a `use`",
    "use std::env;fn f(){env::args();}",
    "fn f(){std::env::args();}",
);
const GLOB: Rule = Rule::new(
    Likely,
    "import with `*`",
    "use std::io::{Read,stdin};fn f(){}",
    "use std::io::*;fn f(){}",
)
.finishing();

const NEW_IMPORT: Rule = Rule::new(
    Likely,
    "a `use` for a repeated path",
    "fn f(){std::io::copy(std::io::stdin(),std::io::stdout())}",
    "use std::io::*;fn f(){copy(stdin(),stdout())}",
)
.finishing();
const JOIN: Rule = Rule::new(
    Sure,
    "one `use`",
    "use std::io::*;use std::iter::*;fn f(){}",
    "use std::{io::*,iter::*};fn f(){}",
)
.finishing();

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[UNUSED, UNNEEDED, ALIAS, IMPORT, GLOB, NEW_IMPORT, JOIN],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let outline = draft.outline();
    let mut edits = Vec::new();
    for item in &outline.items {
        match item {
            Item::Use(import) => {
                let importer = Importer {
                    draft,
                    item: range(item),
                };
                importer.visit(&import.tree, "", None, &mut edits);
            }
            Item::Type(alias) => edits.extend(inline_alias(draft, alias)),
            _ => {}
        }
        let removal = match item {
            Item::Impl(block) => block.trait_.is_some().then_some(UNNEEDED),
            Item::Use(_) | Item::Mod(_) | Item::Trait(_) => Some(UNNEEDED),
            _ => is_unused(draft, item).then_some(UNUSED),
        };
        edits.extend(removal.map(|rule| draft.replace(rule, range(item), "")));
    }
    edits.extend(new_imports(draft));
    edits.extend(joined_imports(draft));
    for method in callables(draft) {
        if matches!(method.kind, CallableKind::Method { .. }) && method.calls.is_empty() {
            edits.push(draft.replace(UNUSED, method.removal.0, ""));
        }
    }
    edits
}

fn is_unused(draft: &Draft, item: &Item) -> bool {
    let name = match item {
        Item::Fn(function) => &function.sig.ident,
        Item::Const(syn::ItemConst { ident, .. })
        | Item::Static(syn::ItemStatic { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. }) => ident,
        _ => return false,
    };
    let is_entry = match &draft.form {
        Form::Items(entry) => name == entry.name,
        Form::Program => name == MAIN,
        Form::Expression => false,
    };
    let mut uses = draft
        .bindings()
        .declared_by(name)
        .into_iter()
        .flat_map(|binding| &binding.uses);
    !is_entry && uses.all(|used| encloses(&range(item), &used.place))
}

/// One for `std`, and one for each of its modules that several paths go through.
fn new_imports(draft: &Draft) -> Vec<Edit> {
    let mut places = BTreeMap::<&str, Vec<Range<usize>>>::new();
    for (index, token) in draft.tokens.iter().enumerate() {
        if token.text == "std" && (index == 0 || draft.tokens[index - 1].text != "use") {
            let separators = [1, 3].map(|ahead| draft.tokens.get(index + ahead));
            for last in separators
                .into_iter()
                .map_while(|last| last.filter(|last| last.text == "::"))
            {
                let place = token.offset..last.end();
                places
                    .entry(&draft.text[place.clone()])
                    .or_default()
                    .push(place);
            }
        }
    }
    let edit = |(prefix, places): (&str, Vec<Range<usize>>)| {
        let (mut rewrite, import) = (Rewrite::new(draft), format!("use {prefix}*;"));
        rewrite.put_all(places.clone(), "");
        match draft.form {
            Form::Expression => _ = rewrite.declare(&places, &import)?,
            Form::Items(_) | Form::Program => rewrite.put(0..0, &import),
        }
        rewrite.finish(NEW_IMPORT)
    };
    places.retain(|_, places| places.len() > 1);
    places.into_iter().filter_map(edit).collect()
}

fn joined_imports(draft: &Draft) -> Option<Edit> {
    let from_std = |item: &Item| {
        let path = draft
            .text_of(item)
            .strip_prefix("use std::")?
            .strip_suffix(';')?;
        Some((
            range(item),
            path.strip_prefix('{')
                .and_then(|list| list.strip_suffix('}'))
                .unwrap_or(path),
        ))
    };
    let (places, paths): (Vec<_>, Vec<_>) =
        draft.outline().items.iter().filter_map(from_std).unzip();
    let (mut rewrite, joined) = (
        Rewrite::new(draft),
        format!("use std::{{{}}};", paths.join(",")),
    );
    let (first, others) = places
        .split_first()
        .filter(|(_, others)| !others.is_empty())?;
    rewrite.put_all(others.to_vec(), "");
    rewrite.put(first.clone(), &joined);
    rewrite.finish(JOIN)
}

fn inline_alias(draft: &Draft, alias: &syn::ItemType) -> Option<Edit> {
    let (mut rewrite, ty) = (Rewrite::new(draft), draft.text_of(&alias.ty));
    for used in &draft.bindings().declared_by(&alias.ident)?.uses {
        match used.usage {
            Usage::PathStart if ty.contains(['<', '[', '(']) => {
                rewrite.put(used.place.clone(), format!("<{ty}>"))
            }
            _ => rewrite.put(used.place.clone(), ty),
        }
    }
    rewrite.put(range(alias), "");
    rewrite.finish(ALIAS)
}

/// Proposes edits to one `use`.
struct Importer<'t> {
    draft: &'t Draft<'t>,
    item: Range<usize>,
}

impl Importer<'_> {
    /// `prefix` is the path so far, and `element` is the innermost entry of a `{…}` that holds `tree`.
    fn visit(
        &self,
        tree: &UseTree,
        prefix: &str,
        element: Option<Range<usize>>,
        edits: &mut Vec<Edit>,
    ) {
        match tree {
            UseTree::Path(path) => {
                if !matches!(*path.tree, UseTree::Glob(_) | UseTree::Path(_)) {
                    edits.extend(self.glob(path));
                }
                self.visit(
                    &path.tree,
                    &format!("{prefix}{}::", path.ident),
                    element,
                    edits,
                );
            }
            UseTree::Group(group) => {
                if group.items.len() == 1 {
                    let only = self.draft.text_of(&group.items[0]);
                    edits.push(match only {
                        "self" => self.draft.replace(
                            IMPORT,
                            range(group).start.saturating_sub(2)..range(group).end,
                            "",
                        ),
                        _ => self.draft.replace(IMPORT, range(group), only),
                    });
                    return self.visit(&group.items[0], prefix, element, edits);
                }
                for tree in &group.items {
                    self.visit(tree, prefix, Some(range(tree)), edits);
                }
            }
            UseTree::Name(syn::UseName {
                ident: name @ ident,
            })
            | UseTree::Rename(syn::UseRename {
                ident,
                rename: name,
                ..
            }) => {
                let path = format!("{prefix}{ident}");
                let binding = self.draft.bindings().declared_by(name);
                edits.extend(
                    binding.and_then(|b| self.inline(b, path.trim_end_matches("::self"), element)),
                );
            }
            UseTree::Glob(_) => {}
        }
    }

    fn inline(&self, binding: &Binding, path: &str, element: Option<Range<usize>>) -> Option<Edit> {
        let mut rewrite = Rewrite::new(self.draft);
        rewrite.put_all(binding.places(), path);
        match element {
            Some(element) => rewrite.remove_element(element),
            None => rewrite.put(self.item.clone(), ""),
        }
        rewrite.finish(IMPORT)
    }

    /// All that the module holds is then in scope, so its name goes from paths too.
    fn glob(&self, module: &syn::UsePath) -> Option<Edit> {
        let (mut rewrite, names) = (Rewrite::new(self.draft), range(&module.tree));
        for binding in self.draft.bindings().iter() {
            if encloses(&names, &binding.place) && module.ident == binding.name {
                for used in binding
                    .uses
                    .iter()
                    .filter(|used| used.usage == Usage::PathStart)
                {
                    rewrite.put(used.place.start..used.place.end + "::".len(), "");
                }
            }
        }
        rewrite.put(names, "*");
        rewrite.finish(GLOB)
    }
}
