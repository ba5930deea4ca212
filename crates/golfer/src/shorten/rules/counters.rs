//! A loop whose counter runs over other numbers.

use golf_source::bindings::Binding;
use golf_source::syntax::range;
use syn::{BinOp, Expr, RangeLimits};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::iterations::{Iteration, iterations};
use crate::shorten::literal;
use crate::shorten::parts::call_of;
use crate::shorten::rewrite::Rewrite;
use crate::shorten::rule::Chance::Likely;
use crate::shorten::rule::Rule;

const UPWARDS: Rule = Rule::new(
    Likely,
    "count up and subtract",
    "||{for i in(1..9).rev(){g(i)}}",
    "||{for i in 0..8{g(8-i)}}",
);
const SHIFT: Rule = Rule::new(
    Likely,
    "shift a counter",
    "||{for i in 0..8{g(i+1,i+1)}}",
    "||{for i in 1..9{g(i,i)}}",
);

const STRIDE: Rule = Rule::new(
    Likely,
    "scale a counter",
    "||{for i in 4..90{if i%4<1{g(i)}}}",
    "||{for i in 1..23{if 0<1{g(i*4)}}}",
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[UPWARDS, SHIFT, STRIDE],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let (mut edits, bindings) = (Vec::new(), draft.bindings());
    for Iteration { source, pattern } in iterations(draft) {
        if let Some(counter) = bindings.bound_by(pattern) {
            edits.extend(upwards(draft, source, counter));
            edits.extend(shifted(draft, source, counter));
            edits.extend(scaled(draft, source, counter));
        }
    }
    edits
}

/// The first number of a range of literals, and the one after its last if it ends.
fn ends(expr: &Expr) -> Option<(i128, Option<i128>)> {
    match expr {
        Expr::Paren(inner) => ends(&inner.expr),
        Expr::Range(numbers) => {
            let is_closed = matches!(numbers.limits, RangeLimits::Closed(_));
            let end = match &numbers.end {
                Some(end) => Some(literal::number(end)? + i128::from(is_closed)),
                None => None,
            };
            Some((literal::number(numbers.start.as_ref()?)?, end))
        }
        _ => None,
    }
}

fn upwards(draft: &Draft, source: &Expr, counter: &Binding) -> Option<Edit> {
    let call = call_of("rev", source)?;
    let (start, end) = ends(&call.receiver)?;
    let end = end?;
    let (mut rewrite, value) = (Rewrite::new(draft), format!("{}-{}", end - 1, counter.name));
    rewrite.put(range(call), format!("(0..{})", end - start));
    rewrite.substitute(&[(counter, value)]);
    rewrite.finish(UPWARDS)
}

/// By the first number that is added to the counter or taken from it. Its other uses make up for that.
fn shifted(draft: &Draft, source: &Expr, counter: &Binding) -> Option<Edit> {
    let ((start, end), name) = (ends(source)?, counter.name.as_str());
    let offset = |expr: &Expr| {
        let Expr::Binary(sum) = expr else { return None };
        let is_counter = |_: &i128| counter.places().any(|place| place == range(&sum.left));
        let amount = literal::number(&sum.right).filter(is_counter)?;
        match sum.op {
            BinOp::Add(_) => Some((range(expr), amount)),
            BinOp::Sub(_) => Some((range(expr), -amount)),
            _ => None,
        }
    };
    let sums = Vec::from_iter(draft.outline().exprs.iter().filter_map(offset));
    let shift = sums.first()?.1;
    let plus = |amount: i128| {
        if amount == 0 {
            name.to_owned()
        } else {
            format!("{name}{amount:+}")
        }
    };
    let mut rewrite = Rewrite::new(draft);
    rewrite.substitute(&[(counter, plus(-shift))]);
    for (place, amount) in sums {
        rewrite.put(place, plus(amount - shift));
    }
    let end = end.map_or(String::new(), |end| (end + shift).to_string());
    rewrite.put(range(source), format!("{}..{end}", start + shift));
    rewrite.finish(SHIFT)
}

/// For `step_by`, or a test of the counter's remainder, which is then always zero.
fn scaled(draft: &Draft, source: &Expr, counter: &Binding) -> Option<Edit> {
    let remainder = |expr: &Expr| match expr {
        Expr::Binary(rest)
            if matches!(rest.op, BinOp::Rem(_))
                && counter.places().any(|place| place == range(&rest.left)) =>
        {
            Some((
                range(expr),
                literal::number(&rest.right).filter(|&n| n > 1)?,
            ))
        }
        _ => None,
    };
    let mut remainders = Vec::from_iter(draft.outline().exprs.iter().filter_map(remainder));
    remainders.sort_by_key(|&(_, modulus)| modulus);
    let (numbers, step) = match call_of("step_by", source) {
        Some(call) => (
            &*call.receiver,
            literal::number(call.args.first()?).filter(|&n| n > 1)?,
        ),
        None => (source, remainders.first()?.1),
    };
    let (start, end) = ends(numbers)?;
    let offset = if std::ptr::eq(numbers, source) {
        0
    } else {
        start % step
    };
    let [start, end] = [start, end?].map(|n| (n - offset + step - 1).div_euclid(step));
    let (mut rewrite, name) = (Rewrite::new(draft), &counter.name);
    rewrite.substitute(&[(
        counter,
        format!("{name}*{step}+{offset}")
            .trim_end_matches("+0")
            .into(),
    )]);
    for (place, _) in remainders
        .into_iter()
        .filter(|&(_, modulus)| modulus == step)
    {
        rewrite.put(place, offset.to_string());
    }
    rewrite.put(range(source), format!("({start}..{end})"));
    rewrite.finish(STRIDE)
}
