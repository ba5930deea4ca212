//! Reads a chain of iterator methods as a [`Loop`].

use golf_source::syntax::{range, without_parentheses};
use syn::{Expr, Pat};

use super::{Head, Loop, Sink, Stage, negated};
use crate::shorten::edit::Draft;
use crate::shorten::parts::{call_of, split_type};
use crate::shorten::rewrite::Rewrite;
use crate::shorten::types::TypeClass;

/// A loop that has been read as far as some stage.
pub(super) struct Stream<'t> {
    draft: &'t Draft<'t>,
    /// It renames the variables of the later closures.
    pub(super) rewrite: Rewrite<'t>,
    head: Head,
    pub(super) stages: Vec<Stage>,
    /// The code for the present item. `None` until the innermost loop has a pattern.
    current: Option<String>,
    /// The draft has a reference to the item here, which the loop does without.
    is_borrowed: bool,
}

/// How a closure takes the item.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Taking {
    Value,
    /// The item goes on afterwards.
    Reference,
}

/// `None` unless `expr` ends in a method that consumes an iterator.
pub(super) fn read(draft: &Draft, expr: &Expr) -> Option<Loop> {
    let Expr::MethodCall(last) = expr else {
        return None;
    };
    // These two take an `Option` from the method before them.
    let (call, otherwise) = match (last.method.to_string().as_str(), &*last.receiver) {
        ("unwrap", Expr::MethodCall(call)) => (call, Some("")),
        ("unwrap_or", Expr::MethodCall(call)) => (call, Some(draft.text_of(last.args.first()?))),
        _ => (last, None),
    };
    let (method, arguments) = (call.method.to_string(), Vec::from_iter(&call.args));
    let from = match (method.as_str(), &arguments[..]) {
        ("extend", [items]) => items,
        ("count" | "sum" | "product" | "collect" | "max" | "min", [])
        | ("any" | "all" | "for_each", [_]) => &*call.receiver,
        ("fold", [_, _]) | ("find", [Expr::Closure(_)]) => &*call.receiver,
        _ => return None,
    };
    let mut stream = Stream::of(draft, from);
    let sink = match (method.as_str(), &arguments[..], otherwise) {
        ("count", _, None) => Sink::Count,
        ("sum", _, None) => Sink::Sum(stream.item()?),
        ("product", _, None) => Sink::Product(stream.item()?),
        ("collect", _, None) => Sink::Collect(stream.item()?),
        ("max" | "min", _, Some(start)) => {
            let (name, extreme) = (
                super::total_name(draft),
                if method == "max" { "0" } else { "!0" },
            );
            Sink::Fold {
                next: format!("({}).{method}({name})", stream.item()?),
                start: if start.is_empty() { extreme } else { start }.into(),
                name,
            }
        }
        ("fold", [start, Expr::Closure(step)], None) if step.inputs.len() == 2 => {
            stream.bind(&step.inputs[1], Taking::Value);
            Sink::Fold {
                name: draft.text_of(split_type(&step.inputs[0]).0).into(),
                start: draft.text_of(start).into(),
                next: stream.rewrite.text(range(&step.body)),
            }
        }
        ("any" | "all", [test], None) => {
            let test = stream.call(test, Taking::Value)?;
            let (test, sink) = if method == "any" {
                (test, Sink::Any)
            } else {
                (negated(&test), Sink::NotAny)
            };
            stream.stages.push(Stage::Filter(test));
            sink
        }
        ("find", [test], _) if otherwise != Some("") => {
            let test = stream.call(test, Taking::Reference)?;
            stream.stages.push(Stage::Filter(test));
            Sink::First {
                value: stream.item()?,
                otherwise: otherwise.map(String::from),
            }
        }
        ("for_each" | "extend", [argument], None) => {
            let code = match method.as_str() {
                "extend" => format!("{}.push({})", draft.text_of(&call.receiver), stream.item()?),
                _ => stream.call(argument, Taking::Value)?,
            };
            stream.stages.push(Stage::Code(code));
            Sink::Nothing
        }
        _ => return None,
    };
    Some(stream.into_loop(sink))
}

pub(super) fn count(draft: &Draft, list: &Expr) -> Loop {
    Stream::of(draft, list).into_loop(Sink::Count)
}

impl Head {
    pub(super) fn of(draft: &Draft, rewrite: &Rewrite, source: &Expr, item: &str) -> Self {
        let text = |expr: &Expr| rewrite.text(range(expr));
        let iterator = match without_parentheses(source) {
            Expr::Reference(list) if list.mutability.is_some() => {
                format!("({}).iter_mut()", text(&list.expr))
            }
            Expr::Reference(list) => format!("({}).iter()", text(&list.expr)),
            list if draft.types.is(draft.text_of(list), TypeClass::List) => {
                format!("({}).iter()", text(list))
            }
            other => format!("({})", text(other)),
        };
        Self {
            item: item.into(),
            source: text(without_parentheses(source)),
            iterator,
        }
    }
}

impl<'t> Stream<'t> {
    /// Whatever comes before the adapters that it knows is the source.
    pub(super) fn of(draft: &'t Draft<'t>, expr: &Expr) -> Self {
        Self::adapted(draft, without_parentheses(expr)).unwrap_or_else(|| {
            let rewrite = Rewrite::new(draft);
            Self {
                draft,
                head: Head::of(draft, &rewrite, expr, "_"),
                rewrite,
                stages: Vec::new(),
                current: None,
                is_borrowed: false,
            }
        })
    }

    fn adapted(draft: &'t Draft<'t>, expr: &Expr) -> Option<Self> {
        let collected = |list: &Expr, is_borrowed| {
            let stream = Self::of(draft, &call_of("collect", list)?.receiver);
            Some(Self {
                is_borrowed,
                ..stream
            })
        };
        let call = match expr {
            Expr::Reference(list) => return collected(&list.expr, true),
            Expr::MethodCall(call) => call,
            _ => return None,
        };
        let method = call.method.to_string();
        let function = match (method.as_str(), call.args.first()) {
            ("collect", None) => return collected(expr, false),
            ("iter" | "into_iter", None) => return collected(&call.receiver, method == "iter"),
            ("map" | "filter" | "take_while" | "flat_map", Some(function)) => function,
            _ => return None,
        };
        let mut stream = Self::of(draft, &call.receiver);
        let is_test = method == "filter" || method == "take_while";
        let value = stream.call(
            function,
            if is_test {
                Taking::Reference
            } else {
                Taking::Value
            },
        )?;
        stream.is_borrowed &= is_test;
        match method.as_str() {
            "map" => stream.current = Some(value),
            "filter" => stream.stages.push(Stage::Filter(value)),
            "take_while" => stream.stages.push(Stage::While(value)),
            _ => {
                stream.current = None;
                stream.stages.push(Stage::Nest(Head {
                    item: "_".into(),
                    iterator: format!("({value})"),
                    source: value,
                }));
            }
        }
        Some(stream)
    }

    pub(super) fn into_loop(self, sink: Sink) -> Loop {
        Loop {
            head: self.head,
            stages: self.stages,
            sink,
        }
    }

    /// The code for the present item, which gets a name if it has none.
    fn item(&mut self) -> Option<String> {
        if self.current.is_none() {
            let depth = self
                .stages
                .iter()
                .filter(|stage| matches!(stage, Stage::Nest(_)))
                .count();
            let name = self.draft.unused_names().nth(3 * depth)?;
            self.name_item(&name, name.clone());
        }
        self.current.clone()
    }

    fn name_item(&mut self, pattern: &str, value: String) {
        let inner = self.stages.iter_mut().rev().find_map(|stage| match stage {
            Stage::Nest(head) => Some(head),
            _ => None,
        });
        inner.unwrap_or(&mut self.head).item = pattern.into();
        self.current = Some(value);
    }

    /// The code for what this closure or function gives for the present item.
    fn call(&mut self, function: &Expr, taking: Taking) -> Option<String> {
        match function {
            Expr::Closure(closure) if closure.inputs.len() == 1 => {
                self.bind(&closure.inputs[0], taking);
                Some(self.rewrite.text(range(&closure.body)))
            }
            Expr::Path(_) => {
                let borrow = if taking == Taking::Reference || self.is_borrowed {
                    "&"
                } else {
                    ""
                };
                Some(format!(
                    "{}({borrow}({}))",
                    self.draft.text_of(function),
                    self.item()?
                ))
            }
            _ => None,
        }
    }

    /// Makes the variables of `pattern` stand for the present item, in the code that is read from now on.
    pub(super) fn bind(&mut self, pattern: &Pat, taking: Taking) {
        let (mut pattern, mut references) = (
            split_type(pattern).0,
            usize::from(self.is_borrowed) + usize::from(taking == Taking::Reference),
        );
        while let (Pat::Reference(inner), 1..) = (pattern, references) {
            (pattern, references) = (&inner.pat, references - 1);
        }
        let (text, variable) = (
            self.draft.text_of(pattern),
            self.draft.bindings().bound_by(pattern),
        );
        let is_cheap = |value: &str, uses| {
            uses <= 1 && taking == Taking::Value || syn::parse_str::<syn::Ident>(value).is_ok()
        };
        let own_value = text.replace("mut ", "").replace('&', "");
        let is_shadowed = |name: &str| {
            self.draft
                .bindings()
                .iter()
                .filter(|other| other.name == name)
                .count()
                > 1
        };
        if self.current.is_none() && taking == Taking::Reference && is_shadowed(text) {
            self.item();
        }
        match (self.current.clone(), variable) {
            (None, _) => self.name_item(text, own_value),
            (Some(value), Some(variable))
                if !text.starts_with("mut ") && is_cheap(&value, variable.uses.len()) =>
            {
                return match references {
                    0 => self.rewrite.substitute(&[(variable, value)]),
                    _ => self.rewrite.substitute_referent(variable, &value),
                };
            }
            (Some(value), _) if value == text || text == "_" => {}
            (Some(value), _) => {
                self.stages
                    .push(Stage::Code(format!("let {text}={value};")));
                self.current = Some(own_value);
            }
        }
        if let Some(variable) = variable.filter(|_| references > 0) {
            self.rewrite.substitute_referent(variable, &variable.name);
        }
    }
}
