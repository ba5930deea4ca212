//! Newlines that can go, where the challenge ignores those at the end of the output.

use golf_source::format_string::FormatPiece;
use golf_source::syntax::range;
use syn::{Expr, Stmt};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::format::{self, Format, Sink};
use crate::shorten::parts::macro_of;
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::{Likely, Maybe};
use crate::shorten::rule::Rule;

const LAST: Rule = Rule::new(
    Maybe,
    "drop the last newline",
    r#"|a|print!("{a}\n")"#,
    r#"|a|print!("{a}")"#,
)
.finishing();
const FIRST: Rule = Rule::new(
    Likely,
    "start each line with the newline",
    r#"||{println!("a");for r in R{print!("{r}");g();println!()}}"#,
    "||{print!(\"a\");for r in R{print!(\"\n{r}\");g();}}",
)
.finishing();

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[LAST, FIRST],
    edits,
};

const NEWLINE: FormatPiece = FormatPiece::Char('\n');

fn edits(draft: &Draft) -> Vec<Edit> {
    let blocks = draft.outline().blocks.iter();
    let pairs = blocks.flat_map(|block| block.stmts.windows(2));
    let mut edits = Vec::from_iter(pairs.filter_map(|pair| rotated(draft, &pair[0], &pair[1])));
    if let Some((place, last)) = format::calls(draft).rfind(|(_, call)| call.sink == Sink::Print) {
        edits.extend(draft.alternatives(LAST, place, without_newline(draft, last)));
    }
    edits
}

/// The call without its last character, if that is a newline.
fn without_newline(draft: &Draft, mut format: Format) -> Option<String> {
    format.pieces.pop_if(|last| *last == NEWLINE)?;
    Some(if format.pieces.is_empty() {
        String::new()
    } else {
        format.spell(draft.charset)
    })
}

/// Moves the newline from the end of a loop's body to its start, and takes it from the print before the loop.
fn rotated(draft: &Draft, before: &Stmt, each: &Stmt) -> Option<Edit> {
    let Stmt::Expr(Expr::ForLoop(each), _) = each else {
        return None;
    };
    let [first, .., last] = &each.body.stmts[..] else {
        return None;
    };
    let mut rewrite = Rewrite::new(draft);
    for call in [macro_of(before)?, macro_of(last)?] {
        rewrite.put(
            range(call),
            without_newline(draft, Format::parse_print(draft.text, call)?)?,
        );
    }
    let mut start = Format::parse_print(draft.text, macro_of(first)?)?;
    start.pieces.insert(0, NEWLINE);
    rewrite.put(range(macro_of(first)?), start.spell(draft.charset));
    rewrite.finish(FIRST)
}
