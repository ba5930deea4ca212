//! An `if` chain and a `match`, each in place of the other.

use golf_source::quoted;
use golf_source::syntax::range;
use syn::parse::ParseStream;
use syn::{BinOp, Block, Expr, ExprIf, ExprMatch, Pat, RangeLimits};

use super::Proposer;
use crate::shorten::choice::{self, is_catch_all, only_expr};
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::literal;
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const TO_MATCH: Rule = Rule::new(
    Likely,
    "`match` for an `if` chain",
    "|x|if x==1{7}else if x<5{8}else{9}",
    "|x|match x{1=>7,..5=>8,_=>9}",
);
const TO_IF: Rule = Rule::new(
    Likely,
    "`if` for `match`",
    "|x|match x{y if y>9=>7,_=>x}",
    "|x|if x>9{7}else{x}",
);
const TEST: Rule = Rule::new(
    Likely,
    "a comparison for `matches!`",
    "|x|matches!(x,3|7)",
    "|x|x==3||x==7",
);
const CONTAINS: Rule = Rule::new(
    Likely,
    "`contains` for many comparisons",
    "|c|c=='a'||c=='e'||c=='i'||c=='o'",
    r#"|c|"aeio".contains(c)"#,
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[TO_MATCH, TO_IF, TEST, CONTAINS],
    edits,
};

/// A longer `match` is shorter than its chain.
const MAX_LINKS: usize = 4;

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for expr in &draft.outline().exprs {
        edits.extend(match expr {
            Expr::If(chain) => draft.in_place_of(TO_MATCH, expr, to_match(draft, chain)),
            Expr::Match(choice) if choice.arms.len() <= MAX_LINKS => {
                let chains =
                    [Bounds::Both, Bounds::Upper].map(|bounds| to_if(draft, choice, bounds));
                draft.in_place_of(TO_IF, expr, chains.into_iter().flatten())
            }
            Expr::Macro(call) if call.mac.path.is_ident("matches") => {
                of_matches(draft, expr, &call.mac).unwrap_or_default()
            }
            Expr::Binary(_) => {
                draft.in_place_of(CONTAINS, expr, contains(draft, expr).unwrap_or_default())
            }
            _ => continue,
        });
    }
    edits.dedup_by(|a, b| a.changes == b.changes);
    edits
}

fn to_match(draft: &Draft, chain: &ExprIf) -> Option<String> {
    let (links, last) = choice::links(chain);
    let body = |block: &Block| match only_expr(block) {
        Some(only) if !draft.text_of(block).ends_with(";}") => draft.text_of(only),
        _ => draft.text_of(block),
    };
    let (mut subjects, mut arms) = (Vec::new(), Vec::new());
    for (condition, block) in links {
        let (subject, pattern) = as_pattern(draft, condition)?;
        subjects.push(subject);
        arms.push((pattern, body(block)));
    }
    arms.push(("_".into(), last.map_or("{}", body)));
    let subject = subjects[0];
    (subjects.len() > 1 && subjects.iter().all(|other| *other == subject))
        .then(|| choice::spell_match(subject, &arms))
}

/// What a condition tests, and the pattern that says the same of it.
fn as_pattern<'a>(draft: &Draft<'a>, condition: &Expr) -> Option<(&'a str, String)> {
    let Expr::Binary(test) = condition else {
        return None;
    };
    if let BinOp::Or(_) = test.op {
        let ((subject, left), (other, right)) = (
            as_pattern(draft, &test.left)?,
            as_pattern(draft, &test.right)?,
        );
        return (subject == other).then(|| (subject, format!("{left}|{right}")));
    }
    let Expr::Lit(_) = *test.right else {
        return None;
    };
    let (text, number) = (draft.text_of(&test.right), literal::number(&test.right));
    let pattern = match test.op {
        BinOp::Eq(_) => text.to_owned(),
        BinOp::Lt(_) => format!("..{text}"),
        BinOp::Le(_) => format!("..={text}"),
        BinOp::Ge(_) => format!("{text}.."),
        BinOp::Gt(_) => format!("{}..", number? + 1),
        _ => return None,
    };
    Some((draft.text_of(&test.left), pattern))
}

/// Which ends of a range to test. Where arms are in order, the earlier ones rule out its start.
#[derive(Clone, Copy, PartialEq)]
enum Bounds {
    Both,
    Upper,
}

fn to_if(draft: &Draft, choice: &ExprMatch, bounds: Bounds) -> Option<String> {
    let (bindings, mut rewrite) = (draft.bindings(), Rewrite::new(draft));
    let mut links = Vec::new();
    for (index, arm) in choice.arms.iter().enumerate() {
        let (pattern, guard) = match &arm.pat {
            Pat::Guard(guarded) => (&*guarded.pat, Some(&guarded.guard)),
            plain => (plain, None),
        };
        if let Some(binding) = bindings.bound_by(pattern) {
            rewrite.substitute(&[(binding, draft.text_of(&choice.expr).to_owned())]);
        }
        let mut tests = as_tests(draft, &choice.expr, pattern, bounds)?;
        tests.extend(guard.map(|guard| rewrite.text(range(guard))));
        let body = match &*arm.body {
            Expr::Block(_) => rewrite.text(range(&arm.body)),
            _ => format!("{{{}}}", rewrite.text(range(&arm.body))),
        };
        let is_last = index + 1 == choice.arms.len();
        links.push(if is_last {
            body
        } else {
            format!("if({}){body}", tests.join(")&&("))
        });
    }
    Some(links.join("else "))
}

/// Conditions that all hold where `subject` matches `pattern`.
fn as_tests(draft: &Draft, subject: &Expr, pattern: &Pat, bounds: Bounds) -> Option<Vec<String>> {
    let (value, text) = (
        format!("({})", draft.text_of(subject)),
        draft.text_of(pattern),
    );
    Some(match (pattern, subject) {
        _ if is_catch_all(pattern) => Vec::new(),
        _ if text == "true" => vec![value],
        _ if text == "false" => vec![format!("!{value}")],
        (Pat::Lit(_) | Pat::Path(_), _) => vec![format!("{value}=={text}")],
        (Pat::Range(ends), _) => {
            let start = ends
                .start
                .iter()
                .filter(|_| bounds == Bounds::Both || ends.end.is_none());
            let below = if let RangeLimits::Closed(_) = ends.limits {
                "<="
            } else {
                "<"
            };
            let start = start.map(|start| format!("{value}>={}", draft.text_of(start)));
            start
                .chain(
                    ends.end
                        .iter()
                        .map(|end| format!("{value}{below}{}", draft.text_of(end))),
                )
                .collect()
        }
        (Pat::Or(any), _) => {
            let case = |case| Some(as_tests(draft, subject, case, Bounds::Both)?.join("&&"));
            vec![
                any.cases
                    .iter()
                    .map(case)
                    .collect::<Option<Vec<_>>>()?
                    .join("||"),
            ]
        }
        (Pat::Tuple(patterns), Expr::Tuple(subjects)) => {
            let pairs = subjects.elems.iter().zip(&patterns.elems);
            let each = pairs.map(|(subject, pattern)| as_tests(draft, subject, pattern, bounds));
            each.collect::<Option<Vec<_>>>()?.concat()
        }
        _ => return None,
    })
}

fn of_matches(draft: &Draft, expr: &Expr, call: &syn::Macro) -> Option<Vec<Edit>> {
    let parts = |input: ParseStream| {
        let (subject, _): (Expr, syn::Token![,]) = (input.parse()?, input.parse()?);
        Ok((subject, Pat::parse_multi(input)?))
    };
    let (subject, pattern) = call.parse_body_with(parts).ok()?;
    let mut edits = draft.in_place_of(
        TEST,
        expr,
        [as_tests(draft, &subject, &pattern, Bounds::Both)?.join("&&")],
    );
    let searches = in_string(draft, draft.text_of(&subject), &pattern);
    edits.extend(draft.in_place_of(CONTAINS, expr, searches.unwrap_or_default()));
    Some(edits)
}

fn contains(draft: &Draft, condition: &Expr) -> Option<Vec<String>> {
    let (subject, pattern) =
        as_pattern(draft, condition).filter(|(_, pattern)| pattern.contains('|'))?;
    let mut texts = vec![format!("matches!({subject},{pattern})")];
    let pattern = syn::parse::Parser::parse_str(Pat::parse_multi, &pattern).ok()?;
    texts.extend(in_string(draft, subject, &pattern).unwrap_or_default());
    Some(texts)
}

/// A search for `subject` among the characters or bytes that `pattern` matches.
fn in_string(draft: &Draft, subject: &str, pattern: &Pat) -> Option<Vec<String>> {
    let codes = choice::keys(pattern)?.into_iter().flatten();
    let bytes: Vec<u8> = codes
        .map(|code| code.try_into().ok())
        .collect::<Option<_>>()?;
    let text = String::from_iter(bytes.iter().map(|&byte| char::from(byte)));
    Some(vec![
        format!(
            "{}.contains({subject})",
            quoted::string(&text, draft.charset)
        ),
        format!(
            "{}.contains(&({subject}))",
            quoted::bytes(&bytes, draft.charset)
        ),
    ])
}
