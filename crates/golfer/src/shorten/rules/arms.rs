//! Fewer and shorter arms in a `match`.

use golf_source::syntax::range;
use syn::{Expr, ExprMatch, Pat};

use super::Proposer;
use crate::shorten::choice::{self, is_catch_all, panics, spell_match};
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rule::Chance::{Guess, Likely, Maybe};
use crate::shorten::rule::Rule;

const LAST: Rule = Rule::new(
    Likely,
    "`_` for the last arm",
    "|x|match x{10=>5,2=>7,_=>todo!()}",
    "|x|match x{2=>7,_=>5}",
);
const DROP: Rule = Rule::new(
    Guess,
    "drop the last arm",
    "|x|match x{10=>Some(5),2=>Some(7),_=>None}",
    "|x|match x{2=>Some(7),_=>Some(5)}",
);
const MERGE: Rule = Rule::new(
    Likely,
    "merge arms",
    "|x|match x{1=>5,2=>7,3=>5,_=>0}",
    "|x|match x{1|3=>5,2=>7,_=>0}",
);
const RANGE: Rule = Rule::new(
    Maybe,
    "a shorter range in an arm",
    "|x|match x{0..=8=>5,_=>0}",
    "|x|match x{..9=>5,_=>0}",
)
.finishing();

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[LAST, DROP, MERGE, RANGE],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for expr in &draft.outline().exprs {
        let Expr::Match(choice) = expr else { continue };
        let subject = draft.text_of(&choice.expr);
        let spell = |arms: Vec<Arm>| spell_match(subject, &arms);
        let but_the_last = &choice.arms[..choice.arms.len().saturating_sub(1)];
        for (rule, kept) in [(LAST, &choice.arms[..]), (DROP, but_the_last)] {
            let texts = with_catch_all(draft, kept).into_iter().map(spell);
            edits.extend(draft.alternatives(rule, range(expr), texts));
        }
        edits.extend(draft.alternatives(MERGE, range(expr), merged(draft, choice).map(spell)));
        for arm in &choice.arms {
            edits.extend(draft.alternatives(RANGE, range(&arm.pat), ranges(draft, &arm.pat)));
        }
    }
    edits
}

/// The text of a pattern and of its body.
type Arm<'a> = (String, &'a str);

fn arms<'a>(draft: &Draft<'a>, all: &[syn::Arm]) -> Vec<Arm<'a>> {
    let texts = |arm: &syn::Arm| (draft.text_of(&arm.pat).to_owned(), draft.text_of(&arm.body));
    all.iter().map(texts).collect()
}

/// Without any arm that panics, and with `_` for the longest pattern or for the last.
fn with_catch_all<'a>(draft: &Draft<'a>, all: &[syn::Arm]) -> Vec<Vec<Arm<'a>>> {
    let mut kept = Vec::from_iter(all.iter().zip(arms(draft, all)));
    kept.retain(|(arm, _)| !panics(&arm.body));
    if kept.last().is_none_or(|(arm, _)| is_catch_all(&arm.pat)) {
        return Vec::new();
    }
    let kept = Vec::from_iter(kept.into_iter().map(|(_, texts)| texts));
    let longest = (0..kept.len()).max_by_key(|&index| kept[index].0.len());
    let mut choices = Vec::from_iter(longest.into_iter().chain([kept.len() - 1]));
    choices.dedup();
    let last = |index| {
        let mut arms = kept.clone();
        let (_, body) = arms.remove(index);
        arms.push(("_".into(), body));
        arms
    };
    choices.into_iter().map(last).collect()
}

/// One arm for each body. `None` if that changes nothing.
fn merged<'a>(draft: &Draft<'a>, choice: &ExprMatch) -> Option<Vec<Arm<'a>>> {
    let mut merged: Vec<Arm> = Vec::new();
    for (pattern, body) in arms(draft, &choice.arms) {
        match merged.iter().position(|&(_, other)| other == body) {
            Some(index) if pattern != "_" => merged[index].0 += &format!("|{pattern}"),
            earlier => {
                earlier.map(|index| merged.remove(index));
                merged.push((pattern, body));
            }
        }
    }
    (merged.len() < choice.arms.len()).then_some(merged)
}

/// Ranges that cover the pattern's keys, and perhaps some that other arms take or that never come.
fn ranges(draft: &Draft, pattern: &Pat) -> Vec<String> {
    let keys = choice::keys(pattern).unwrap_or_default();
    let (Some(first), Some(last)) = (
        keys.iter().map(|run| *run.start()).min(),
        keys.iter().map(|run| *run.end()).max(),
    ) else {
        return Vec::new();
    };
    let text = draft.text_of(pattern);
    let key = |code: i128| match text.starts_with('\'') {
        true => format!(
            "{:?}",
            u32::try_from(code)
                .ok()
                .and_then(char::from_u32)
                .unwrap_or_default()
        ),
        false => code.to_string(),
    };
    let (first, end, last) = (key(first), key(last + 1), key(last));
    let ranges = [
        format!("..{end}"),
        format!("..={last}"),
        format!("{first}.. "),
        format!("{first}..{end}"),
    ];
    ranges
        .into_iter()
        .filter(|range| range.len() < text.len())
        .collect()
}
