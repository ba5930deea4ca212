//! Spells a [`Loop`] as statements, and as chains of iterator methods.

use super::{Head, Loop, Sink, Stage, negated};

impl Loop {
    /// The `let` of the variable `name`, and the `for` that leaves the result in it. With no sink, there is no `let`.
    pub(super) fn statements(&self, name: &str) -> Option<(String, String)> {
        let (declaration, body) = self.body(name)?;
        Some((declaration, self.head.around(&body)))
    }

    /// The same, without the head of the `for`.
    pub(super) fn body(&self, name: &str) -> Option<(String, String)> {
        let (start, last) = match &self.sink {
            Sink::Nothing => ("", String::new()),
            Sink::Count => ("0", format!("{name}+=1")),
            Sink::Sum(value) => ("0", format!("{name}+={value}")),
            Sink::Product(value) => ("1", format!("{name}*={value}")),
            Sink::Collect(value) => ("vec![]", format!("{name}.push({value})")),
            Sink::Fold {
                name: own,
                start,
                next,
            } if own == name => (&**start, format!("{name}={next}")),
            Sink::Fold {
                name: own,
                start,
                next,
            } => (&**start, format!("let {own}={name};{name}={next}")),
            Sink::Any => ("1<0", format!("{name}=1>0")),
            Sink::NotAny => ("1>0", format!("{name}=1<0")),
            Sink::First { .. } => return None,
        };
        let body = self.stages.iter().rfold(last, |rest, stage| match stage {
            Stage::Code(code) => format!("{code}{rest}"),
            Stage::Filter(test) => format!("if({test}){{{rest}}}"),
            Stage::While(test) => format!("if({}){{break}}{rest}", negated(test)),
            Stage::Nest(head) => head.around(&rest),
        });
        let declaration = if start.is_empty() {
            String::new()
        } else {
            format!("let mut {name}={start};")
        };
        Some((declaration, body))
    }

    /// With all the stages inside one closure, and with the first tests as adapters of their own. `name` is for a running total.
    pub(super) fn chains(&self, name: &str) -> Vec<String> {
        let adapter = |stage: &Stage| match stage {
            Stage::Filter(test) => Some(format!(".filter(|&{}|{test})", self.head.item)),
            Stage::While(test) => Some(format!(".take_while(|&{}|{test})", self.head.item)),
            _ => None,
        };
        let adapters = Vec::from_iter(self.stages.iter().map_while(adapter));
        let mut chains = Vec::new();
        for count in [0, adapters.len()] {
            let iterator = self.head.iterator.clone() + &adapters[..count].concat();
            let endings = endings(&self.head.item, &self.stages[count..], &self.sink, name);
            chains.extend(
                endings
                    .into_iter()
                    .flatten()
                    .map(|ending| format!("{iterator}{ending}")),
            );
        }
        chains.sort();
        chains.dedup();
        chains
    }
}

impl Head {
    fn around(&self, body: &str) -> String {
        format!("for {} in({}){{{body}}}", self.item, self.source)
    }
}

/// The calls that take `item` through `stages` to the sink. Some ways do not suit some stages.
fn endings(item: &str, stages: &[Stage], sink: &Sink, name: &str) -> Vec<Option<String>> {
    let is_item = |value: &str| stages.is_empty() && value.trim() == item.trim_start_matches('&');
    // One closure, in which `test` joins a filter to what follows it, and `nest` ends an inner loop.
    let closure = |stages: &[Stage],
                   value: &str,
                   test: &dyn Fn(&str, &str) -> Option<String>,
                   nest: &dyn Fn(&str, &str) -> Option<String>| {
        stages
            .iter()
            .try_rfold(value.to_owned(), |rest, stage| match stage {
                Stage::Code(code) => Some(format!("{{{code}({rest})}}")),
                Stage::Filter(condition) => test(condition, &rest),
                Stage::While(_) => None,
                Stage::Nest(head) => Some(head.iterator.clone() + &nest(&head.item, &rest)?),
            })
    };
    let or_else = |other: String| {
        move |test: &str, rest: &str| Some(format!("if({test}){{{rest}}}else{{{other}}}"))
    };
    let fold = |name: &str, start: &str, next: &str| {
        let nest = |item: &str, rest: &str| Some(format!(".fold({name},|{name},{item}|{rest})"));
        Some(format!(
            ".fold({start},|{name},{item}|{})",
            closure(stages, next, &or_else(name.into()), &nest)?
        ))
    };
    let total = |method: &str, operator: char, neutral: &str, value: &str| {
        let mapped = match is_item(value) {
            true => Some(String::new()),
            false => closure(stages, value, &or_else(neutral.into()), &|_, _| None)
                .map(|body| format!(".map(|{item}|{body})")),
        };
        vec![
            mapped.map(|mapped| format!("{mapped}.{method}()")),
            fold(name, neutral, &format!("{name}{operator}({value})")),
        ]
    };
    let optional = |value: &str| {
        let (Stage::Filter(test), before) = stages.split_last()? else {
            return None;
        };
        closure(
            before,
            &format!("({test}).then(||{value})"),
            &|_, _| None,
            &|_, _| None,
        )
    };
    match sink {
        Sink::Nothing => Vec::new(),
        Sink::Count if stages.is_empty() => vec![Some(".count()".into())],
        Sink::Count => total("sum", '+', "0", "1"),
        Sink::Sum(value) => total("sum", '+', "0", value),
        Sink::Product(value) => total("product", '*', "1", value),
        Sink::Fold { name, start, next } => vec![fold(name, start, next)],
        Sink::Collect(value) if is_item(value) => vec![Some(".collect()".into())],
        Sink::Collect(value) => {
            let method = if stages.iter().any(|stage| matches!(stage, Stage::Nest(_))) {
                "flat_map"
            } else {
                "map"
            };
            let body = closure(stages, value, &|_, _| None, &|item, rest| {
                Some(format!(".map(move|{item}|{rest})"))
            });
            [(method, body), ("flat_map", optional(value))]
                .map(|(method, body)| Some(format!(".{method}(|{item}|{}).collect()", body?)))
                .into()
        }
        Sink::Any | Sink::NotAny => {
            let (method, operator) = if let Sink::Any = sink {
                ("any", "&&")
            } else {
                ("all", "||")
            };
            let sense = |test: &str| {
                if method == "any" {
                    test.to_owned()
                } else {
                    negated(test)
                }
            };
            let Some((Stage::Filter(last), before)) = stages.split_last() else {
                return Vec::new();
            };
            let test =
                |test: &str, rest: &str| Some(format!("({}){operator}({rest})", sense(test)));
            let body = closure(before, &sense(last), &test, &|item, rest| {
                Some(format!(".{method}(|{item}|{rest})"))
            });
            vec![body.map(|body| format!(".{method}(|{item}|{body})"))]
        }
        Sink::First { value, otherwise } => {
            let fallback = otherwise
                .as_ref()
                .map_or(String::new(), |other| format!(".unwrap_or({other})"));
            let found = match stages {
                [Stage::Filter(test)] if value.trim() == item => {
                    Some(format!(".find(|&{item}|{test})"))
                }
                _ => optional(value).map(|body| format!(".find_map(|{item}|{body})")),
            };
            vec![found.map(|found| found + &fallback)]
        }
    }
}
