//! One integer type in place of two, so that the casts between them can go.

use std::collections::BTreeSet;

use golf_source::integer::Integer;
use golf_source::tokens::Token;

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rule::Chance::{Guess, Maybe};
use crate::shorten::rule::Rule;

const ONE_TYPE: Rule = Rule::new(
    Maybe,
    "one integer type",
    "|v|{let i:u32=g();v[i as usize]}",
    "|v|{let i:usize=g();v[i]}",
);

const NARROWEST: Rule = Rule::new(
    Guess,
    "a narrower type throughout",
    "fn f(a:u32)->u32{a}",
    "fn f(a:u8)->u8{a}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[ONE_TYPE, NARROWEST],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let names_a_type = |pair: &&[Token]| pair[1].text.parse::<Integer>().is_ok();
    let mentions = Vec::from_iter(draft.tokens.windows(2).filter(names_a_type));
    let types = BTreeSet::from_iter(mentions.iter().map(|pair| pair[1].text));
    let mut edits = Vec::new();
    for kept in &types {
        let own = mentions
            .iter()
            .map(|pair| pair[1])
            .filter(|ty| ty.text == *kept);
        let places = Vec::from_iter(own.map(|ty| ty.offset..ty.end()));
        for narrower in ["u8", "i8", "u32"]
            .into_iter()
            .filter(|ty| ty.len() < kept.len() && places.len() > 1)
        {
            edits.push(draft.replace_all(NARROWEST, places.clone(), narrower));
        }
        // With `kept` itself as the other type, only its casts go, and inference does the rest.
        for other in &types {
            let change = |pair: &&[Token]| match **pair {
                [before @ Token { text: "as", .. }, ty @ Token { text, .. }]
                    if text == *kept || text == *other =>
                {
                    Some((before.offset..ty.end(), String::new()))
                }
                [_, ty @ Token { text, .. }] if text == *other && other != kept => {
                    Some((ty.offset..ty.end(), kept.to_string()))
                }
                _ => None,
            };
            let changes = Vec::from_iter(mentions.iter().filter_map(change));
            if changes.len() > 1 {
                edits.push(draft.edit(ONE_TYPE, changes));
            }
        }
    }
    edits
}
