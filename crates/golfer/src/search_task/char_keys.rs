//! Chooses the integer types that a request's `char` variables are cast to.

use golf_search::{Request, Variable};
use golf_source::integer::Integer;

use super::column::TermColumn;
use super::key_set::KeySet;

/// A set of terms for each way to cast them, or none if there are no such variables.
///
/// A byte's cast is the shortest, the request's own type has room for arithmetic, and the result's
/// type saves a last cast. A `let` pays if a lone variable is used three times.
pub(super) fn sets(request: &Request) -> Vec<KeySet> {
    let variables = &request.variables;
    let Some(own) = variables.iter().find(|v| v.character.is_some()) else {
        return Vec::new();
    };
    let column = |(index, variable): (usize, Variable)| TermColumn {
        variable,
        values: request.inputs.iter().map(|row| row[index]).collect(),
    };
    let set = |variables: Vec<Variable>| {
        KeySet::in_order(variables.into_iter().enumerate().map(column).collect())
    };
    let cast_to = |ty| {
        let cast = |variable: &Variable| match &variable.character {
            Some(path) => Variable::of_char(path, ty),
            None => variable.clone(),
        };
        set(variables.iter().map(cast).collect())
    };
    let is_exact = |set: &KeySet| {
        let holds = |term: &TermColumn| term.values.iter().all(|&n| term.variable.ty.holds(n));
        set.columns.iter().all(holds)
    };
    let is_signed = request.question.targets().iter().any(|&n| n < 0);
    let byte = if is_signed { Integer::I8 } else { Integer::U8 };
    let mut sets = Vec::new();
    for ty in [byte, own.ty, Integer::I32]
        .into_iter()
        .chain(request.returns)
    {
        let set = cast_to(ty);
        if is_exact(&set) && !sets.contains(&set) {
            sets.push(set);
        }
    }
    if variables.len() == 1 && own.name().chars().all(char::is_alphanumeric) {
        let mut bound = set(vec![Variable::new(own.name(), own.ty)]);
        bound.bindings = format!("let {}={};", own.name(), own.text);
        sets.push(bound);
    }
    sets
}
