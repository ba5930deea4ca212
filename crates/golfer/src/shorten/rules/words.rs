//! Savings that show in a few neighbouring tokens.

use golf_source::tokens::{Kind, Token, before_bracket};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rule::Chance::{Maybe, Sure};
use crate::shorten::rule::Rule;

const COMMA: Rule = Rule::new(Sure, "drop a comma", "|x|[x,1,]", "|x|[x,1]");
const SEMICOLON: Rule = Rule::new(Sure, "drop a semicolon", "|x|{g(x);}", "|x|{g(x)}");
const VISIBILITY: Rule = Rule::new(Sure, "drop `pub`", "pub fn f(){}", "fn f(){}");
const ATTRIBUTE: Rule = Rule::new(Sure, "drop an attribute", "#[inline]fn f(){}", "fn f(){}");
const DERIVE: Rule = Rule::new(
    Maybe,
    "drop a derive",
    "#[derive(Debug)]struct S;fn f(){}",
    "struct S;fn f(){}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[COMMA, SEMICOLON, VISIBILITY, ATTRIBUTE, DERIVE],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let tokens = &draft.tokens;
    let texts: Vec<_> = tokens.iter().map(|token| token.text).collect();
    let mut edits = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let mut remove = |rule, count: usize| {
            edits.push(draft.replace(rule, token.offset..tokens[index + count - 1].end(), ""));
        };
        // The tokens from here through the bracket that opens `skip` tokens on.
        let through = |skip: usize| skip + group_length(&tokens[index + skip..]);
        let before = index.checked_sub(1).map_or("", |before| texts[before]);
        match texts[index..] {
            [",", ")" | "]" | "}" | ">" | "|", ..] => remove(COMMA, 1),
            [",", ..] if before == "}" && follows_arm(&tokens[..index]) => remove(COMMA, 1),
            [";", "}", ..] => remove(SEMICOLON, 1),
            [";", ..] if matches!(before, "{" | "}" | ";") => remove(SEMICOLON, 1),
            ["pub", "(", "crate" | "super" | "self", ..] => remove(VISIBILITY, through(1)),
            ["pub", ..] => remove(VISIBILITY, 1),
            ["#", "[", "derive", "(", _, ")", ..] => remove(DERIVE, through(1)),
            ["#", "[", "derive", ..] => {}
            ["#", "[", ..] => remove(ATTRIBUTE, through(1)),
            ["#", "!", "[", ..] => remove(ATTRIBUTE, through(2)),
            [_, ",", ..] if token.kind == Kind::Word && is_derived(tokens, index) => {
                remove(DERIVE, 2)
            }
            [",", _, ")", ..] if is_derived(tokens, index) => remove(DERIVE, 2),
            _ => {}
        }
    }
    edits
}

/// How many tokens are in the bracketed group that `tokens` starts with.
fn group_length(tokens: &[Token]) -> usize {
    2 + tokens[1..]
        .iter()
        .take_while(|token| token.depth > tokens[0].depth)
        .count()
}

/// Whether the tokens end in `=> {…}`, or an arm's `if` or `match`.
fn follows_arm(tokens: &[Token]) -> bool {
    let depth = tokens.last().map_or(0, |token| token.depth);
    let level = tokens
        .iter()
        .rev()
        .take_while(|token| token.depth >= depth)
        .filter(|token| token.depth == depth);
    let arm: Vec<_> = level
        .map(|token| token.text)
        .take_while(|&text| text != ",")
        .collect();
    let arrow = arm.iter().position(|&text| text == "=>");
    arrow.is_some_and(|arrow| {
        arrow > 0 && ["{", "if", "match", "for", "while", "loop"].contains(&arm[arrow - 1])
    })
}

/// Whether the token is directly inside `derive(…)`.
fn is_derived(tokens: &[Token], index: usize) -> bool {
    before_bracket(tokens, index).is_some_and(|token| token.text == "derive")
}
