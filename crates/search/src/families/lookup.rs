//! The answers that need no search, so that every table has one, and the families a length to beat.

use std::collections::BTreeMap;

use golf_source::integer::Integer;

use crate::arithmetic::extremes;
use crate::arithmetic::lookup_table::LookupTable;
use crate::arithmetic::offset::Offset;
use crate::expr::{Comparison, Connective, Expr, Op, Predicate};
use crate::problem::Problem;
use crate::strategy::Family;
use crate::terms::Term;

/// It has no strategy to schedule: `offer_all` runs once before the search.
pub(crate) const FAMILY: Family = Family {
    name: "lookup",
    strategies: &[],
};

pub(crate) fn offer_all(problem: &Problem, offer: impl Fn(Expr)) {
    let scope = &problem.scope;
    let (values, classes) = problem.question.classes();
    let mut counts = vec![0; values.len()];
    classes.iter().for_each(|&class| counts[class] += 1);
    let commonest = values[(0..values.len())
        .max_by_key(|&class| counts[class])
        .unwrap_or(0)];
    if values.len() == 1 {
        offer(Expr::number(commonest));
    }

    // One spelling of each combination of variables is enough.
    let mut keys: Vec<_> = problem.terms.iter().collect();
    keys.dedup_by_key(|term| term.feature);
    let key = |input: &Vec<i128>| {
        keys.iter()
            .map(|term| problem.eval(&term.expr, input))
            .collect::<Option<Vec<_>>>()
    };
    let rows = problem
        .inputs
        .iter()
        .zip(problem.question.targets())
        .filter(|&(_, &target)| target != commonest);
    let arms: BTreeMap<_, _> = rows
        .filter_map(|(input, &target)| Some((key(input)?, target)))
        .collect();
    // A pattern takes any type, so a cast to the working one would be wasted.
    let uncast = |term: &&Term| match &term.expr {
        Expr::Cast(inner, _) => (**inner).clone(),
        other => other.clone(),
    };
    offer(Expr::Match(
        keys.iter().map(uncast).collect(),
        arms,
        commonest,
    ));

    if let Some((index, positions)) = row_major_index(problem) {
        let (short, long) = LookupTable::short_and_long(problem);
        for table in long.into_iter().chain([short]) {
            for index in index.casts(Integer::USIZE, scope) {
                offer(table.lookup(&positions, index));
            }
        }
    }
}

/// The shortest predicate that needs no search.
pub(crate) fn listed_rows(problem: &Problem) -> Option<Predicate> {
    let truths = problem.question.truths()?;
    let is_right = |predicate: &Predicate| {
        let mut rows = problem.inputs.iter().zip(&truths);
        rows.all(|(input, &truth)| predicate.eval(input, &problem.scope) == Some(truth))
    };
    let of_chars = char_comparisons(problem, &truths)
        .into_iter()
        .filter(is_right);
    let all = matching_runs(problem, &truths).into_iter().chain(of_chars);
    all.min_by_key(|predicate| predicate.print(&problem.scope).len())
}

/// Guesses that compare `char`s with no cast, such as `x<y` and `x<'0'||x>'9'`. The families count
/// a cast for each `char`, and so may pass these over.
fn char_comparisons(problem: &Problem, truths: &[bool]) -> Vec<Predicate> {
    /// Any more runs of rows are shorter as patterns.
    const MAX_RUNS: usize = 7;
    let variables = problem.scope.variables.iter().enumerate();
    let chars = Vec::from_iter(variables.filter(|(_, variable)| variable.character.is_some()));
    let mut guesses = Vec::new();
    for &(index, _) in &chars {
        let compare = |how, other| Predicate::compare(Expr::Variable(index), how, other);
        for &(other, _) in chars.iter().filter(|(other, _)| *other > index) {
            guesses.extend(Comparison::ALL.map(|how| compare(how, Expr::Variable(other))));
        }
        let mut rows = Vec::from_iter(problem.inputs.iter().map(|input| input[index]).zip(truths));
        rows.sort_unstable();
        let runs = Vec::from_iter(rows.chunk_by(|a, b| a.1 == b.1));
        let within = |at: usize| {
            let (first, last) = (runs[at][0].0, runs[at][runs[at].len() - 1].0);
            let above = compare(Comparison::Greater, Expr::number(first - 1));
            let below = compare(Comparison::Less, Expr::number(last + 1));
            match at {
                0 => below,
                _ if at == runs.len() - 1 => above,
                _ if first == last => compare(Comparison::Equal, Expr::number(first)),
                _ => above.join(Connective::And, below),
            }
        };
        for start in (0..2).filter(|_| runs.len() <= MAX_RUNS) {
            let alike = (start..runs.len()).step_by(2).map(within);
            let any = alike.reduce(|a, b| a.join(Connective::Or, b));
            guesses.extend(any.into_iter().flat_map(|any| [any.negated(), any]));
        }
    }
    guesses
}

/// `matches!(x,…)` with the runs of true rows or of false, for a predicate that one term decides.
fn matching_runs(problem: &Problem, truths: &[bool]) -> Option<Predicate> {
    let scope = &problem.scope;
    let term = problem.terms.first()?;
    if problem
        .terms
        .iter()
        .any(|other| other.feature != term.feature)
    {
        return None;
    }
    let keys = (problem.inputs.iter()).map(|input| problem.eval(&term.expr, input));
    let mut rows = Vec::from_iter(keys.collect::<Option<Vec<_>>>()?.into_iter().zip(truths));
    rows.sort_unstable();
    let listing = |listed: bool| {
        let runs = rows
            .chunk_by(|a, b| a.1 == b.1)
            .filter(|run| *run[0].1 == listed);
        let patterns = runs.flat_map(|run| match run {
            [first, _, .., last] if run.len() > 2 => vec![(first.0, last.0)],
            _ => run.iter().map(|row| (row.0, row.0)).collect(),
        });
        let patterns = Vec::from_iter(patterns);
        let is_empty = patterns.is_empty();
        let matches = Predicate::Matches(term.expr.clone(), patterns);
        (!is_empty).then(|| if listed { matches } else { matches.negated() })
    };
    let both = [true, false].into_iter().filter_map(listing);
    both.min_by_key(|predicate| predicate.print(scope).len())
}

/// An index with the variables as its digits, and its value on each row. Returns `None` if most of
/// that table's entries would be unused.
fn row_major_index(problem: &Problem) -> Option<(Expr, Vec<u32>)> {
    let mut index: Option<Expr> = None;
    let mut positions = vec![0i128; problem.inputs.len()];
    for variable in 0..problem.scope.variables.len() {
        let column: Vec<_> = problem.inputs.iter().map(|input| input[variable]).collect();
        let (min, max) = extremes(&column);
        let base = max.checked_sub(min)?.checked_add(1)?;
        for (position, value) in positions.iter_mut().zip(column) {
            *position = position.checked_mul(base)?.checked_add(value)?;
        }
        let digit = Expr::Variable(variable);
        index = Some(index.map_or(digit.clone(), |high| {
            high.with(Op::Mul, base).binary(Op::Add, digit)
        }));
    }
    let (min, max) = extremes(&positions);
    let start = if (0..3).contains(&min) { 0 } else { min };
    if max.checked_sub(start)? > 16 * positions.len() as i128 {
        return None;
    }
    let index = Offset::Add(start.checked_neg()?).apply(index?);
    Some((
        index,
        positions
            .iter()
            .map(|position| (position - start) as u32)
            .collect(),
    ))
}
