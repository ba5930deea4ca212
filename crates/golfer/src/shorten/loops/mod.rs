//! One form for `for` loops and iterator chains. `chain` and `statements` read code into it, `write`
//! spells it in each way, and the rules here put those spellings in place.

mod chain;
mod statements;
mod write;

use std::ops::Range;

use golf_source::bindings::Binding;
use golf_source::syntax::{encloses, range, without_parentheses};
use syn::{Block, Expr, Stmt};

use super::edit::{Draft, Edit};
use super::nodes::opposite;
use super::parts::call_of;
use super::rewrite::Rewrite;
use super::rule::Chance::{Likely, Maybe};
use super::rule::Rule;
use super::rules::Proposer;
use super::slots::{Let, lets};

const TO_LOOP: Rule = Rule::new(
    Likely,
    "a loop for a chain",
    "|v|{for x in v.filter(|y|*y>1).map(|y|y*2){g(x)}}",
    "|v|{for a in v{if a>1{g(a*2)}}}",
);
const TO_CHAIN: Rule = Rule::new(
    Likely,
    "a chain for a loop",
    "|v|{let mut s=0;for x in v{s+=x*x}s}",
    "|v|{v.map(|x|x*x).sum()}",
);
const RESPELL: Rule = Rule::new(
    Maybe,
    "another chain",
    "|v|v.map(|x|x*x).sum::<u32>()",
    "|v|v.fold(0,|b,x|b+x*x)",
);
const NO_LIST: Rule = Rule::new(
    Likely,
    "use each element as it comes",
    "|n|{let mut v=vec![];while g(n){v.push(h(n))}for x in v{k(x)}}",
    "|n|{while g(n){let x=h(n);k(x)}}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[TO_LOOP, TO_CHAIN, RESPELL, NO_LIST],
    edits,
};

/// Items come from a source, go through some stages, and end in a sink. All its parts are code.
#[derive(Clone)]
struct Loop {
    head: Head,
    stages: Vec<Stage>,
    sink: Sink,
}

#[derive(Clone)]
struct Head {
    /// The pattern that takes each item.
    item: String,
    /// As `for` takes it, and as an iterator that methods can be called on.
    source: String,
    iterator: String,
}

#[derive(Clone)]
enum Stage {
    /// Statements, each with its `;`.
    Code(String),
    /// Only the items that meet this condition go on.
    Filter(String),
    /// The loop ends at the first item that does not meet it.
    While(String),
    /// An inner loop.
    Nest(Head),
}

/// What becomes of the items that get through.
#[derive(Clone)]
enum Sink {
    Nothing,
    Count,
    Sum(String),
    Product(String),
    Collect(String),
    Fold {
        name: String,
        start: String,
        next: String,
    },
    /// Whether there is one, and whether there is none.
    Any,
    NotAny,
    /// The value for the first. With no other value to fall back on, it is an `Option`.
    First {
        value: String,
        otherwise: Option<String>,
    },
}

/// A variable that starts with a value, and that a loop may gather its result in.
struct Accumulator<'t> {
    variable: &'t Binding,
    start: &'t str,
    /// Its `let`, and what is left of that without it.
    removal: (Range<usize>, String),
}

fn negated(condition: &str) -> String {
    opposite(condition).unwrap_or_else(|| format!("!({condition})"))
}

/// The first unused name is for an item that has none.
fn total_name(draft: &Draft) -> String {
    draft.unused_names().nth(1).unwrap_or("total".into())
}

fn edits(draft: &Draft) -> Vec<Edit> {
    let (outline, mut edits) = (draft.outline(), Vec::new());
    let accumulators = accumulators(draft);
    for expr in &outline.exprs {
        if let Some(read) = chain::read(draft, expr) {
            edits.extend(draft.in_place_of(RESPELL, expr, read.chains(&total_name(draft))));
            edits.extend(as_loop(draft, expr, &read));
        }
    }
    for block in &outline.blocks {
        for (index, statement) in block.stmts.iter().enumerate() {
            let Stmt::Expr(Expr::ForLoop(each), _) = statement else {
                continue;
            };
            let plain =
                statements::read(draft, each, None, None).and_then(|read| read.statements(""));
            edits.extend(plain.map(|(_, code)| draft.replace(TO_LOOP, range(each), code)));
            edits.extend(searches(draft, each, block, index).unwrap_or_default());
            for accumulator in &accumulators {
                edits.extend(gatherings(draft, each, block, accumulator).unwrap_or_default());
            }
        }
    }
    edits.extend(
        accumulators
            .iter()
            .filter_map(|list| without_list(draft, list)),
    );
    edits
}

fn accumulators<'t>(draft: &'t Draft) -> Vec<Accumulator<'t>> {
    let of_let = |statement: Let<'t>| {
        Vec::from_iter(
            statement
                .slots
                .iter()
                .enumerate()
                .filter_map(|(index, slot)| {
                    Some(Accumulator {
                        variable: draft.bindings().bound_by(slot.pattern)?,
                        start: draft.text_of(slot.value),
                        removal: (
                            statement.place.clone(),
                            statement.without(index, &Rewrite::new(draft)),
                        ),
                    })
                }),
        )
    };
    lets(&draft.outline().blocks)
        .into_iter()
        .flat_map(of_let)
        .collect()
}

/// The loop goes before the statement that the chain is in, and a variable takes the chain's place.
fn as_loop(draft: &Draft, chain: &Expr, read: &Loop) -> Option<Edit> {
    let mut rewrite = Rewrite::new(draft);
    let name = match &read.sink {
        Sink::Fold { name, .. } if syn::parse_str::<syn::Ident>(name).is_ok() => name.clone(),
        _ => draft.unused_names().nth(2)?,
    };
    let (declaration, code) = read.statements(&name)?;
    if declaration.is_empty() {
        rewrite.put(range(chain), code);
    } else {
        rewrite.put(range(chain), name);
        rewrite.declare(&[range(chain)], &(declaration + &code))?;
    }
    rewrite.finish(TO_LOOP)
}

/// For a loop that returns from inside, before the last expression of its block.
fn searches(
    draft: &Draft,
    each: &syn::ExprForLoop,
    block: &Block,
    index: usize,
) -> Option<Vec<Edit>> {
    let [Stmt::Expr(last, None)] = &block.stmts[index + 1..] else {
        return None;
    };
    let otherwise = draft.text_of(last);
    let read = statements::read(draft, each, None, Some(otherwise))?;
    let with_rest = |chain: String| match (&read.sink, statements::truth(otherwise)) {
        (Sink::Any, None) => format!("({chain}||({otherwise}))"),
        (Sink::NotAny, None) => format!("({chain}&&({otherwise}))"),
        _ => format!("({chain})"),
    };
    Some(draft.alternatives(
        TO_CHAIN,
        range(each).start..range(last).end,
        read.chains(&total_name(draft)).into_iter().map(with_rest),
    ))
}

/// For a loop that changes a variable of its block, which nothing has used before.
fn gatherings(
    draft: &Draft,
    each: &syn::ExprForLoop,
    block: &Block,
    accumulator: &Accumulator,
) -> Option<Vec<Edit>> {
    let (
        place,
        Accumulator {
            variable, removal, ..
        },
    ) = (range(each), accumulator);
    let is_beside = block
        .stmts
        .iter()
        .any(|statement| range(statement) == removal.0);
    if !is_beside || !encloses(&range(&each.body), &variable.uses.first()?.place) {
        return None;
    }
    let read = statements::read(draft, each, Some(accumulator), None)?;
    let later_uses = variable
        .places()
        .filter(|used| used.start >= place.end)
        .count();
    let edit = |(chain, is_inlined): (&String, bool)| {
        let mut rewrite = Rewrite::new(draft);
        if is_inlined {
            rewrite.substitute(&[(variable, chain.clone())]);
            rewrite.put(place.clone(), "");
        } else {
            rewrite.put(place.clone(), format!("let {}={chain};", variable.name));
        }
        rewrite.put(removal.0.clone(), &removal.1);
        rewrite.finish(TO_CHAIN)
    };
    let chains = read.chains(&total_name(draft));
    Some(
        chains
            .iter()
            .map(|chain| (chain, later_uses == 1))
            .filter_map(edit)
            .collect(),
    )
}

/// For a list that is only pushed to and then looped over: each loop's work moves to each push.
fn without_list(draft: &Draft, list: &Accumulator) -> Option<Edit> {
    let (exprs, name) = (&draft.outline().exprs, &list.variable.name);
    let is_list = |expr: &Expr| {
        list.variable
            .places()
            .any(|place| place == range(without_parentheses(expr)))
    };
    let pushes = exprs
        .iter()
        .filter(|_| list.start == "vec![]")
        .filter_map(|expr| call_of("push", expr));
    let pushes =
        Vec::from_iter(pushes.filter(|push| is_list(&push.receiver) && push.args.len() == 1));
    let after = range(pushes.last()?).end;
    let (mut rewrite, mut names) = (Rewrite::new(draft), draft.unused_names().skip(2));
    let (mut declarations, mut bodies) = (list.removal.1.clone(), Vec::new());
    for used in list.variable.places().filter(|used| used.start >= after) {
        let mut around = exprs.iter().filter(|expr| encloses(&range(expr), &used));
        let (user, read) = around.find_map(|expr| {
            let read = match expr {
                Expr::ForLoop(each) => statements::read(draft, each, None, None)?,
                Expr::MethodCall(call) if call.method == "len" && is_list(&call.receiver) => {
                    chain::count(draft, &call.receiver)
                }
                _ => chain::read(draft, expr)?,
            };
            Some((expr, read))
        })?;
        let source = read
            .head
            .source
            .trim_start_matches('&')
            .strip_prefix(name)?;
        let is_borrowed = match source {
            ".iter()" => true,
            "" => read.head.source.starts_with('&'),
            _ => [".into_iter()", ".iter().copied()", ".iter().cloned()"]
                .contains(&source)
                .then_some(false)?,
        };
        let total = names.next()?;
        let (declaration, body) = read.body(&total)?;
        rewrite.put(
            range(user),
            if declaration.is_empty() { "" } else { &total },
        );
        declarations += &declaration;
        bodies.push(match read.head.item.strip_prefix('&') {
            Some(item) => (item.to_owned(), "", body),
            None => (read.head.item, if is_borrowed { "&" } else { "" }, body),
        });
    }
    if pushes.len() + bodies.len() < list.variable.uses.len() {
        return None;
    }
    for push in pushes {
        let value = draft.text_of(&push.args[0]);
        let each = bodies
            .iter()
            .map(|(item, borrow, body)| match item.as_str() {
                "_" => format!("{body};"),
                _ if item == value => format!("{body};"),
                _ => format!("let {item}={borrow}({value});{body};"),
            });
        let is_statement = draft.nodes().are_statements(&draft.tokens_in(&range(push)));
        let code = String::from_iter(each);
        rewrite.put(
            range(push),
            if is_statement {
                code.trim_end_matches(';').into()
            } else {
                format!("{{{code}}}")
            },
        );
    }
    rewrite.put(list.removal.0.clone(), declarations);
    rewrite.finish(NO_LIST)
}

#[cfg(test)]
#[rstest::rstest]
#[case::a_search("|v|{for x in v{if x>9{return true}}false}", "|v|{v.any(|x|x>9)}")]
#[case::a_nested_test(
    "|n|{for a in 0..n{for b in 0..a{if a*b==n{return 1<0}}}1>0}",
    "|n|{(0..n).all(|a|(0..a).all(|b|a*b!=n))}"
)]
#[case::a_first_value(
    "|v|{for x in v{if x>9{return x}}0}",
    "|v|{v.find(|&x|x>9).unwrap_or(0)}"
)]
#[case::a_flag(
    "|v|{let mut f=1>0;for x in v{if x>9{f=1<0;break}}g(f)}",
    "|v|{g(v.all(|x|x<=9))}"
)]
#[case::a_count(
    "|v|{let mut n=0;for x in&v{if g(x){n+=1}}n}",
    "|v|{v.iter().filter(|&x|g(x)).count()}"
)]
#[case::a_prefix(
    "|v|{let mut w=vec![];for x in v{if x<1{break}w.push(x*2)}w}",
    "|v|{v.take_while(|&x|x>=1).map(|x|x*2).collect()}"
)]
#[case::any_update("|v|{let mut m=1;for x in v{m=m*x%7}m}", "|v|{v.fold(1,|m,x|m*x%7)}")]
#[case::a_fold_as_a_loop("|v|{g(v.fold(1,|m,x|m*x))}", "|v|{let mut m=1;for x in v{m=m*x}g(m)}")]
#[case::for_each("|v|{v.map(|x|x+1).for_each(|y|g(y))}", "|v|{for x in v{g(x+1)}}")]
#[case::two_maps(
    "|v|v.map(|x|x+1).map(|y|y*2).collect()",
    "|v|v.map(|x|(x+1)*2).collect()"
)]
#[case::a_filtered_test("|v|v.filter(|x|*x>1).all(|y|g(y))", "|v|v.all(|x|x<=1||g(x))")]
#[case::a_needless_list("|v|v.collect::<Vec<_>>().iter().any(|&x|x>1)", "|v|v.any(|x|x>1)")]
#[case::two_totals(
    "|n|{let mut v=vec![];for i in 0..n{v.push(i)}g(v.len(),v.iter().map(|&x|x*x).sum())}",
    "|n|{let mut c=0;let mut d=0;for i in 0..n{c+=1;let x=i;d+=x*x}g(c,d)}"
)]
fn each_spelling_leads_to_the_others(#[case] before: &str, #[case] after: &str) {
    let draft = Draft::new(before, Default::default(), Default::default()).unwrap();
    let made = Vec::from_iter(
        edits(&draft)
            .iter()
            .filter_map(|edit| super::edit::apply(before, [edit], draft.edition)),
    );
    assert!(made.iter().any(|text| text == after), "{made:#?}");
}
