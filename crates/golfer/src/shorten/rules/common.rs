//! What all the branches of a choice share, written once round the choice.

use std::ops::Range;

use golf_source::format_string::{FormatPiece, Placeholder};

use golf_source::syntax::range;
use syn::Expr;

use super::Proposer;
use crate::shorten::choice::{self, panics};
use crate::shorten::difference::shared_ends;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::format::{self, Format, Sink};
use crate::shorten::rule::Chance::{Likely, Maybe};
use crate::shorten::rule::Rule;

const CODE: Rule = Rule::new(
    Likely,
    "share code between branches",
    "|x|if x>1{g(x,5)}else{g(x,7)}",
    "|x|g(x,if x>1{5}else{7})",
);
const PRINT: Rule = Rule::new(
    Likely,
    "one print for all branches",
    r#"|x|if x>1{print!("<up>")}else{print!("<down>")}"#,
    r#"|x|print!("<{}>",if x>1{"up"}else{"down"})"#,
);

const ARMS: Rule = Rule::new(
    Likely,
    "one arm for similar arms",
    "|x|match x{1=>v.push(5),2=>v.push(7),_=>()}",
    "|x|match x{1|2=>v.push(match x{1=>5,_=>7}),_=>()}",
);

const INDEX: Rule = Rule::new(
    Maybe,
    "an array for a choice",
    "|x|match x%9{4=>g(x),_=>7}",
    "|x|[g(x),7][match x%9{4=>0,_=>1}]",
);
const SPLIT_PRINT: Rule = Rule::new(
    Likely,
    "a print in each branch",
    r#"|x|print!("{}",if x>1{x.to_string()}else{format!("<{x}>")})"#,
    r#"|x|if x>1{print!("{x}")}else{print!("<{x}>")}"#,
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[CODE, PRINT, ARMS, INDEX, SPLIT_PRINT],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for expr in &draft.outline().exprs {
        if let Expr::Match(choice) = expr {
            edits.extend(similar_arms(draft, choice));
        }
        let Some(branches) = branches(draft, expr).filter(|branches| branches.len() > 1) else {
            continue;
        };
        edits.extend(draft.in_place_of(CODE, expr, shared_code(draft, range(expr), &branches)));
        edits.extend(
            draft.in_place_of(
                PRINT,
                expr,
                shared_print(draft, range(expr), &branches)
                    .into_iter()
                    .flatten(),
            ),
        );
    }
    for (place, print) in format::calls(draft).filter(|(_, call)| call.sink == Sink::Print) {
        edits.extend(draft.alternatives(SPLIT_PRINT, place, split_print(draft, &print)));
    }
    edits.into_iter().chain(indexed_choices(draft)).collect()
}

/// The edits of [`INDEX`] alone.
pub(super) fn indexed_choices(draft: &Draft) -> Vec<Edit> {
    let choices = draft
        .outline()
        .exprs
        .iter()
        .filter(|expr| matches!(expr, Expr::If(_) | Expr::Match(_)));
    let edit = |expr| {
        let branches = branches(draft, expr).unwrap_or_default();
        let values = Vec::from_iter(
            branches
                .iter()
                .map(|branch| draft.text[branch.clone()].to_owned()),
        );
        let are_values = values.len() > 1
            && !values
                .iter()
                .any(|value| value.starts_with("print") || value.starts_with('{'));
        draft.in_place_of(
            INDEX,
            expr,
            are_values.then(|| indexed(draft, range(expr), &branches, &values)),
        )
    };
    choices.flat_map(edit).collect()
}

/// An array of `values`, with the choice at `whole` as its index. Unlike a branch, that keeps a borrowed value alive.
fn indexed(
    draft: &Draft,
    whole: Range<usize>,
    branches: &[Range<usize>],
    values: &[String],
) -> String {
    let numbers = (0..branches.len()).map(|number| number.to_string());
    format!(
        "[{}][{}]",
        values.join(","),
        with_values(draft, whole, branches, numbers)
    )
}

/// For a print with a choice among its values.
fn split_print(draft: &Draft, print: &Format) -> Option<String> {
    print
        .placeholders()
        .filter(|placeholder| placeholder.is_plain())
        .find_map(|placeholder| {
            let own = Draft::new(&placeholder.value, draft.edition, draft.charset)?;
            let choice = own
                .outline()
                .exprs
                .last()
                .map(format::shown)
                .filter(|expr| matches!(expr, Expr::If(_) | Expr::Match(_)))?;
            let outcomes = choice::outcomes(choice);
            let prints = outcomes.iter().map(|value| {
                print
                    .replace(
                        &[placeholder.clone().into()],
                        &format::pieces_of(own.text, value),
                    )
                    .spell(draft.charset)
            });
            Some(with_values(
                &own,
                range(choice),
                &Vec::from_iter(outcomes.iter().map(range)),
                prints,
            ))
        })
}

/// The bytes of each value that `expr` chooses from.
fn branches(draft: &Draft, expr: &Expr) -> Option<Vec<Range<usize>>> {
    match expr {
        Expr::If(chain) => {
            let (links, last) = choice::links(chain);
            let blocks = links.into_iter().map(|(_, block)| block).chain([last?]);
            let only = |block: &syn::Block| match &block.stmts[..] {
                [only] if !draft.text_of(only).ends_with(';') => Some(range(only)),
                _ => None,
            };
            blocks.map(only).collect()
        }
        Expr::Match(choice) => {
            let bodies = choice.arms.iter().map(|arm| &*arm.body);
            Some(bodies.filter(|body| !panics(body)).map(range).collect())
        }
        Expr::Index(index) => match &*index.expr {
            Expr::Array(array) => Some(array.elems.iter().map(range).collect()),
            _ => None,
        },
        _ => None,
    }
}

/// The text of the choice at `whole`, with new values for its branches.
fn with_values(
    draft: &Draft,
    whole: Range<usize>,
    branches: &[Range<usize>],
    values: impl IntoIterator<Item = String>,
) -> String {
    // An arm whose body was a block has no comma.
    let lacks_comma = |branch: &Range<usize>| {
        draft.text[..branch.start].ends_with("=>")
            && !draft.text[branch.end..].starts_with([',', '}'])
    };
    let change = |(branch, value): (&Range<usize>, String)| {
        (
            branch.clone(),
            value + if lacks_comma(branch) { "," } else { "" },
        )
    };
    draft.splice(
        Vec::from_iter(branches.iter().zip(values).map(change)).iter(),
        whole,
    )
}

/// The code that each branch has before and after an expression of its own, and those expressions.
struct Shared<'a> {
    before: &'a str,
    middles: Vec<&'a str>,
    after: &'a str,
}

impl<'a> Shared<'a> {
    fn of(draft: &Draft<'a>, branches: &[Range<usize>]) -> Option<Self> {
        let runs = Vec::from_iter(branches.iter().map(|branch| draft.tokens_in(branch)));
        let texts = |run: &Range<usize>| {
            Vec::from_iter(draft.tokens[run.clone()].iter().map(|token| token.text))
        };
        let (most_before, most_after) = shared_ends(&Vec::from_iter(runs.iter().map(texts)));
        let cuts =
            (0..=most_before).flat_map(|before| (0..=most_after).map(move |after| (before, after)));
        let fits = |&(before, after): &(usize, usize)| {
            runs.iter().all(|run| {
                let middle = run.start + before..run.end - after;
                // A variant keeps its fields, so that a `match` on the choice can still be fused with it.
                let is_variant = || {
                    draft.tokens[middle.end - 2].text == "::"
                        && draft.tokens[middle.end].text == "("
                };
                draft.nodes().expressions.contains(&middle)
                    && !(after > 0 && middle.len() > 2 && is_variant())
            })
        };
        let (before, after) = cuts
            .filter(fits)
            .max_by_key(|(before, after)| before + after)
            .filter(|&cut| cut != (0, 0))?;
        let middle = |run: &Range<usize>| draft.bytes_of(&(run.start + before..run.end - after));
        let (first, inner) = (&branches[0], middle(&runs[0]));
        Some(Self {
            before: &draft.text[first.start..inner.start],
            middles: runs.iter().map(|run| &draft.text[middle(run)]).collect(),
            after: &draft.text[inner.end..first.end],
        })
    }

    fn around(&self, choice: String) -> String {
        format!("{}({choice}){}", self.before, self.after)
    }
}

fn shared_code(draft: &Draft, whole: Range<usize>, branches: &[Range<usize>]) -> Option<String> {
    let shared = Shared::of(draft, branches)?;
    Some(shared.around(with_values(
        draft,
        whole,
        branches,
        shared.middles.iter().map(|&middle| middle.into()),
    )))
}

/// For each run of arms that share code, unless it is the whole `match`.
fn similar_arms(draft: &Draft, choice: &syn::ExprMatch) -> Vec<Edit> {
    let shared = |arms: &[&syn::Arm]| {
        Shared::of(
            draft,
            &Vec::from_iter(arms.iter().map(|arm| range(&arm.body))),
        )
    };
    // A `match` that takes an enum apart may yet be fused with the code that makes it.
    let has_fields = |arm: &syn::Arm| matches!(&arm.pat, syn::Pat::TupleStruct(variant) if variant.path.segments.len() > 1);
    let rule = if choice.arms.iter().any(has_fields) {
        ARMS.finishing()
    } else {
        ARMS
    };
    let edit = |run: &[syn::Arm]| {
        let [first, .., last] = run else { return None };
        let shared = shared(&Vec::from_iter(run)).filter(|_| run.len() < choice.arms.len())?;
        let patterns = Vec::from_iter(run.iter().map(|arm| draft.text_of(&arm.pat)));
        let mut arms = Vec::from_iter(
            patterns
                .iter()
                .map(|&pattern| pattern.to_owned())
                .zip(shared.middles.iter().copied()),
        );
        arms.last_mut()?.0 = "_".into();
        let pattern = if patterns.contains(&"_") {
            "_".into()
        } else {
            patterns.join("|")
        };
        let body = shared.around(choice::spell_match(draft.text_of(&choice.expr), &arms));
        Some(draft.replace(
            rule,
            range(first).start..range(last).end,
            format!("{pattern} =>{body},"),
        ))
    };
    choice
        .arms
        .chunk_by(|a, b| shared(&[a, b]).is_some())
        .filter_map(edit)
        .collect()
}

fn shared_print(
    draft: &Draft,
    whole: Range<usize>,
    branches: &[Range<usize>],
) -> Option<[String; 2]> {
    let call = |branch: &Range<usize>| {
        let mut macros = draft.outline().macros.iter();
        Format::parse(draft.text, macros.find(|call| range(call) == *branch)?)
    };
    let calls: Vec<Format> = branches.iter().map(call).collect::<Option<_>>()?;
    let lists = Vec::from_iter(calls.iter().map(|call| call.pieces.clone()));
    let (before, after) = shared_ends(&lists);
    let middles = Vec::from_iter(
        lists
            .iter()
            .map(|pieces| &pieces[before..pieces.len() - after]),
    );
    let are_values = middles
        .iter()
        .all(|middle| matches!(middle, [FormatPiece::Placeholder(placeholder)] if placeholder.is_plain()));
    let value = |middle: &&[FormatPiece]| match middle {
        [FormatPiece::Placeholder(only)] if are_values => only.value.clone(),
        _ => format::as_str(middle, draft.charset),
    };
    let (values, first) = (Vec::from_iter(middles.iter().map(value)), &lists[0]);
    let choices = [
        with_values(draft, whole.clone(), branches, values.clone()),
        indexed(draft, whole, branches, &values),
    ];
    Some(choices.map(|choice| {
        let pieces = [
            &first[..before],
            &[Placeholder::new(choice).into()],
            &first[first.len() - after..],
        ]
        .concat();
        calls[0].sink.spell(&pieces, draft.charset)
    }))
}
