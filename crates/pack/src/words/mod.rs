//! Tables whose outputs are words. Each stage here turns them into tables of numbers.

mod capitals;
mod layouts;
mod numerals;
mod overlaps;
mod pieces;
mod questions;
mod sentinel;
mod superstring;

use golf_source::integer::Integer;
use golf_source::operator::{Op, Precedence};
use layouts::{Slots, arrangements};
pub use questions::{WordEnding, WordOutputs};

use crate::code::Code;
use crate::lookup::Lookup;
use crate::packer::Packer;
use crate::packing::{Packing, Stage, StoredLiteral};

pub(crate) const STAGES: &[&Stage] = &[
    &layouts::LIST,
    &layouts::SEPARATORS,
    &layouts::SLICES,
    &capitals::STAGE,
    &overlaps::STAGE,
    &sentinel::STAGE,
    &numerals::STAGE,
    &pieces::LINES,
    &pieces::LETTERS,
];

#[derive(Clone, Copy, PartialEq)]
pub enum TextType {
    Borrowed,
    Owned,
    /// It is only printed, so either will do.
    Printed,
}

/// An expression of the wanted text type, and the code that it was written from.
type WordCode = (String, Code);

/// A stage. The lookup's values are places among the words.
type WordStep = fn(&Packer, &Lookup, &WordOutputs) -> Vec<WordCode>;

impl TextType {
    pub fn name(self) -> &'static str {
        match self {
            Self::Borrowed => "&str",
            Self::Owned => "String",
            Self::Printed => "impl Display",
        }
    }

    fn of_borrowed(self, text: &str) -> String {
        match self {
            Self::Borrowed | Self::Printed => text.into(),
            Self::Owned => format!("{}.into()", text.trim_start_matches('&')),
        }
    }

    /// `letters` is an iterator of `char` or `&str`.
    fn of_letters(self, letters: &str) -> String {
        match self {
            Self::Owned => format!("{letters}.collect()"),
            _ => self.of_owned(&format!("String::from_iter({letters})")),
        }
    }

    fn of_owned(self, text: &str) -> String {
        match self {
            Self::Borrowed => format!("{text}.leak()"),
            Self::Owned | Self::Printed => text.into(),
        }
    }
}

/// The results of every stage, for a lookup of each key's place among the words.
pub(crate) fn each<'a>(
    packer: &'a Packer,
    lookup: &'a Lookup,
    outputs: &'a WordOutputs,
) -> impl Iterator<Item = (Packing, Code)> + 'a {
    let steps: [WordStep; 5] = [
        numerals::codes,
        listed,
        overlaps::codes,
        sentinel::codes,
        pieces::codes,
    ];
    let codes = steps
        .into_iter()
        .flat_map(|step| step(packer, lookup, outputs));
    codes.map(|(text, code)| (code.packing(&text, outputs.returns.name()), code))
}

/// The words in the order of their keys, or each of them once after a table of their places.
fn listed(packer: &Packer, lookup: &Lookup, outputs: &WordOutputs) -> Vec<WordCode> {
    let places = Lookup {
        ty: Some(Integer::USIZE),
        ..lookup.clone()
    };
    let each_once = (packer.pack(&places, 0))
        .and_then(|place| Lookup::new(place, places.values().map(|place| (place, place)), None));
    let mut codes = Vec::new();
    for lookup in [lookup]
        .into_iter()
        .chain(&each_once)
        .filter(|lookup| lookup.slots().is_some())
    {
        let word = |&(key, place): &(i128, i128)| (key as usize, &*outputs.words[place as usize]);
        let (slots, index) = (
            Slots::from_iter(lookup.entries.iter().map(word)),
            &lookup.index,
        );
        let scaled =
            |stride| (index.with(Op::Mul, stride as i128)).operand(Integer::USIZE, Precedence::Or);
        let argument = index.argument(Integer::USIZE).unwrap_or_default();
        for found in arrangements(&slots, &argument, &scaled, packer.charset) {
            if found.stage != &layouts::SEPARATORS || packer.can_scan(found.literal.len() / 2) {
                let code = index
                    .clone()
                    .via(found.stage)
                    .holding(StoredLiteral::new(found.literal));
                codes.push((outputs.returns.of_borrowed(&found.text), code));
            }
        }
        codes.extend(capitals::code(packer, &slots, index, outputs.returns));
    }
    codes
}

impl WordOutputs {
    /// The lookup of a number for each key's word. `None` if some word has none.
    fn numbers(&self, places: &Lookup, number: impl Fn(&str) -> Option<i128>) -> Option<Lookup> {
        let numbers: Vec<_> = self
            .words
            .iter()
            .map(|word| number(word))
            .collect::<Option<_>>()?;
        Some(Lookup {
            ty: None,
            ..places.with_values(|(_, place)| numbers[place as usize])
        })
    }
}
