//! Each word as one number: a few bits for each letter, under a 1 that marks its length.

use std::collections::BTreeSet;

use golf_source::integer::Integer;
use golf_source::operator::{Op, Precedence};

use super::{WordCode, WordOutputs};
use crate::code::{Code, CodeType, Spelling};
use crate::lookup::Lookup;
use crate::packer::Packer;
use crate::packing::Stage;

pub(super) const STAGE: Stage = Stage {
    name: "sentinel",
    summary: "Makes each word a number, with a few bits for each letter and a 1 above them that marks the length.",
    example: "(0..n.ilog2()).map(|i|(45+(n>>i&1))as char).collect()",
    needs: "words as outputs, in 2 to 32 ASCII characters, which each come to at most 126 bits",
};

pub(super) fn codes(packer: &Packer, places: &Lookup, outputs: &WordOutputs) -> Vec<WordCode> {
    Vec::from_iter(code(packer, places, outputs))
}

fn code(packer: &Packer, places: &Lookup, outputs: &WordOutputs) -> Option<WordCode> {
    let alphabet = BTreeSet::from_iter(outputs.words.iter().flat_map(|word| word.bytes()));
    if !(2..=32).contains(&alphabet.len()) || !alphabet.last()?.is_ascii() {
        return None;
    }
    let alphabet = Vec::from_iter(alphabet.into_iter().map(i128::from));
    let base = alphabet.len().next_power_of_two() as i128;
    let numbers = outputs.numbers(places, |word| {
        word.bytes().rev().try_fold(1i128, |high, letter| {
            Some(high.checked_mul(base)? + alphabet.binary_search(&letter.into()).ok()? as i128)
        })
    })?;
    let mut number = packer.pack(&numbers, 0)?.shared(2);
    let name = number.new_name();
    let longest = outputs.words.iter().map(String::len).max()? as i128;
    let place = Spelling::new(name.clone(), CodeType::Own(Integer::U32), Precedence::Atom);
    let digit = number.digit(base, &Code::term(place, (0, longest - 1)));
    let letter = packer.constants(&digit, &alphabet, Integer::U8);

    let bits = format!("{}.ilog2()", number.shortest_own()?.at(Precedence::Atom));
    let bits = Spelling::new(bits, CodeType::Own(Integer::U32), Precedence::Atom);
    let length = Code::new([bits], (0, 127)).with(Op::Div, base.ilog2().into());
    let length = length.operand(Integer::U32, Precedence::Or)?;
    let body = letter.within(&number, &letter.as_char()?);
    let letters = format!("(0..{length}).map(|{name}|{body})");
    Some((outputs.returns.of_letters(&letters), number.via(&STAGE)))
}
