//! The shortest names for all that the source declares.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use golf_source::bindings::{Binding, Role};
use golf_source::entry::{Form, MAIN, SHORTEST_NAME};
use golf_source::syntax::{Tree, encloses, range};
use syn::Item;

use super::Proposer;
use crate::shorten::edit::{Draft, Edit, short_names};
use crate::shorten::rule::Chance::Sure;
use crate::shorten::rule::Rule;

pub(in crate::shorten) const RENAME: Rule =
    Rule::new(Sure, "short names", "|total|total+1", "|a|a+1");

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[RENAME],
    edits,
};

/// Any choice of these edits can be made together. Bindings with one name keep one name, so that
/// `S{x}` and shadowing still mean the same. While the letters last, each stands for just one old name.
pub(in crate::shorten) fn edits(draft: &Draft) -> Vec<Edit> {
    let mut by_name = BTreeMap::<&str, Vec<&Binding>>::new();
    for binding in draft
        .bindings()
        .all()
        .filter(|binding| binding.name.len() > 1)
    {
        by_name.entry(&binding.name).or_default().push(binding);
    }
    by_name.retain(|&name, all| {
        name != MAIN && name != "self" && all.iter().all(|binding| binding.role != Role::Import)
    });
    // Each outermost item or method, with the words that it has.
    let mut parts = Vec::from_iter(parts(draft).into_iter().map(|part| {
        let words = draft.tokens[draft.tokens_in(&part)]
            .iter()
            .map(|token| token.text.to_owned());
        (HashSet::<String>::from_iter(words), part)
    }));
    let (mut edits, mut taken) = (Vec::new(), HashSet::new());
    // The judge must still find the entry, so it can take only one shorter name.
    if let Form::Items(entry) = &draft.form
        && by_name.remove(entry.name).is_some()
    {
        edits.push(renaming(draft, entry.name, SHORTEST_NAME));
        taken.insert(SHORTEST_NAME.to_owned());
    }
    let mut by_use = Vec::from_iter(by_name);
    by_use.sort_by_key(|(_, all)| {
        Reverse(
            all.iter()
                .map(|binding| binding.uses.len() + 1)
                .sum::<usize>(),
        )
    });
    for (name, all) in by_use {
        let are_variables = all.iter().all(|binding| binding.is_variable());
        let own_parts =
            |part: &Range<usize>| all.iter().any(|binding| encloses(part, &binding.place));
        // Items leave the start of the alphabet to the variables.
        let letters = String::from_iter(('a'..='z').chain('A'..='Z'));
        let letters = if are_variables {
            letters
        } else {
            letters.chars().rev().collect()
        };
        let is_new = |short: &String| !draft.has_token(short) && !taken.contains(short);
        let is_free_here = |short: &String| {
            are_variables
                && short != SHORTEST_NAME
                && parts
                    .iter()
                    .all(|(words, part)| !own_parts(part) || !words.contains(short))
        };
        let short = (letters.chars().map(String::from).find(is_new))
            .or_else(|| ('a'..='z').map(String::from).find(is_free_here))
            .or_else(|| short_names(letters.chars()).find(is_new));
        if let Some(short) = short.filter(|short| short.len() < name.len()) {
            edits.push(renaming(draft, name, &short));
            let own = parts
                .iter_mut()
                .filter(|(_, part)| !are_variables || own_parts(part));
            own.for_each(|(words, _)| _ = words.insert(short.clone()));
            taken.insert(short);
        }
    }
    edits
}

/// The outermost items and methods, which share no variables.
fn parts(draft: &Draft) -> Vec<Range<usize>> {
    let parts = |item: &Item| match item {
        Item::Impl(block) => block.items.iter().map(range).collect(),
        _ => vec![range(item)],
    };
    match &draft.tree {
        Some(Tree::Items(file)) => file.items.iter().flat_map(parts).collect(),
        _ => Vec::from_iter(Some(0..draft.text.len())),
    }
}

/// Renames everything that is called `from`.
pub(in crate::shorten) fn renaming(draft: &Draft, from: &str, to: &str) -> Edit {
    let named = draft
        .bindings()
        .all()
        .filter(|binding| binding.name == from);
    let mut places =
        Vec::from_iter(named.flat_map(|binding| binding.places().chain([binding.place.clone()])));
    places.sort_by_key(|place| place.start);
    places.dedup();
    draft.replace_all(RENAME, places, to)
}
