//! How to read one literal, as a note's `[[fields]]` table says it.

use golf_source::data::Data;
use golf_source::escape::visible;
use serde::Deserialize;

#[derive(Default)]
pub struct Field {
    pub label: String,
    pub value: String,
    /// As it is stored: its bits, or its character.
    pub stored: String,
    /// Where its bits start, if it is read by a shift.
    pub shift: Option<u32>,
    /// Its shift or its index, such as `>>4` or `[2]`, if a note's label stands in place of that.
    pub place: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FieldLayout {
    pub(super) literal: usize,
    pub(super) name: Option<String>,
    bits: Option<u32>,
    at: Vec<u32>,
    base: Option<u64>,
    moduli: Vec<u64>,
    split: Option<String>,
    labels: Vec<String>,
    add: i64,
}

/// How a literal is read, such as `one byte each`, and the fields that this gives.
type Reading = (String, Vec<Field>);

impl FieldLayout {
    pub(super) fn named(name: &str) -> Self {
        Self {
            name: Some(name.into()),
            ..Self::default()
        }
    }

    pub(super) fn of_bits(name: &str, bits: u32, at: Vec<u32>) -> Self {
        Self {
            bits: Some(bits),
            at,
            ..Self::named(name)
        }
    }

    pub(super) fn has_own_shifts(&self) -> bool {
        !self.at.is_empty()
    }

    pub(super) fn read(&self, data: &Data) -> Result<Reading, String> {
        let number = self.literal;
        let (mut reading, mut fields) = self.unlabelled(data).ok_or_else(|| {
            format!(
                "literal {number} cannot be read that way; an integer takes one of `bits` (1 to 64, and \
                 perhaps `at`), `base` or `moduli`, and a string only one of `split` or `add`"
            )
        })?;
        if !self.labels.is_empty() && self.labels.len() != fields.len() {
            let (labels, fields) = (self.labels.len(), fields.len());
            return Err(format!(
                "literal {number} has {fields} fields, so give as many `labels`, not {labels}"
            ));
        }
        for (field, label) in fields.iter_mut().zip(&self.labels) {
            let place = std::mem::replace(&mut field.label, visible(label));
            field.place = match field.shift {
                Some(_) => Some(place),
                None => (!place.is_empty()).then(|| format!("[{place}]")),
            };
        }
        if self.add != 0 {
            reading += &format!(", {:+}", self.add);
        }
        Ok((reading, fields))
    }

    /// `None` if the keys do not suit each other, or the kind of literal.
    fn unlabelled(&self, data: &Data) -> Option<Reading> {
        if !self.at.is_empty() && self.bits.is_none() {
            return None;
        }
        Some(
            match (data, self.bits, self.base, &self.moduli[..], &self.split) {
                (Data::Text(text), None, None, [], Some(separator)) if self.add == 0 => {
                    parts(text, separator)
                }
                (Data::Text(text), None, None, [], None) => self.bytes(text.as_bytes()),
                (Data::Bytes(bytes), None, None, [], None) => self.bytes(bytes),
                (Data::Array(entries), None, None, [], None) => {
                    let entry = |(index, &n): (usize, _)| self.field(index, n, String::new());
                    (
                        "one number each".into(),
                        entries.iter().enumerate().map(entry).collect(),
                    )
                }
                (&Data::Number(n), Some(bits @ 1..=64), None, [], None) => self.windows(n, bits),
                (&Data::Number(n), None, Some(base @ 2..), [], None) => self.digits(n, base.into()),
                (&Data::Number(n), None, None, moduli @ [_, ..], None) if !moduli.contains(&0) => {
                    let remainder =
                        |&m: &u64| self.field("", (n % u128::from(m)) as i128, format!("%{m}"));
                    ("remainders".into(), moduli.iter().map(remainder).collect())
                }
                _ => return None,
            },
        )
    }

    fn field(&self, label: impl ToString, value: i128, stored: String) -> Field {
        Field {
            label: label.to_string(),
            value: value.saturating_add(self.add.into()).to_string(),
            stored,
            ..Field::default()
        }
    }

    fn bytes(&self, bytes: &[u8]) -> Reading {
        let field = |(index, &byte): (usize, &u8)| {
            self.field(index, byte.into(), byte.escape_ascii().to_string())
        };
        (
            "one byte each".into(),
            bytes.iter().enumerate().map(field).collect(),
        )
    }

    fn windows(&self, n: u128, bits: u32) -> Reading {
        let count = (n.ilog2() / bits + 1).max(self.labels.len() as u32);
        let (kind, shifts) = match self.at.is_empty() {
            true => (
                "fields, lowest first",
                (0..count).map(|index| index * bits).collect(),
            ),
            false => ("windows", self.at.clone()),
        };
        let window = |shift: u32| {
            let value = n.checked_shr(shift).unwrap_or(0) & ((1 << bits) - 1);
            let stored = format!("{value:0width$b}", width = bits as usize);
            Field {
                shift: Some(shift),
                ..self.field(format!(">>{shift}"), value as i128, stored)
            }
        };
        (
            format!("{bits}-bit {kind}"),
            shifts.into_iter().map(window).collect(),
        )
    }

    fn digits(&self, n: u128, base: u128) -> Reading {
        let count = (n.ilog(base) as usize + 1).max(self.labels.len());
        let rests = std::iter::successors(Some(n), |rest| Some(rest / base));
        let digit = |(index, rest)| self.field(index, (rest % base) as i128, String::new());
        (
            format!("base-{base} digits, lowest first"),
            (0..count).zip(rests).map(digit).collect(),
        )
    }
}

fn parts(text: &str, separator: &str) -> Reading {
    let part = |(index, part): (usize, &str)| Field {
        label: index.to_string(),
        value: format!("{part:?}"),
        ..Field::default()
    };
    (
        format!("split at {separator:?}"),
        text.split(separator).enumerate().map(part).collect(),
    )
}
