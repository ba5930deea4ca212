//! The shortest spelling of each number, character and string.

use golf_source::integer::{self, IntegerLiteral};
use golf_source::quoted;
use golf_source::tokens::Kind;
use syn::Lit;

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rule::Chance::{Likely, Sure};
use crate::shorten::rule::Rule;

const SPELLING: Rule = Rule::new(Sure, "shortest spelling", "|x|x*0x10", "|x|x*16");
const SUFFIX: Rule = Rule::new(Likely, "drop a suffix", "|x|x+1u32", "|x|x+1");
const CODE: Rule = Rule::new(Sure, "a number for a byte", "|c|c-b'a'", "|c|c-97");

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[SPELLING, SUFFIX, CODE],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, token) in draft
        .tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.kind == Kind::Literal)
    {
        // After a dot, `0.10` is two fields.
        let is_field = index > 0 && draft.tokens[index - 1].text == ".";
        let Some(literal) = syn::parse_str::<Lit>(token.text).ok().filter(|_| !is_field) else {
            continue;
        };
        let mut propose = |rule, with: String| {
            edits.extend(
                (with.len() < token.text.len())
                    .then(|| draft.replace(rule, token.offset..token.end(), with)),
            );
        };
        let escaped = |c, quote| quoted::character(c, quote, draft.charset);
        let byte = |byte, quote| quoted::byte(byte, quote, draft.charset);
        match &literal {
            Lit::Int(_) | Lit::Float(_) => {
                let Some(digits) = number(&literal) else {
                    continue;
                };
                match literal.suffix() {
                    "" => propose(SPELLING, digits),
                    suffix => {
                        propose(SUFFIX, digits.clone());
                        // `1.f32` would be a field.
                        propose(SPELLING, digits.trim_end_matches('.').to_owned() + suffix);
                    }
                }
            }
            Lit::Byte(b) => {
                propose(CODE, b.value().to_string());
                propose(SPELLING, format!("b'{}'", byte(b.value(), '\'')));
            }
            Lit::Char(c) => propose(SPELLING, format!("'{}'", escaped(c.value(), '\''))),
            Lit::Str(text) => propose(SPELLING, quoted::string(&text.value(), draft.charset)),
            Lit::ByteStr(bytes) => propose(SPELLING, quoted::bytes(&bytes.value(), draft.charset)),
            _ => {}
        }
    }
    edits
}

/// The shortest spelling of a number, without its suffix.
fn number(literal: &Lit) -> Option<String> {
    let float = match (IntegerLiteral::of_token(literal), literal) {
        (Some(n), _) => return Some(integer::shortest(n.magnitude)),
        (_, Lit::Int(n)) if n.suffix().starts_with('f') => n.base10_parse(),
        (_, Lit::Float(x)) => x.base10_parse(),
        _ => return None,
    };
    floats(float.ok()?).into_iter().min_by_key(String::len)
}

/// `1500.`, `1.5e3` and `15e2`.
fn floats(x: f64) -> Vec<String> {
    let (plain, scientific) = (x.to_string(), format!("{x:e}"));
    let mut spellings = vec![if plain.contains('.') {
        plain
    } else {
        plain + "."
    }];
    if let Some((mantissa, exponent)) = scientific.split_once('e') {
        let decimals = mantissa
            .split_once('.')
            .map_or(0, |(_, decimals)| decimals.len() as i32);
        spellings.extend(
            exponent
                .parse()
                .ok()
                .map(|e: i32| format!("{}e{}", mantissa.replace('.', ""), e - decimals)),
        );
    }
    spellings.push(scientific);
    spellings
}
