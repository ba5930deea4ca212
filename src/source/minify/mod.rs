//! Removes comments, and every space that Rust does not need.

mod context;
mod spacing;

use super::edition::Edition;
use super::tokens::{self, Kind, LexError, Token};

pub(crate) fn minify(text: &str, edition: Edition) -> Result<String, LexError> {
    let tokens = tokens::lex_with_docs(text)?;
    let contexts = context::of(&tokens);
    let is_kept = |&index: &usize| match tokens[index].kind {
        Kind::Doc => contexts[index].reads_docs,
        _ => contexts[index].in_macro || !demands_docs(&tokens, index),
    };
    let kept: Vec<_> = (0..tokens.len()).filter(is_kept).collect();

    let mut joiner = spacing::Joiner::new(edition);
    for (position, &index) in kept.iter().enumerate() {
        let token = tokens[index];
        let previous = position.checked_sub(1).map(|before| tokens[kept[before]]);
        let was_apart = previous.is_some_and(|previous| previous.end() < token.offset);
        let next = kept.get(position + 1).map(|&next| tokens[next]);
        joiner.push(token, was_apart, next, contexts[index]);
    }
    Ok(joiner.finish())
}

/// Whether this token is the `missing_docs` of a lint attribute, or its comma. With the
/// doc comments gone, `deny` would make that an error.
fn demands_docs(tokens: &[Token], index: usize) -> bool {
    let lint = if tokens[index].text == "," {
        index.saturating_sub(1)
    } else {
        index
    };
    tokens[lint].text == "missing_docs" && {
        let mut outside = tokens::before_bracket(tokens, lint);
        let (name, bracket) = (outside.next(), outside.next());
        name.is_some_and(|name| ["deny", "forbid"].contains(&name.text))
            && bracket.is_some_and(|b| b.kind != Kind::Word)
    }
}

#[cfg(test)]
mod tests;
