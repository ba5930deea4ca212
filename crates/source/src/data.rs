//! The literals that hold a solution's data. All its other bytes are its logic.

use std::ops::Range;

use syn::Lit;

use crate::integer::IntegerLiteral;
use crate::tokens::{self, Kind, Token};

/// A smaller integer counts as logic, not data.
const SMALLEST_DATA_INTEGER: u128 = 256;
/// A shorter array, such as `[a,b][c]`, usually stands for an `if`, so it counts as logic too.
const SHORTEST_DATA_ARRAY: usize = 3;

/// How a score divides.
#[derive(Clone, Copy)]
pub struct ByteSplit {
    pub data: usize,
    pub logic: usize,
}

#[derive(Clone)]
pub struct DataLiteral {
    pub bytes: Range<usize>,
    pub data: Data,
}

#[derive(Clone)]
pub enum Data {
    Number(u128),
    Bytes(Vec<u8>),
    Text(String),
    Array(Vec<i128>),
}

/// Strings, byte strings, large integers and arrays of integers, in order.
pub fn literals(text: &str) -> Vec<DataLiteral> {
    let tokens = tokens::lex(text).unwrap_or_default();
    let (mut literals, mut rest) = (Vec::new(), &tokens[..]);
    while let Some(first) = rest.first() {
        let (length, data) = match array(rest) {
            Some((length, entries)) => (length, Some(Data::Array(entries))),
            None => (1, single(first)),
        };
        let bytes = first.offset..rest[length - 1].end();
        literals.extend(data.map(|data| DataLiteral { bytes, data }));
        rest = &rest[length..];
    }
    literals
}

fn parse(token: &Token) -> Option<Lit> {
    (token.kind == Kind::Literal).then(|| syn::parse_str(token.text).ok())?
}

fn integer(token: &Token) -> Option<IntegerLiteral> {
    IntegerLiteral::of_token(&parse(token).filter(|literal| matches!(literal, Lit::Int(_)))?)
}

fn single(token: &Token) -> Option<Data> {
    match parse(token)? {
        Lit::ByteStr(bytes) => Some(Data::Bytes(bytes.value())),
        Lit::Str(text) => Some(Data::Text(text.value())),
        _ => {
            let n = integer(token)?.magnitude;
            (n >= SMALLEST_DATA_INTEGER).then_some(Data::Number(n))
        }
    }
}

/// The array of integers that these tokens start with: its number of tokens, and its entries.
fn array(tokens: &[Token]) -> Option<(usize, Vec<i128>)> {
    let [Token { text: "[", .. }, inside @ ..] = tokens else {
        return None;
    };
    let is_part = |token: &&Token| token.kind == Kind::Literal || [",", "-"].contains(&token.text);
    let length = inside.iter().take_while(is_part).count();
    if inside.get(length)?.text != "]" {
        return None;
    }
    let entry = |tokens: &[Token]| match tokens {
        [digits] => integer(digits)?.to_i128(),
        [minus, digits] if minus.text == "-" => Some(-integer(digits)?.to_i128()?),
        _ => None,
    };
    let entries = inside[..length]
        .split(|token| token.text == ",")
        .filter(|tokens| !tokens.is_empty());
    let entries: Vec<_> = entries.map(entry).collect::<Option<_>>()?;
    (entries.len() >= SHORTEST_DATA_ARRAY).then_some((length + 2, entries))
}

#[cfg(test)]
#[rstest::rstest]
#[case::byte_string(r#"|i|b"ab"[i]"#, 5)]
#[case::large_integer("|i|255+256>>i", 3)]
#[case::table("|i|[1,-2,3][i]", 8)]
#[case::choice("|i|[1,2][i]", 0)]
#[case::comment("|i|i//\"999\"", 0)]
#[case::unlexed("|i|(999", 0)]
fn data_is_told_from_logic(#[case] code: &str, #[case] data: usize) {
    let split = crate::Source::new("a.rs", code).split();
    assert_eq!((split.data, split.logic), (data, code.len() - data));
}
