//! A finite set of inputs, as a manifest describes it.

use std::ops::RangeInclusive;

use super::Value;
use super::literal::Literal;
use super::signature::Type;

/// The most cases that a domain may have, or a generator be asked for.
pub(crate) const MAX_CASES: usize = 2_000_000;

#[derive(Clone, Debug)]
pub enum Domain {
    /// These values, with a phrase for them such as `one of [1, 9]`.
    Choice(Vec<Value>, String),
    /// Likewise for a range, which is never listed: it may be far too large.
    Range(Range, String),
    /// A sequence of this type whose elements vary independently.
    Each(Type, Vec<Domain>),
}

impl Domain {
    /// The domain of all the parameters together, as a tuple.
    pub(super) fn parse(entries: &[Literal], parameters: &[Type]) -> Result<Self, String> {
        if entries.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), entries.len());
            return Err(format!(
                "give one entry per parameter: {wanted}, not {given}"
            ));
        }
        let domain = Self::each(entries, &Type::Tuple(parameters.to_vec()))?;
        match domain.len() {
            0 => Err("it is empty; give every entry at least one value".into()),
            1..=MAX_CASES => Ok(domain),
            _ => Err(format!(
                "it has over {MAX_CASES} inputs; narrow it, or use a [generator]"
            )),
        }
    }

    /// Every value of a type, unless it has too many.
    pub(super) fn of_type(ty: &Type) -> Option<Self> {
        let range = |range| Self::Range(range, format!("a {ty}"));
        let domain = match ty {
            Type::Bool => Self::Choice([false, true].map(Value::Bool).into(), "a bool".into()),
            Type::Char => range(Range::Char(char::MIN..=char::MAX)),
            Type::Integer(ty) if ty.is_signed() => range(Range::Signed(ty.min..=ty.max as i128)),
            Type::Integer(ty) => range(Range::Unsigned(0..=ty.max)),
            _ => {
                // Each element at least doubles the count.
                let length = ty
                    .fixed_length()
                    .filter(|&n| n <= MAX_CASES.ilog2() as usize)?;
                let parts = (0..length).map(|index| Self::of_type(ty.element(index)?));
                Self::Each(ty.clone(), parts.collect::<Option<_>>()?)
            }
        };
        (domain.len() <= MAX_CASES).then_some(domain)
    }

    fn each(entries: &[Literal], ty: &Type) -> Result<Self, String> {
        let types: Vec<_> = (0..entries.len()).map_while(|i| ty.element(i)).collect();
        if types.len() != ty.fixed_length().unwrap_or(entries.len()) || types.len() < entries.len()
        {
            return Err(format!("a {ty} cannot have {} elements", entries.len()));
        }
        let parts = entries.iter().zip(types).map(|(x, ty)| Self::entry(x, ty));
        Ok(Self::Each(ty.clone(), parts.collect::<Result<_, _>>()?))
    }

    fn entry(entry: &Literal, ty: &Type) -> Result<Self, String> {
        let choice = |items: &[Literal]| {
            let values: Result<_, _> = items.iter().map(|item| item.fit(ty)).collect();
            Ok(Self::Choice(values?, format!("one of {entry}")))
        };
        if let Some([Literal::List(entries)]) = entry.fields(["each"]) {
            return Self::each(entries, ty);
        }
        if let Some([from, to]) = entry.fields(["from", "to"]) {
            let range = Range::new(from.fit(ty)?, to.fit(ty)?)?;
            return Ok(Self::Range(range, format!("from {from} to {to}")));
        }
        match entry {
            Literal::List(items) => choice(items),
            Literal::Text(text) if ty.is_byte() || *ty == Type::Char => {
                choice(&Literal::characters(text, ty.is_byte()))
            }
            _ => Err(format!(
                "{entry} does not describe values of {ty}; write a list of them, \
                 `{{ from = 1, to = 9 }}` or `{{ each = [...] }}`"
            )),
        }
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Choice(values, _) => values.len(),
            Self::Range(range, _) => range.len(),
            Self::Each(_, parts) => parts.iter().fold(1, |n, part| n.saturating_mul(part.len())),
        }
    }

    /// Every member of the domain of all the parameters, as the arguments of a call.
    pub(super) fn inputs(&self) -> impl Iterator<Item = Vec<Value>> {
        (0..self.len()).map(|index| match self.member(index) {
            Value::Tuple(arguments) => arguments,
            other => vec![other],
        })
    }

    /// The member at `index`, which is below [`Domain::len`].
    fn member(&self, mut index: usize) -> Value {
        match self {
            Self::Choice(values, _) => values[index].clone(),
            Self::Range(range, _) => range.get(index).expect("the index is below the length"),
            Self::Each(ty, parts) => {
                let digit = |part: &Self| {
                    let element = part.member(index % part.len());
                    index /= part.len();
                    element
                };
                Value::from_elements(ty, parts.iter().map(digit).collect())
            }
        }
    }

    /// Why these arguments are outside the domain, if they are.
    pub(crate) fn objection(&self, arguments: &[Value]) -> Option<String> {
        let Self::Each(_, parts) = self else {
            return None;
        };
        let mut pairs = parts.iter().zip(arguments);
        pairs.find_map(|(part, value)| part.objection_to(value, &value.to_string()))
    }

    fn objection_to(&self, value: &Value, subject: &str) -> Option<String> {
        match self {
            Self::Choice(values, _) if values.iter().any(|member| same(member, value)) => None,
            Self::Range(range, _) if range.contains(value) => None,
            Self::Choice(_, phrase) | Self::Range(_, phrase) => {
                Some(format!("{subject} is not {phrase}"))
            }
            Self::Each(_, parts) => {
                let elements = value.elements()?;
                if elements.len() != parts.len() {
                    let (found, wanted) = (elements.len(), parts.len());
                    return Some(format!("{subject} has length {found}, not {wanted}"));
                }
                (1..)
                    .zip(parts.iter().zip(&elements))
                    .find_map(|(n, (part, element))| {
                        part.objection_to(element, &format!("element {n} of {subject}"))
                    })
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Range {
    Signed(RangeInclusive<i128>),
    Unsigned(RangeInclusive<u128>),
    Char(RangeInclusive<char>),
}

impl Range {
    fn new(from: Value, to: Value) -> Result<Self, String> {
        match (from, to) {
            (Value::Signed(a), Value::Signed(b)) => Ok(Self::Signed(a..=b)),
            (Value::Unsigned(a), Value::Unsigned(b)) => Ok(Self::Unsigned(a..=b)),
            (Value::Char(a), Value::Char(b)) => Ok(Self::Char(a..=b)),
            _ => Err("`from` and `to` are for integers and characters; list the values".into()),
        }
    }

    /// `usize::MAX` if there are more.
    fn len(&self) -> usize {
        match self {
            Self::Signed(range) => range.size_hint().0,
            Self::Unsigned(range) => range.size_hint().0,
            Self::Char(range) => range.size_hint().0,
        }
    }

    fn get(&self, index: usize) -> Option<Value> {
        match self {
            Self::Signed(range) => range.clone().nth(index).map(Value::Signed),
            Self::Unsigned(range) => range.clone().nth(index).map(Value::Unsigned),
            Self::Char(range) => range.clone().nth(index).map(Value::Char),
        }
    }

    fn contains(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Signed(range), Value::Signed(n)) => range.contains(n),
            (Self::Unsigned(range), Value::Unsigned(n)) => range.contains(n),
            (Self::Char(range), Value::Char(c)) => range.contains(c),
            _ => false,
        }
    }
}

/// Unlike `==`, this takes NaN to be itself.
fn same(a: &Value, b: &Value) -> bool {
    a == b || matches!((a, b), (Value::Float(a), Value::Float(b)) if a.is_nan() && b.is_nan())
}
