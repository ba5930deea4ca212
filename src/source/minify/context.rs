//! What a macro can notice of the tokens that it is given.

use std::collections::HashMap;

use crate::source::tokens::{Kind, Token};

/// These parse their arguments as the rest of the language does.
const PARSING: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "unreachable",
    "vec",
    "write",
    "writeln",
];
/// Before `!(`, these are no macro's name.
const KEYWORDS: &[&str] = &[
    "break", "else", "if", "in", "match", "mut", "return", "while", "yield",
];

#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// To a macro, `>=` is not the same as `> =`.
    pub(super) in_macro: bool,
    /// `stringify!` may show where there was a space.
    pub(super) reads_spaces: bool,
    /// A doc comment is an attribute, which a macro may match or count.
    pub(super) reads_docs: bool,
}

impl Context {
    fn or(self, other: Self) -> Self {
        Self {
            in_macro: self.in_macro | other.in_macro,
            reads_spaces: self.reads_spaces | other.reads_spaces,
            reads_docs: self.reads_docs | other.reads_docs,
        }
    }
}

/// Each token's context.
pub(super) fn of(tokens: &[Token]) -> Vec<Context> {
    let defined = definitions(tokens);
    let mut open = vec![Context::default()];
    let context = |(index, token): (usize, &Token)| {
        open.truncate(token.depth + 1);
        let here = open[token.depth];
        if token.kind == Kind::Open {
            let inner = match &tokens[index.saturating_sub(3)..index] {
                [rules, bang, _] if (rules.text, bang.text) == ("macro_rules", "!") => opaque(),
                [.., name, bang] if bang.text == "!" && name.kind == Kind::Word => {
                    called(name.text, &defined)
                }
                _ => Context::default(),
            };
            open.push(here.or(inner));
        }
        here
    };
    tokens.iter().enumerate().map(context).collect()
}

fn opaque() -> Context {
    Context {
        in_macro: true,
        ..Context::default()
    }
}

fn called(name: &str, defined: &HashMap<&str, Context>) -> Context {
    match defined.get(name) {
        Some(context) => *context,
        None if name == "stringify" => Context {
            in_macro: true,
            reads_spaces: true,
            reads_docs: true,
        },
        None if PARSING.contains(&name) || KEYWORDS.contains(&name) => Context::default(),
        None => opaque(),
    }
}

/// What the arguments of each macro that the source defines can be noticed for.
fn definitions<'a>(tokens: &[Token<'a>]) -> HashMap<&'a str, Context> {
    let mut bodies = Vec::new();
    for (index, head) in tokens.windows(4).enumerate() {
        if (head[0].text, head[1].text, head[3].kind) == ("macro_rules", "!", Kind::Open) {
            let body = tokens[index + 4..]
                .iter()
                .take_while(|token| token.depth > head[3].depth);
            bodies.push((
                head[2].text,
                body.map(|token| token.text).collect::<Vec<_>>(),
            ));
        }
    }
    let mut defined: HashMap<_, _> = bodies.iter().map(|(name, _)| (*name, opaque())).collect();
    // A macro may hand its arguments on to another, so repeat until nothing is learnt.
    let mut learnt = true;
    while std::mem::take(&mut learnt) {
        for (name, body) in &bodies {
            let takes = |fragments: &[&str]| {
                body.windows(2)
                    .any(|pair| pair[0] == ":" && fragments.contains(&pair[1]))
            };
            let calls = body.windows(2).filter(|pair| pair[1] == "!");
            let passed_on = calls.fold(defined[name], |context, pair| {
                context.or(called(pair[0], &defined))
            });
            let matches_attribute = body.windows(7).any(
                |run| matches!(run, [before, "#", "[", "$", _, ":", "meta"] if *before != "("),
            );
            let context = Context {
                in_macro: true,
                reads_spaces: passed_on.reads_spaces
                    && takes(&[
                        "block", "expr", "item", "meta", "pat", "path", "stmt", "tt", "ty",
                    ]),
                reads_docs: takes(&["tt"]) || body.contains(&"doc") || matches_attribute,
            }
            .or(defined[name]);
            learnt |= context.reads_spaces != defined[name].reads_spaces;
            defined.insert(name, context);
        }
    }
    defined
}
