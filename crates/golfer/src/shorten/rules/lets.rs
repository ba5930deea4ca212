//! Fewer `let`s.

use golf_source::bindings::{Binding, Role};
use golf_source::syntax::range;

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::{Likely, Maybe};
use crate::shorten::rule::Rule;
use crate::shorten::slots::{self, Let, lets};

const MERGE: Rule = Rule::new(
    Likely,
    "merge `let`s",
    "||{let a=g();let b=h();a*a+b*b}",
    "||{let(a,b)=(g(),h());a*a+b*b}",
)
.finishing();
const ARRAY: Rule = Rule::new(
    Likely,
    "one value for several variables",
    "||{let(mut a,mut b,mut c)=(0,0,0);}",
    "||{let[mut a,mut b,mut c]=[0;3];}",
)
.finishing();
const PARAMETER: Rule = Rule::new(
    Likely,
    "a parameter for its copy",
    "|n|{let mut r=n;r/=2;r}",
    "|mut n|{n/=2;n}",
);
const REUSE: Rule = Rule::new(
    Maybe,
    "reuse a variable",
    "|mut n|{g(n);let mut r=1;r*=2;r}",
    "|mut n|{g(n);n=1;n*=2;n}",
)
.finishing();

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[MERGE, ARRAY, PARAMETER, REUSE],
    edits,
};

/// How many of the variables declared last are tried for reuse.
const MAX_REUSED: usize = 4;

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for block in &draft.outline().blocks {
        let lets = lets(std::slice::from_ref(block));
        for (index, later) in lets.iter().enumerate() {
            edits.extend(
                lets[..index]
                    .iter()
                    .rev()
                    .find_map(|earlier| merge(draft, earlier, later)),
            );
            edits.extend(from_array(draft, later));
            edits.extend(reuses(draft, later));
        }
    }
    edits
}

fn merge(draft: &Draft, earlier: &Let, later: &Let) -> Option<Edit> {
    let is_untyped = earlier
        .slots
        .iter()
        .chain(&later.slots)
        .all(|slot| slot.ty.is_none());
    let can_move = later.slots.iter().all(|slot| {
        draft
            .bindings()
            .can_move(&range(slot.value), earlier.place.start)
    });
    if !is_untyped || !can_move {
        return None;
    }
    let mut rewrite = Rewrite::new(draft);
    let pairs = [earlier.pairs(&rewrite), later.pairs(&rewrite)].concat();
    rewrite.put(earlier.place.clone(), slots::spell(&pairs));
    rewrite.put(later.place.clone(), "");
    rewrite.finish(MERGE)
}

fn from_array(draft: &Draft, statement: &Let) -> Option<Edit> {
    let (patterns, values): (Vec<_>, Vec<_>) =
        statement.pairs(&Rewrite::new(draft)).into_iter().unzip();
    let is_one_value = values.len() > 1 && values.iter().all(|value| *value == values[0]);
    is_one_value.then(|| {
        let text = format!(
            "let[{}]=[{};{}];",
            patterns.join(","),
            values[0],
            values.len()
        );
        draft.replace(ARRAY, statement.place.clone(), text)
    })
}

/// Puts the new variable's value in an older one, which is not read again.
fn reuses(draft: &Draft, statement: &Let) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, slot) in statement.slots.iter().enumerate() {
        let Some(new) = draft.bindings().bound_by(slot.pattern) else {
            continue;
        };
        let is_spare = |old: &&Binding| {
            old.is_variable()
                && draft.bindings().is_visible(old, statement.place.start)
                && old
                    .uses
                    .iter()
                    .all(|used| used.place.end <= statement.place.end)
        };
        for old in draft
            .bindings()
            .iter()
            .rev()
            .filter(is_spare)
            .take(MAX_REUSED)
        {
            let (mut rewrite, value) = (Rewrite::new(draft), draft.text_of(slot.value));
            let (rule, assignment) = match value == old.name {
                true => (PARAMETER, String::new()),
                false => (REUSE, format!("{}={value};", old.name)),
            };
            if old.role == Role::Variable {
                rewrite.put(old.place.clone(), format!("mut {}", old.name));
            }
            let rest = statement.without(index, &rewrite);
            rewrite.substitute(&[(new, old.name.to_owned())]);
            rewrite.put(statement.place.clone(), rest + &assignment);
            edits.extend(rewrite.finish(rule));
        }
    }
    edits
}
