//! The items of a module, without the module.

use golf_source::syntax::range;
use syn::{Item, ItemMod};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const DISSOLVE: Rule = Rule::new(
    Likely,
    "items without their module",
    "mod m{pub fn g(){super::h()}}fn f(){m::g()}",
    "pub fn g(){h()}fn f(){g()}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[DISSOLVE],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let edit = |item: &Item| match item {
        Item::Mod(module) => dissolved(draft, module),
        _ => None,
    };
    draft.outline().items.iter().filter_map(edit).collect()
}

fn dissolved(draft: &Draft, module: &ItemMod) -> Option<Edit> {
    let braces = module.content.as_ref()?.0.span.join().byte_range();
    let (mut rewrite, name) = (Rewrite::new(draft), module.ident.to_string());
    let is_needless = |word: &str| [&name, "crate", "self", "super"].contains(&word);
    for pair in draft.tokens.windows(2) {
        if is_needless(pair[0].text) && pair[1].text == "::" {
            rewrite.put(pair[0].offset..pair[1].end(), "");
        }
    }
    for item in &draft.outline().items {
        if let Item::Use(import) = item
            && draft
                .text_of(&import.tree)
                .split("::")
                .next()
                .is_some_and(is_needless)
        {
            rewrite.put(range(item), "");
        }
    }
    rewrite.put(
        range(module),
        rewrite.text(braces.start + 1..braces.end - 1),
    );
    rewrite.finish(DISSOLVE)
}
