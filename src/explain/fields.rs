//! Takes packed constants and tables apart. A note may give the layout and the
//! labels; the values always come from the literal.

use serde::{Deserialize, Serialize};
use syn::Lit;

use crate::source::escape::visible;
use crate::source::tokens::{self, Kind, Token};
use crate::{Note, Source};

/// A smaller integer counts as logic, not data.
const LEAST_DATA: u128 = 256;

/// A literal, taken apart. Its texts are safe to print.
#[derive(Serialize)]
pub(crate) struct Packed {
    pub(crate) name: String,
    pub(crate) literal: String,
    /// How it is read, such as `6-bit fields, lowest first`.
    pub(crate) reading: String,
    pub(crate) fields: Vec<Field>,
}

#[derive(Serialize)]
pub(crate) struct Field {
    pub(crate) label: String,
    pub(crate) value: String,
    /// As it is stored: its bits, or its character.
    pub(crate) stored: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layouts {
    fields: Vec<Layout>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Layout {
    literal: usize,
    name: String,
    bits: Option<u32>,
    at: Vec<u32>,
    base: Option<u64>,
    moduli: Vec<u64>,
    split: Option<String>,
    labels: Vec<String>,
    add: i64,
}

enum Data {
    Number(u128),
    Bytes(Vec<u8>),
    Text(String),
}

/// The bytes of the source that are strings or large integers.
pub(crate) fn data_bytes(source: &Source) -> usize {
    let tokens = tokens::lex(source.text()).unwrap_or_default();
    tokens
        .iter()
        .filter(|token| data(token).is_some())
        .map(|token| token.text.len())
        .sum()
}

/// The literals that the note lays out or, without that, those whose layout shows in the code.
pub(crate) fn unpack(source: &Source, note: Option<&Note>) -> Result<Vec<Packed>, String> {
    let tokens = tokens::lex(source.text()).unwrap_or_default();
    let literals: Vec<_> = (0..tokens.len())
        .filter_map(|at| Some((at, data(&tokens[at])?)))
        .collect();
    let layouts = match note.and_then(|note| note.block("fields")) {
        Some(block) => {
            toml::from_str::<Layouts>(&block)
                .map_err(|error| error.message().to_owned())?
                .fields
        }
        None => (1..)
            .zip(&literals)
            .filter_map(|(number, (at, data))| guess(number, data, &tokens[*at..]))
            .collect(),
    };
    let unpacked = |layout: Layout| {
        let Some((at, data)) = layout
            .literal
            .checked_sub(1)
            .and_then(|index| literals.get(index))
        else {
            return Err(format!(
                "set `literal` from 1 to {}, the solution's count of them",
                literals.len()
            ));
        };
        let (reading, mut fields) = layout.read(data)?;
        if !layout.labels.is_empty() && layout.labels.len() != fields.len() {
            let (labels, fields) = (layout.labels.len(), fields.len());
            return Err(format!(
                "literal {} has {fields} fields, so give as many `labels`, not {labels}",
                layout.literal
            ));
        }
        fields
            .iter_mut()
            .zip(&layout.labels)
            .for_each(|(field, label)| field.label = visible(label));
        Ok(Packed {
            name: visible(&layout.name),
            literal: escaped(tokens[*at].text),
            reading,
            fields,
        })
    };
    layouts.into_iter().map(unpacked).collect()
}

/// The same literal, with escapes for its raw control bytes: few fonts have their pictures.
fn escaped(literal: &str) -> String {
    let spell = |c: char| {
        if c.is_ascii_control() {
            (c as u8).escape_ascii().to_string()
        } else {
            c.into()
        }
    };
    visible(&String::from_iter(literal.chars().map(spell)))
}

fn data(token: &Token) -> Option<Data> {
    match syn::parse_str(
        Some(token)
            .filter(|token| token.kind == Kind::Literal)?
            .text,
    )
    .ok()?
    {
        Lit::Int(n) => n
            .base10_parse()
            .ok()
            .filter(|&n| n >= LEAST_DATA)
            .map(Data::Number),
        Lit::ByteStr(bytes) => Some(Data::Bytes(bytes.value())),
        Lit::Str(text) => Some(Data::Text(text.value())),
        _ => None,
    }
}

/// An indexed byte string is a table, and in `K>>…&m` the mask gives the width of the fields.
fn guess(literal: usize, data: &Data, from_there: &[Token]) -> Option<Layout> {
    let layout = |name: &str, bits| {
        Some(Layout {
            literal,
            name: name.into(),
            bits,
            ..Layout::default()
        })
    };
    match (data, from_there.get(1)?.text) {
        (Data::Bytes(_), "[") => layout("table", None),
        (Data::Number(_), ">>") => {
            let depth = from_there[0].depth;
            let mut pairs = from_there
                .windows(2)
                .take_while(|pair| ![";", ","].contains(&pair[0].text) || pair[0].depth > depth);
            let bits =
                pairs.find_map(
                    |pair| match (pair[0].text, pair[1].text.parse::<u64>().ok()?) {
                        ("&", mask) if pair[0].depth <= depth => {
                            mask.checked_ilog2().map(|top| top + 1)
                        }
                        ("%", m) if pair[0].depth < depth && m.is_power_of_two() && m > 1 => {
                            Some(m.ilog2())
                        }
                        _ => None,
                    },
                );
            layout("constant", Some(bits?))
        }
        _ => None,
    }
}

impl Layout {
    fn read(&self, data: &Data) -> Result<(String, Vec<Field>), String> {
        let field = |label: String, value: u128, stored| Field {
            label,
            value: (value as i128).saturating_add(self.add.into()).to_string(),
            stored,
        };
        let bytes = |bytes: &[u8]| {
            let stored = |byte: u8| byte.escape_ascii().to_string();
            let fields = bytes
                .iter()
                .enumerate()
                .map(|(index, &byte)| field(index.to_string(), byte.into(), stored(byte)));
            ("one byte each".to_owned(), fields.collect())
        };
        let (reading, fields) = match (data, self.bits, self.base, &self.split) {
            (Data::Text(text), None, None, Some(separator)) => {
                let part = |(index, part): (usize, &str)| Field {
                    label: index.to_string(),
                    value: format!("{part:?}"),
                    stored: String::new(),
                };
                (
                    format!("split at {separator:?}"),
                    text.split(separator.as_str())
                        .enumerate()
                        .map(part)
                        .collect(),
                )
            }
            (Data::Text(text), None, None, None) if self.moduli.is_empty() => {
                bytes(text.as_bytes())
            }
            (Data::Bytes(table), None, None, None) if self.moduli.is_empty() => bytes(table),
            (&Data::Number(n), Some(bits @ 1..=64), None, None) => {
                let count = (n.ilog2() / bits + 1).max(self.labels.len() as u32);
                let shifts = if self.at.is_empty() {
                    (0..count).map(|index| index * bits).collect()
                } else {
                    self.at.clone()
                };
                let window = |shift: u32| {
                    let value = n.checked_shr(shift).unwrap_or(0) & ((1 << bits) - 1);
                    field(
                        format!(">>{shift}"),
                        value,
                        format!("{value:0width$b}", width = bits as usize),
                    )
                };
                let reading = if self.at.is_empty() {
                    "fields, lowest first"
                } else {
                    "windows"
                };
                (
                    format!("{bits}-bit {reading}"),
                    shifts.into_iter().map(window).collect(),
                )
            }
            (&Data::Number(n), None, Some(base @ 2..), None) => {
                let base = u128::from(base);
                let rests = std::iter::successors(Some(n), |rest| Some(rest / base));
                let digits = rests
                    .take((n.ilog(base) as usize + 1).max(self.labels.len()))
                    .enumerate();
                let fields = digits
                    .map(|(index, rest)| field(index.to_string(), rest % base, String::new()));
                (
                    format!("base-{base} digits, lowest first"),
                    fields.collect(),
                )
            }
            (&Data::Number(n), None, None, None)
                if !self.moduli.is_empty() && !self.moduli.contains(&0) =>
            {
                let remainder = |&m: &u64| field(String::new(), n % u128::from(m), format!("%{m}"));
                (
                    "remainders".to_owned(),
                    self.moduli.iter().map(remainder).collect(),
                )
            }
            _ => {
                let advice = "an integer takes one of `bits` (1 to 64), `base` or `moduli`, and a string only `split`";
                return Err(format!(
                    "literal {} cannot be read that way; {advice}",
                    self.literal
                ));
            }
        };
        Ok((
            if self.add == 0 {
                reading
            } else {
                format!("{reading}, {:+}", self.add)
            },
            fields,
        ))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("|x|0x321>>x*4&15", "", ">>0=1 >>4=2 >>8=3")]
    #[case("|x|(0o765>>x%4*3)%8", "", ">>0=5 >>3=6 >>6=7")]
    #[case("|x|b\"\x01A\"[x%1000]", "", "0=1 1=65")]
    #[case(
        "|x|b\"12\"[x]",
        "literal = 1\nadd = -48\nlabels = ['a', 'b']",
        "a=1 b=2"
    )]
    #[case(
        "|x|9+\"a\".len()+0b100110000",
        "literal = 2\nbits = 2\nat = [3, 4, 200]",
        ">>3=2 >>4=3 >>200=0"
    )]
    #[case("|x|321", "literal = 1\nbase = 10", "0=1 1=2 2=3")]
    #[case(
        "|x|393",
        "literal = 1\nmoduli = [80, 78]\nlabels = ['P', 'N']",
        "P=73 N=3"
    )]
    #[case("|x|\"a, b\"", "literal = 1\nsplit = ','", "0=\"a\" 1=\" b\"")]
    #[case("|x|321", "literal = 2", "set `literal` from 1 to 1")]
    #[case(
        "|x|321",
        "literal = 1\nbase = 10\nlabels = ['a']",
        "literal 1 has 3 fields"
    )]
    #[case("|x|321", "literal = 1\nbase = 0", "literal 1 cannot be read")]
    fn values_come_from_the_literal(#[case] code: &str, #[case] layout: &str, #[case] start: &str) {
        let note = Note::new(&format!(
            "# T\n## Fields\n```toml\n[[fields]]\n{layout}\n```"
        ));
        let found = unpack(
            &Source::new("a.rs", code),
            Some(&note).filter(|_| !layout.is_empty()),
        )
        .map(|packed| {
            let fields = packed.iter().flat_map(|packed| &packed.fields);
            Vec::from_iter(fields.map(|field| format!("{}={}", field.label, field.value))).join(" ")
        });
        match found {
            Ok(fields) => assert_eq!(fields, start),
            Err(problem) => assert!(problem.starts_with(start), "{problem}"),
        }
    }
}
