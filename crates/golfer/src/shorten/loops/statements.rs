//! Reads a `for` loop as a [`Loop`].

use golf_source::operator::Precedence;
use golf_source::syntax::range;
use syn::{Expr, ExprForLoop, Stmt};

use super::chain::{Stream, Taking};
use super::{Accumulator, Head, Loop, Sink, Stage, negated};
use crate::shorten::edit::Draft;

/// The sink is what the loop does to the `accumulator`, if one is given. If the value `after` the loop is
/// given, it is the loop's `return`.
pub(super) fn read(
    draft: &Draft,
    each: &ExprForLoop,
    accumulator: Option<&Accumulator>,
    after: Option<&str>,
) -> Option<Loop> {
    let mut stream = Stream::of(draft, &each.expr);
    each.label
        .is_none()
        .then(|| stream.bind(&each.pat, Taking::Value))?;
    if accumulator.is_none() && after.is_none() {
        let body = range(&each.body);
        let code = stream.rewrite.text(body.start + 1..body.end - 1);
        stream.stages.push(Stage::Code(code));
        return Some(stream.into_loop(Sink::Nothing));
    }
    let innermost = read_stages(draft, &mut stream, &each.body.stmts);
    let text = |expr: &Expr| stream.rewrite.text(range(expr));
    let (sink, used, filter) = match (accumulator, after, innermost) {
        (_, Some(after), [.., Stmt::Expr(Expr::Return(leave), _)]) => {
            (returned(text(leave.expr.as_ref()?), after), 1, None)
        }
        (
            Some(flag),
            _,
            [
                ..,
                Stmt::Expr(Expr::Assign(_), _),
                Stmt::Expr(Expr::Break(_), _),
            ],
        ) => (
            if truth(flag.start)? {
                Sink::NotAny
            } else {
                Sink::Any
            },
            2,
            None,
        ),
        (Some(accumulator), _, _) => {
            let is_alone = accumulator
                .variable
                .places()
                .filter(|place| range(each).contains(&place.start))
                .count()
                == 1;
            let update = match innermost.last() {
                Some(Stmt::Expr(last, _)) => gathered(draft, &text, last, accumulator, is_alone),
                _ => None,
            };
            let name = &accumulator.variable.name;
            update.map_or_else(
                || (fold(accumulator, name.clone()), 0, None),
                |(sink, filter)| (sink, 1, filter),
            )
        }
        _ => return None,
    };
    add_code(&mut stream, &innermost[..innermost.len() - used]);
    stream.stages.extend(filter.map(Stage::Filter));
    Some(stream.into_loop(sink))
}

/// Follows the last `if` or `for` of each block inwards, and gives the statements that are left.
fn read_stages<'s>(draft: &Draft, stream: &mut Stream, mut statements: &'s [Stmt]) -> &'s [Stmt] {
    loop {
        let is_stage = |(index, statement): (usize, &'s Stmt)| {
            let (is_last, rest) = (index + 1 == statements.len(), &statements[index + 1..]);
            let (stage, inner) = match statement {
                Stmt::Expr(Expr::If(test), _)
                    if test.else_branch.is_none()
                        && !draft.text_of(&test.cond).starts_with("let") =>
                {
                    let condition = stream.rewrite.text(range(&test.cond));
                    match test.then_branch.stmts[..] {
                        [Stmt::Expr(Expr::Continue(_), _)] => {
                            (Stage::Filter(negated(&condition)), rest)
                        }
                        [Stmt::Expr(Expr::Break(_), _)] => {
                            (Stage::While(negated(&condition)), rest)
                        }
                        _ => is_last
                            .then_some((Stage::Filter(condition), &test.then_branch.stmts[..]))?,
                    }
                }
                Stmt::Expr(Expr::ForLoop(each), _) if is_last => {
                    let head =
                        Head::of(draft, &stream.rewrite, &each.expr, draft.text_of(&each.pat));
                    (Stage::Nest(head), &each.body.stmts[..])
                }
                _ => return None,
            };
            Some((index, stage, inner))
        };
        let Some((index, stage, inner)) = statements.iter().enumerate().find_map(is_stage) else {
            return statements;
        };
        add_code(stream, &statements[..index]);
        stream.stages.push(stage);
        statements = inner;
    }
}

fn add_code(stream: &mut Stream, statements: &[Stmt]) {
    if let Some((first, last)) = statements.first().zip(statements.last()) {
        let code = stream.rewrite.text(range(first).start..range(last).end);
        stream.stages.push(Stage::Code(code + ";"));
    }
}

pub(super) fn truth(code: &str) -> Option<bool> {
    match code.trim() {
        "true" | "1>0" => Some(true),
        "false" | "1<0" | "0>1" => Some(false),
        _ => None,
    }
}

fn returned(value: String, after: &str) -> Sink {
    let some = value
        .strip_prefix("Some(")
        .and_then(|inner| inner.strip_suffix(')'));
    match (truth(&value), some.filter(|_| after == "None")) {
        (Some(true), _) => Sink::Any,
        (Some(false), _) => Sink::NotAny,
        (None, Some(value)) => Sink::First {
            value: value.into(),
            otherwise: None,
        },
        (None, None) => Sink::First {
            value,
            otherwise: Some(after.into()),
        },
    }
}

fn fold(accumulator: &Accumulator, next: String) -> Sink {
    let (name, start) = (accumulator.variable.name.clone(), accumulator.start.into());
    Sink::Fold { name, start, next }
}

/// The sink for the statement that updates the accumulator, and any filter that goes before it.
/// It `is_alone` if nothing else in the loop uses that.
fn gathered(
    draft: &Draft,
    text: &dyn Fn(&Expr) -> String,
    update: &Expr,
    accumulator: &Accumulator,
    is_alone: bool,
) -> Option<(Sink, Option<String>)> {
    let (target, operator, value) = match update {
        Expr::Assign(assign) => (&assign.left, "", &*assign.right),
        Expr::Binary(assign) if Precedence::of(update) == Precedence::Assign => (
            &assign.left,
            draft.text_of(&assign.op).trim_end_matches('='),
            &*assign.right,
        ),
        Expr::MethodCall(call) if call.method == "push" => {
            (&call.receiver, "push", call.args.first()?)
        }
        _ => return None,
    };
    let (name, start, code) = (&accumulator.variable.name, accumulator.start, text(value));
    let is_empty = [
        "vec![]",
        "format!(\"\")",
        "String::new()",
        "Vec::new()",
        "\"\".into()",
    ]
    .contains(&start);
    (draft.text_of(target) == name).then_some(())?;
    let sink = match (operator, start, truth(start)) {
        ("", ..) => fold(accumulator, code),
        ("push", ..) => (is_alone && is_empty).then_some(Sink::Collect(code))?,
        ("+", ..) if is_alone && is_empty => {
            Sink::Collect(code.trim_start().trim_start_matches('&').into())
        }
        ("+", "0", _) if is_alone && code == "1" => Sink::Count,
        ("+", "0", _) if is_alone => Sink::Sum(code),
        ("*", "1", _) if is_alone => Sink::Product(code),
        ("|", _, Some(false)) if is_alone => return Some((Sink::Any, Some(code))),
        ("&", _, Some(true)) if is_alone => return Some((Sink::NotAny, Some(negated(&code)))),
        _ => fold(accumulator, format!("{name}{operator}({code})")),
    };
    Some((sink, None))
}
