//! A name for code that is written several times.

use std::collections::BTreeMap;
use std::ops::Range;

use golf_source::syntax::range;

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Maybe;
use crate::shorten::rule::Rule;

const VALUE: Rule = Rule::new(
    Maybe,
    "name a repeated value",
    "|v|g(v.len()/2,v.len()/2,v.len()/2)",
    "|v|{let a=v.len()/2;g(a,a,a)}",
)
.finishing();
const ACTION: Rule = Rule::new(
    Maybe,
    "a closure for repeated code",
    "|v|{g(v.next().unwrap(),v.next().unwrap())}",
    "|v|{let mut a=||v.next().unwrap();g(a(),a())}",
)
.finishing();

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[VALUE, ACTION],
    edits,
};

/// Merging the `let` with another, or reusing a variable, can win back about this many bytes.
const SLACK: usize = 4;

fn edits(draft: &Draft) -> Vec<Edit> {
    let outline = draft.outline();
    let mut places = BTreeMap::<&str, Vec<Range<usize>>>::new();
    for place in outline
        .exprs
        .iter()
        .map(range)
        .chain(outline.macros.iter().map(range))
    {
        let same = places.entry(&draft.text[place.clone()]).or_default();
        if !same.contains(&place) {
            same.push(place);
        }
    }
    let Some(name) = draft.unused_names().next() else {
        return Vec::new();
    };
    let (mut edits, bindings) = (Vec::new(), draft.bindings());
    for (code, places) in places {
        let call = format!("{name}()");
        let forms = [
            (VALUE, format!("let {name}={code};"), &name),
            (ACTION, format!("let {name}=||{code};"), &call),
            (ACTION, format!("let mut {name}=||{code};"), &call),
        ];
        for (rule, statement, stand_in) in forms {
            if places.len() < 2
                || statement.len() + places.len() * stand_in.len()
                    >= places.len() * code.len() + SLACK
            {
                continue;
            }
            let mut rewrite = Rewrite::new(draft);
            rewrite.put_all(places.clone(), stand_in);
            let at = rewrite.declare(&places, &statement);
            if at.is_some_and(|at| places.iter().all(|place| bindings.can_move(place, at))) {
                edits.extend(rewrite.finish(rule));
            }
        }
    }
    edits
}
