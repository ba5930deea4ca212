//! The types of a draft's variables and values, as rustc has inferred them.
//!
//! The lint against `drop(&x)` names the type of `x`. With that lint denied, rustc reports every
//! type and stops before it generates code.

use std::collections::HashMap;
use std::ops::Range;

use golf_judge::Judge;
use golf_source::integer::Integer;
use golf_source::operator::Precedence;
use golf_source::syntax::{arguments, encloses, range};
use golf_source::{Result, Source};
use syn::visit::{self, Visit};
use syn::{Expr, Lit, UnOp};

use super::edit::Draft;
use crate::trace::probe::{Enclosure, enclose};

/// A longer draft would take rustc too long, with a probe round each of its values.
const MAX_BYTES: usize = 4096;

/// By the code's text, so that they still serve after an edit elsewhere. Code that has two types has none here.
#[derive(Default)]
pub(super) struct Types(HashMap<String, Option<String>>);

/// What a hole of a pattern can ask for. References make no difference.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TypeClass {
    Integer,
    Unsigned,
    Float,
    Bool,
    Char,
    Text,
    List,
    Option,
}

impl TypeClass {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "int" => Self::Integer,
            "unsigned" => Self::Unsigned,
            "float" => Self::Float,
            "bool" => Self::Bool,
            "char" => Self::Char,
            "text" => Self::Text,
            "list" => Self::List,
            "option" => Self::Option,
            _ => return None,
        })
    }

    fn holds(self, ty: &str) -> bool {
        let ty = without_references(ty);
        match self {
            Self::Integer => ty.parse::<Integer>().is_ok(),
            Self::Unsigned => ty.parse().is_ok_and(|ty: Integer| !ty.is_signed()),
            Self::Float => matches!(ty, "f32" | "f64"),
            Self::Bool => ty == "bool",
            Self::Char => ty == "char",
            Self::Text => matches!(ty, "str" | "String"),
            Self::List => ty.starts_with('[') || ty.starts_with("Vec<"),
            Self::Option => ty.starts_with("Option<") || ty.starts_with("Result<"),
        }
    }
}

fn without_references(ty: &str) -> &str {
    match ty.strip_prefix("&mut ").or(ty.strip_prefix('&')) {
        Some(inner) => without_references(inner),
        None => ty,
    }
}

impl Types {
    /// `source` has the text of `draft`. If the probe does not compile, nothing is known.
    pub(super) fn probe(judge: &Judge, source: &Source, draft: &Draft) -> Result<Self> {
        let mut types = Self::default();
        if draft.text.len() > MAX_BYTES {
            return Ok(types);
        }
        let mut prober = Prober {
            draft,
            codes: Vec::new(),
            enclosures: Vec::new(),
        };
        draft.walk(&mut prober);
        let probe = source.with_text(&enclose(draft.text, prober.enclosures));
        for error in judge.compile_errors(&probe)? {
            let answer = error.texts().find_map(|text| {
                let (number, ty) = text
                    .strip_prefix("argument has type `&([u8; ")?
                    .split_once("], &")?;
                Some((
                    prober.codes.get(number.parse::<usize>().ok()?)?,
                    ty.strip_suffix(")`")?,
                ))
            });
            if let Some((code, ty)) = answer {
                types.add(code, ty.rsplit("string::").next().unwrap_or(ty));
            }
        }
        // A place cannot be probed, as that would move it. Its type follows from that of its base.
        for expr in &draft.outline().exprs {
            if let Some(ty) = types.derived(draft, expr) {
                types.add(draft.text_of(expr), &ty);
            }
        }
        Ok(types)
    }

    fn add(&mut self, code: &str, ty: &str) {
        let known = self.0.entry(code.into()).or_insert(Some(ty.into()));
        known.take_if(|other| other != ty);
    }

    fn derived(&self, draft: &Draft, expr: &Expr) -> Option<String> {
        let of = |inner: &Expr| self.of(draft.text_of(inner));
        Some(match expr {
            Expr::Paren(inner) => of(&inner.expr)?.into(),
            Expr::Reference(inner) => format!("&{}", of(&inner.expr)?),
            Expr::Unary(star) if matches!(star.op, UnOp::Deref(_)) => {
                without_references(of(&star.expr)?).into()
            }
            Expr::Array(_) | Expr::Repeat(_) => "[_]".into(),
            Expr::Index(index) => {
                let list = without_references(of(&index.expr)?);
                let element = match list.strip_prefix("Vec<") {
                    Some(element) => element.strip_suffix('>')?,
                    None => (list.strip_prefix('[')?.strip_suffix(']')?)
                        .trim_end_matches(|c: char| c.is_ascii_digit())
                        .strip_suffix("; ")
                        .or(list.get(1..list.len() - 1))?,
                };
                match *index.index {
                    Expr::Range(_) => format!("[{element}]"),
                    _ if element == "_" => return None,
                    _ => element.into(),
                }
            }
            Expr::Lit(literal) => match &literal.lit {
                Lit::Str(_) => "&str".into(),
                Lit::ByteStr(_) => "&[u8]".into(),
                Lit::Char(_) => "char".into(),
                _ => return None,
            },
            _ => return None,
        })
    }

    pub(super) fn of(&self, code: &str) -> Option<&str> {
        self.0.get(code)?.as_deref()
    }

    pub(super) fn is(&self, code: &str, class: TypeClass) -> bool {
        self.of(code).is_some_and(|ty| class.holds(ty))
    }

    pub(super) fn may_be_a_number(&self, code: &str) -> bool {
        self.may_be(code, TypeClass::Integer) || self.may_be(code, TypeClass::Bool)
    }

    /// True also where the type is not known.
    pub(super) fn may_be(&self, code: &str, class: TypeClass) -> bool {
        self.of(code).is_none_or(|ty| class.holds(ty))
    }
}

struct Prober<'a> {
    draft: &'a Draft<'a>,
    /// What each question is about. The question carries its number in the length of an array.
    codes: Vec<&'a str>,
    enclosures: Vec<Enclosure>,
}

impl<'a> Prober<'a> {
    fn question(&mut self, code: &'a str, variable: &str) -> String {
        self.codes.push(code);
        let number = self.codes.len() - 1;
        format!("{{#[deny(dropping_references)]::std::mem::drop(&([0u8;{number}],&{variable}));}}")
    }

    /// The questions about the variables that are declared in these bytes.
    fn variables(&mut self, patterns: Range<usize>) -> String {
        let declared = self.draft.bindings().iter();
        let declared =
            declared.filter(|binding| binding.is_variable() && encloses(&patterns, &binding.place));
        declared
            .map(|binding| self.question(&binding.name, &binding.name))
            .collect()
    }

    fn at_start_of(&mut self, body: Range<usize>, patterns: Range<usize>) {
        let questions = self.variables(patterns);
        self.enclosures
            .push((body, format!("{{{questions}("), ")}".into()));
    }
}

impl Visit<'_> for Prober<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let code = self.draft.text_of(expr);
        let is_value = match expr {
            Expr::Call(_) | Expr::MethodCall(_) | Expr::Cast(_) => true,
            Expr::Binary(_) => Precedence::of(expr) > Precedence::And,
            _ => false,
        };
        if is_value {
            let question = self.question(code, "golf_value");
            let closing = format!("){{golf_value=>{{{question}golf_value}}}})");
            self.enclosures
                .push((range(expr), "(match(".into(), closing));
        }
        match expr {
            Expr::Closure(closure) => {
                self.at_start_of(range(&closure.body), range(&closure.inputs))
            }
            Expr::ForLoop(each) => self.at_start_of(range(&each.body), range(&each.pat)),
            Expr::Repeat(repeat) => return self.visit_expr(&repeat.expr),
            Expr::Const(_) => return,
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if local.init.is_some() {
            let questions = self.variables(range(&local.pat));
            self.enclosures
                .push((range(local), String::new(), questions));
        }
        visit::visit_local(self, local);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(_) | syn::Item::Impl(_) => visit::visit_item(self, item),
            _ => {}
        }
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        if function.sig.constness.is_none() {
            self.at_start_of(range(&function.block), range(&function.sig));
            self.visit_block(&function.block);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if ["print", "println", "format", "vec"]
            .iter()
            .any(|name| call.path.is_ident(name))
        {
            arguments(call)
                .iter()
                .flatten()
                .for_each(|argument| self.visit_expr(argument));
        }
    }

    fn visit_type(&mut self, _: &syn::Type) {}
}

#[cfg(test)]
#[test]
fn variables_values_and_places_get_their_types() {
    let text = "|s|{let mut v=vec![];for(i,c)in s.bytes().enumerate(){v.push(c as u32)}let n=v[0];s.len()+v.iter().map(|n|*n as usize).sum::<usize>()}";
    let judge = golf_judge::test_challenge::judge_of(
        "signature='fn(&str)->usize'\nexamples=[{input=['a']}]",
        text,
        None,
    );
    let draft = Draft::new(text, Default::default(), Default::default()).unwrap();
    let types = Types::probe(&judge, &Source::new("a.rs", text), &draft).unwrap();
    let known = ["s", "v", "i", "c", "v[0]", "s.len()", "n"]
        .map(|code| types.of(code).unwrap_or("two types"));
    assert_eq!(
        known,
        [
            "&str",
            "Vec<u32>",
            "usize",
            "u8",
            "u32",
            "usize",
            "two types"
        ]
    );
}
