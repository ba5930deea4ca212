//! A challenge's cases as a table: every integer that a solution can read off its
//! arguments is a variable.

use std::collections::HashMap;

use crate::collection::manifest::Kind;
use crate::collection::signature::Type;
use crate::search::{Form, Goal, Request, Row, Table, Variable};
use crate::source::integer::Integer;
use crate::{Error, Evidence, Judge, Result, Value};

const MAX_CASES: usize = 100_000;
const MAX_VARIABLES: usize = 64;

/// What to search for. A `bool` takes two searches: with zero as false, and as true.
pub(super) fn requests(judge: &Judge, printable: bool) -> Result<Vec<Request>> {
    let manifest = &judge.challenge().manifest;
    let unfit = |why: &str| {
        Error::file(
            &manifest.path,
            format!("`golf search` cannot take this challenge: {why}"),
        )
    };
    let returns = match manifest.signature.result {
        Type::Integer(ty) if manifest.kind == Kind::Function => Some(ty),
        Type::Bool => None,
        _ => {
            return Err(unfit(
                "its result must be an integer or a bool; search a table of some part of it",
            ));
        }
    };
    if !matches!(judge.evidence()?, Evidence::Exhaustive(..=MAX_CASES)) {
        return Err(unfit(&format!(
            "it needs a `reference`, and a `domain` of at most {MAX_CASES} inputs"
        )));
    }
    let cases: Vec<_> = judge.cases()?.collect();

    let (mut names, mut columns) = (Vec::new(), Vec::new());
    for (index, ty) in manifest.signature.parameters.iter().enumerate() {
        let name = name(ty, index, manifest.signature.parameters.len());
        let values: Vec<_> = cases.iter().map(|case| case.input[index].clone()).collect();
        read_off(&name, ty, &values, returns, &mut columns);
        names.push(name);
    }
    columns.retain(|(_, values)| values.iter().any(|&value| value != values[0]));
    columns.truncate(MAX_VARIABLES);

    let (mut rows, mut outputs) = (Vec::new(), HashMap::new());
    for (index, case) in cases.iter().enumerate() {
        let output =
            integer(&case.expected).ok_or_else(|| unfit("its results must be within i128"))?;
        let input: Vec<_> = columns.iter().map(|(_, values)| values[index]).collect();
        match outputs.insert(input.clone(), output) {
            None => rows.push(Row { input, output }),
            Some(earlier) if earlier == output => {}
            Some(_) => {
                return Err(unfit(
                    "the integers in its arguments do not decide its result",
                ));
            }
        }
    }
    let variables = columns.into_iter().map(|(variable, _)| variable).collect();
    let head = format!("|{}|", names.join(","));
    let request = |form, table| Request {
        table,
        goal: if returns.is_some() {
            Goal::Exact
        } else {
            Goal::Zero
        },
        returns,
        wrapping: manifest.optimize,
        printable,
        form,
    };
    let table = Table { variables, rows };
    if returns.is_some() {
        return Ok(vec![request(Form::Closure(head), table)]);
    }
    let test = |true_at_zero: bool| {
        let mut table = table.clone();
        table
            .rows
            .iter_mut()
            .for_each(|row| row.output ^= i128::from(true_at_zero));
        request(
            Form::Test {
                head: head.clone(),
                true_at_zero,
            },
            table,
        )
    };
    Ok(vec![test(false), test(true)])
}

fn name(ty: &Type, index: usize, count: usize) -> String {
    match (ty, count) {
        (Type::Text | Type::List(_) | Type::Array(..), 1) => "s".into(),
        (_, 1) => "x".into(),
        _ => ('a'..).nth(index).into_iter().collect(),
    }
}

/// Adds the integers that `path` leads to in every one of `values`.
fn read_off(
    path: &str,
    ty: &Type,
    values: &[Value],
    returns: Option<Integer>,
    columns: &mut Vec<(Variable, Vec<i128>)>,
) {
    let mut add = |text: String, ty, column: Option<Vec<i128>>| {
        columns.extend(column.map(|column| (Variable { text, ty }, column)));
    };
    let integers = || values.iter().map(integer).collect::<Option<Vec<_>>>();
    let cast = |ty| {
        format!(
            "{path}{}as {ty}",
            if path.ends_with(']') { "" } else { " " }
        )
    };
    match ty {
        Type::Integer(ty) => add(path.into(), *ty, integers()),
        Type::Bool | Type::Char => {
            // A cast is needed anyway, so let it be to the result's type if that will do.
            let holds =
                |ty: &Integer| integers().is_some_and(|all| all.iter().all(|&n| ty.holds(n)));
            let ty = returns.filter(holds).unwrap_or(Integer::I32);
            add(cast(ty), ty, integers());
        }
        Type::Float | Type::Option(_) => {}
        Type::Text | Type::List(_) | Type::Array(..) | Type::Tuple(_) => {
            let elements = |value: &Value| match value.as_text() {
                Some(text) => Value::Bytes(text.into()).elements(),
                None => value.elements(),
            };
            let lists: Vec<_> = values.iter().filter_map(elements).collect();
            if ty.fixed_length().is_none() {
                let lengths = lists.iter().map(|list| list.len() as i128).collect();
                add(format!("{path}.len()"), Integer::USIZE, Some(lengths));
            }
            let shortest = lists.iter().map(Vec::len).min().unwrap_or(0);
            for index in 0..shortest.min(MAX_VARIABLES) {
                let (path, element) = match ty {
                    Type::Text => (
                        format!("{path}.as_bytes()[{index}]"),
                        Some(&Type::Integer(Integer::U8)),
                    ),
                    Type::Tuple(_) => (format!("{path}.{index}"), ty.element(index)),
                    _ => (format!("{path}[{index}]"), ty.element(index)),
                };
                let values: Vec<_> = lists.iter().map(|list| list[index].clone()).collect();
                element
                    .into_iter()
                    .for_each(|element| read_off(&path, element, &values, returns, columns));
            }
        }
    }
}

fn integer(value: &Value) -> Option<i128> {
    match *value {
        Value::Signed(n) => Some(n),
        Value::Unsigned(n) => n.try_into().ok(),
        Value::Bool(b) => Some(b.into()),
        Value::Char(c) => Some(u32::from(c).into()),
        _ => None,
    }
}
