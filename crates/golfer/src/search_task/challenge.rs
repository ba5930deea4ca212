//! Turns a challenge's cases into a request. Every integer in its arguments becomes a variable.

use std::collections::{BTreeSet, HashMap};

use golf_judge::collection::manifest::Kind;
use golf_judge::collection::signature::Type;
use golf_judge::{Evidence, Judge, Value};
use golf_pack::words::WordOutputs;
use golf_search::{Question, Request, ResultForm, ValueSet, Variable};
use golf_source::integer::Integer;
use golf_source::quoted::Charset;
use golf_source::{Error, Result};

use super::column::TermColumn;
use super::keys::WordKeys;
use super::word_task::WordTask;
use super::{challenge_sets, challenge_words};

const MAX_CASES: usize = 100_000;
const MAX_VARIABLES: usize = 64;

/// Refuses a challenge that may have other inputs than its cases, unless those are trusted.
pub(super) fn require_all_inputs(judge: &Judge, trusts_cases: bool) -> Result<()> {
    let evidence = judge.evidence()?;
    let fix = match evidence {
        _ if trusts_cases => return Ok(()),
        Evidence::Examples(_) => format!(
            "give a `domain` of at most {MAX_CASES} inputs that the examples cover, or that a \
             `reference` or a checker can judge; or instead set `official-cases = true` if the \
             challenge's own judge has just these"
        ),
        Evidence::Seeded { .. } => format!("give a `domain` of at most {MAX_CASES} inputs"),
        _ => return Ok(()),
    };
    let problem = format!(
        "an expression that is fitted to {evidence} may be wrong on other inputs; {fix}; \
         or add --trust-cases to fit these cases anyway"
    );
    Err(Error::file(&judge.challenge().manifest.path, problem))
}

pub(super) fn request(
    judge: &Judge,
    charset: Charset,
    classes: Option<u32>,
) -> Result<(Request, WordTask)> {
    let manifest = &judge.challenge().manifest;
    let refusal = |why: &str| {
        Error::file(
            &manifest.path,
            format!("golf cannot make a table of this challenge: {why}"),
        )
    };
    let returns = match manifest.signature.result {
        Type::Integer(ty) if manifest.kind == Kind::Function => Some(ty),
        Type::Text if manifest.kind == Kind::Function => Some(Integer::USIZE),
        Type::Char => Some(Integer::U8),
        Type::Bool => None,
        _ => {
            return Err(refusal(
                "its result must be an integer, a bool or a char, or a function's text; search a table of some part of it",
            ));
        }
    };
    if judge.evidence()?.cases() > MAX_CASES {
        return Err(refusal(&format!(
            "it has too many cases; give a `domain` of at most {MAX_CASES} inputs"
        )));
    }
    let cases: Vec<_> = judge.cases()?.collect();

    let (mut names, mut columns, mut word_columns) = (Vec::new(), Vec::new(), Vec::new());
    for (index, ty) in manifest.signature.parameters.iter().enumerate() {
        let name = parameter_name(ty, index, manifest.signature.parameters.len());
        let values: Vec<_> = cases.iter().map(|case| case.input[index].clone()).collect();
        match challenge_words::column(&name, ty, &values, &manifest.signature) {
            Some(column) => word_columns.push(column),
            None => add_columns(&name, ty, &values, returns, &mut columns),
        }
        names.push(name);
    }
    columns.retain(TermColumn::varies);
    columns.truncate(MAX_VARIABLES);

    let mut words = WordTask::default();
    if !word_columns.is_empty() {
        words.keys = Some(WordKeys {
            words: word_columns,
            integers: std::mem::take(&mut columns),
        });
        columns.push(TermColumn::row_numbers(cases.len()));
    }
    let texts: Option<Vec<_>> = cases.iter().map(|case| case.expected.as_text()).collect();
    let text_type = challenge_words::text_type(&manifest.signature);
    let outputs = texts.map(|texts| WordOutputs::new(&texts, text_type));
    words.outputs = outputs.transpose().map_err(|why| refusal(&why))?;
    let mut results = match &words.outputs {
        Some(words) => Vec::from_iter(words.rows.iter().map(|&place| vec![place as i128])),
        None => Vec::from_iter(
            cases
                .iter()
                .map(|case| Vec::from_iter(integer(&case.expected))),
        ),
    };
    if manifest.has_check_hook && classes.is_none() {
        challenge_sets::add_accepted(judge, &cases, &mut results)?;
    }

    let (mut inputs, mut sets, mut seen) = (Vec::new(), Vec::<ValueSet>::new(), HashMap::new());
    for (index, results) in results.into_iter().enumerate() {
        let set = ValueSet::union(results.into_iter().map(|n| (n, n))).ok_or_else(|| {
            refusal("it needs a `reference`, whose results are within i128 if they are integers")
        })?;
        let input = TermColumn::row(&columns, index);
        match sets.get_mut(*seen.entry(input.clone()).or_insert(inputs.len())) {
            None => {
                inputs.push(input);
                sets.push(set);
            }
            Some(earlier) => {
                let why = "the integers in its arguments do not decide its result";
                *earlier = earlier.intersection(&set).ok_or_else(|| refusal(why))?;
            }
        }
    }
    let outputs = sets.iter().map(|set| set.hull().0);
    let is_free = |&row: &usize| returns.is_none() && sets[row].only().is_none();
    let mut free_rows = BTreeSet::from_iter((0..sets.len()).filter(is_free));
    // If any result will do everywhere, the search still needs a row to aim at.
    if free_rows.len() == sets.len() {
        free_rows.pop_first();
    }
    if let Some(words) = &mut words.outputs {
        words.rows = outputs.clone().map(|place| place as usize).collect();
    }
    let question = match (returns, classes) {
        (None, Some(_)) => return Err(refusal("a bool has no other classes; leave out --classes")),
        (None, None) => Question::predicate(outputs.map(|n| n != 0)),
        (Some(_), Some(below)) => {
            words.outputs = None;
            Question::labelled(outputs, below)
        }
        (Some(_), None) => Question::one_of(sets),
    };
    let variables = Vec::from_iter(columns.into_iter().map(|column| column.variable));
    let head = format!("|{}|", names.join(","));
    let request = Request {
        returns,
        free_rows,
        wrapping: manifest.optimize,
        charset: manifest.rules.charset(charset),
        form: ResultForm::Closure(head),
        ..Request::new(variables, inputs, question)
    };
    Ok(match manifest.signature.result {
        Type::Char => (request.giving_chars(), words),
        _ => (request, words),
    })
}

fn parameter_name(ty: &Type, index: usize, count: usize) -> String {
    match (ty, count) {
        (Type::Text | Type::List(_) | Type::Array(..), 1) => "s".into(),
        (_, 1) => "x".into(),
        _ => ('a'..).nth(index).into_iter().collect(),
    }
}

/// Adds a column for each integer inside the expression `path`, whose value in each case is in
/// `values`.
fn add_columns(
    path: &str,
    ty: &Type,
    values: &[Value],
    returns: Option<Integer>,
    columns: &mut Vec<TermColumn>,
) {
    let mut add = |text: String, ty, column: Option<Vec<i128>>| {
        columns.extend(column.map(|values| TermColumn::new(text, ty, values)));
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
            let is_char = *ty == Type::Char;
            // A cast is needed anyway, so let it be to the result's type if that will do.
            let holds =
                |ty: &Integer| integers().is_some_and(|all| all.iter().all(|&n| ty.holds(n)));
            let ty = returns.filter(holds).unwrap_or(Integer::I32);
            let variable = match is_char {
                true => Variable::of_char(path, ty),
                false => Variable::new(cast(ty), ty),
            };
            columns.extend(integers().map(|values| TermColumn { variable, values }));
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
                    .for_each(|element| add_columns(&path, element, &values, returns, columns));
            }
        }
    }
}

pub(super) fn integer(value: &Value) -> Option<i128> {
    match *value {
        Value::Signed(n) => Some(n),
        Value::Unsigned(n) => n.try_into().ok(),
        Value::Bool(b) => Some(b.into()),
        Value::Char(c) => Some(u32::from(c).into()),
        _ => None,
    }
}
