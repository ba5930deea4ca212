//! Shorter ways to hold an array of literals.

use std::collections::BTreeSet;

use golf_source::integer::Integer;
use golf_source::quoted::{self, Charset};
use syn::{Expr, ExprArray};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::literal;
use crate::shorten::rule::Chance::{Likely, Maybe};
use crate::shorten::rule::Rule;

const BYTES: Rule = Rule::new(
    Maybe,
    "a byte string for numbers",
    "|i|[70,65,66,90][i]",
    r#"|i|b"FABZ"[i]"#,
);
const STEPS: Rule = Rule::new(
    Maybe,
    "arithmetic for even steps",
    "|i|[5,8,11,14][i]",
    "|i|i*3+5",
);
const WORDS: Rule = Rule::new(
    Likely,
    "`split` for words",
    r#"||{for w in["do","re","mi"]{g(w)}}"#,
    r#"||{for w in "do re mi".split(' '){g(w)}}"#,
);
const SLICE: Rule = Rule::new(
    Likely,
    "a slice for words of one length",
    r#"|i|["do","re","mi"][i]"#,
    r#"|i|&"doremi"[i*2..][..2]"#,
);
const CHARACTERS: Rule = Rule::new(
    Likely,
    "a string for characters",
    "|c|['x','y','z'].contains(&c)",
    r#"|c|"xyz".contains(c)"#,
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[BYTES, STEPS, WORDS, SLICE, CHARACTERS],
    edits,
};

/// The elements of an array, if all are literals of one kind.
enum Elements {
    Numbers(Vec<i128>),
    Characters(String),
    Words(Vec<String>),
}

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for expr in &draft.outline().exprs {
        let (place, proposals) = match expr {
            Expr::Index(index) => (
                expr,
                indexed(draft, &index.expr, draft.text_of(&index.index)),
            ),
            Expr::ForLoop(each) => (&*each.expr, iterated(draft, &each.expr)),
            Expr::MethodCall(call) => match (call.method.to_string().as_str(), call.args.first()) {
                ("iter" | "into_iter", None) => (expr, iterated(draft, &call.receiver)),
                ("contains", Some(sought)) => {
                    (expr, searched(draft, &call.receiver, draft.text_of(sought)))
                }
                _ => continue,
            },
            Expr::Array(_) => (expr, alone(draft, expr)),
            _ => continue,
        };
        for (rule, text) in proposals.unwrap_or_default() {
            edits.extend(draft.in_place_of(rule, place, [text]));
        }
    }
    edits
}

type Proposals = Option<Vec<(Rule, String)>>;

fn of_rule(rule: Rule, texts: impl IntoIterator<Item = String>) -> Vec<(Rule, String)> {
    texts.into_iter().map(|text| (rule, text)).collect()
}

fn array(expr: &Expr) -> Option<&ExprArray> {
    match expr {
        Expr::Reference(borrowed) => array(&borrowed.expr),
        Expr::Array(array) if array.elems.len() > 1 => Some(array),
        _ => None,
    }
}

impl Elements {
    fn in_array(expr: &Expr) -> Option<Self> {
        fn all<T, All: FromIterator<T>>(
            array: &ExprArray,
            read: fn(&Expr) -> Option<T>,
        ) -> Option<All> {
            array.elems.iter().map(read).collect()
        }
        let array = array(expr)?;
        (all(array, literal::number).map(Self::Numbers))
            .or_else(|| all(array, literal::character).map(Self::Characters))
            .or_else(|| all(array, literal::string).map(Self::Words))
    }

    fn iterators(&self, charset: Charset) -> Vec<(Rule, String)> {
        match self {
            Self::Numbers(numbers) => of_rule(
                BYTES,
                byte_string(numbers.iter().copied(), charset)
                    .map(|bytes| format!("{}.bytes()", &bytes[1..])),
            ),
            Self::Characters(text) => vec![(
                CHARACTERS,
                format!("{}.chars()", quoted::string(text, charset)),
            )],
            Self::Words(words) => of_rule(WORDS, split(words, charset)),
        }
    }
}

/// Iterators over `words`.
pub(super) fn split(words: &[String], charset: Charset) -> Vec<String> {
    let is_free = |separator: &char| !words.iter().any(|word| word.contains(*separator));
    let joined = |separator: char| quoted::string(&words.join(&separator.to_string()), charset);
    let lines = ['\n']
        .into_iter()
        .filter(is_free)
        .map(|newline| format!("{}.lines()", joined(newline)));
    let split = " ,|;"
        .chars()
        .find(is_free)
        .map(|separator| format!("{}.split('{separator}')", joined(separator)));
    lines.chain(split).collect()
}

fn byte_string(numbers: impl Iterator<Item = i128>, charset: Charset) -> Option<String> {
    let bytes: Vec<u8> = numbers.map(|n| n.try_into().ok()).collect::<Option<_>>()?;
    Some(quoted::bytes(&bytes, charset))
}

fn alone(draft: &Draft, expr: &Expr) -> Proposals {
    let Elements::Numbers(numbers) = Elements::in_array(expr)? else {
        return None;
    };
    let bytes = byte_string(numbers.into_iter(), draft.charset)?;
    Some(of_rule(BYTES, [format!("*{bytes}"), bytes]))
}

fn searched(draft: &Draft, expr: &Expr, sought: &str) -> Proposals {
    let Elements::Characters(text) = Elements::in_array(expr)? else {
        return None;
    };
    let sought = sought
        .strip_prefix('&')
        .map_or(format!("*{sought}"), String::from);
    Some(vec![(
        CHARACTERS,
        format!(
            "{}.contains({sought})",
            quoted::string(&text, draft.charset)
        ),
    )])
}

fn iterated(draft: &Draft, expr: &Expr) -> Proposals {
    Some(Elements::in_array(expr)?.iterators(draft.charset))
}

fn indexed(draft: &Draft, expr: &Expr, index: &str) -> Proposals {
    Some(match Elements::in_array(expr)? {
        Elements::Numbers(numbers) => [
            of_rule(STEPS, steps(draft, &numbers, index)),
            of_rule(BYTES, packed(draft, &numbers, index)),
        ]
        .concat(),
        Elements::Characters(text) => {
            let bytes = byte_string(text.chars().map(|c| u32::from(c).into()), draft.charset)?;
            let slice = slice(&text, 1, index, draft.charset);
            of_rule(CHARACTERS, [format!("{bytes}[{index}]as char"), slice])
        }
        Elements::Words(words) => {
            let position = index
                .strip_suffix("as usize")
                .map_or(index.to_owned(), |value| format!("{value}as _"));
            let nth = split(&words, draft.charset)
                .into_iter()
                .map(|words| format!("{words}.nth({position}).unwrap()"));
            let length = words[0].len();
            let is_even = words.iter().all(|word| word.len() == length);
            [
                of_rule(WORDS, nth),
                of_rule(
                    SLICE,
                    is_even.then(|| slice(&words.concat(), length, index, draft.charset)),
                ),
            ]
            .concat()
        }
    })
}

fn slice(text: &str, length: usize, index: &str, charset: Charset) -> String {
    let text = quoted::string(text, charset);
    match length {
        1 if index.len() < 5 => format!("&{text}[{index}..={index}]"),
        1 => format!("&{text}[{index}..][..1]"),
        _ => format!("&{text}[({index})*{length}..][..{length}]"),
    }
}

/// The casts that a result may need: none, an inferred one, or one to a likely type.
fn casts(draft: &Draft) -> BTreeSet<String> {
    let named = draft
        .tokens
        .iter()
        .map(|token| token.text)
        .filter(|text| text.parse::<Integer>().is_ok());
    let types = named.chain(["_", "u32", "i32", "usize"]);
    types
        .map(|ty| format!(" as {ty}"))
        .chain([String::new()])
        .collect()
}

/// `value` times `factor`, plus `offset`.
fn scaled(value: String, factor: i128, offset: i128) -> String {
    let product = if factor.abs() == 1 {
        value
    } else {
        format!("{value}*{}", factor.abs())
    };
    match offset {
        _ if factor < 0 => format!("{offset}-{product}"),
        0 => product,
        _ => format!("{product}{offset:+}"),
    }
}

fn steps(draft: &Draft, numbers: &[i128], index: &str) -> Vec<String> {
    let step = numbers[1] - numbers[0];
    if step == 0 || numbers.windows(2).any(|pair| pair[1] - pair[0] != step) {
        return Vec::new();
    }
    let index = index.trim_end_matches("as usize");
    let mut texts = Vec::from_iter(
        casts(draft)
            .iter()
            .map(|cast| scaled(format!("({index}){cast}"), step, numbers[0])),
    );
    texts.push(format!(
        "({})as _",
        scaled(format!("({index})"), step, numbers[0])
    ));
    texts
}

/// Numbers that are too large for a byte may fit once an offset or a common factor is taken out.
fn packed(draft: &Draft, numbers: &[i128], index: &str) -> Vec<String> {
    let least = numbers.iter().copied().min().unwrap_or_default();
    let factors = (1..=1000).filter(|factor| numbers.iter().all(|n| n % factor == 0));
    let layouts = [(1, 0), (1, least), (factors.max().unwrap_or(1), 0)]
        .into_iter()
        .filter_map(|(factor, offset)| {
            let bytes = byte_string(numbers.iter().map(|n| (n - offset) / factor), draft.charset)?;
            Some((format!("{bytes}[{index}]"), factor, offset))
        });
    let shortest =
        layouts.min_by_key(|(entry, factor, offset)| scaled(entry.clone(), *factor, *offset).len());
    let spellings = |(entry, factor, offset)| {
        casts(draft)
            .into_iter()
            .map(move |cast| scaled(format!("{entry}{cast}"), factor, offset))
    };
    shortest.into_iter().flat_map(spellings).collect()
}
