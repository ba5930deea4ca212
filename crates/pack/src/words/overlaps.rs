//! Words that overlap in one string, with tables of where each starts and how long it is.

use golf_source::integer::Integer;
use golf_source::operator::Precedence;
use golf_source::quoted;

use super::{WordCode, WordOutputs};
use crate::lookup::Lookup;
use crate::packer::Packer;
use crate::packing::{Stage, StoredLiteral};

pub(super) const STAGE: Stage = Stage {
    name: "overlaps",
    summary: "Lets the words overlap in one string, and keeps each one's start and length.",
    example: r#"&"IVIIIX"[x/2..][..x%3+1]"#,
    needs: "words as outputs, of at most 1,000 bytes in all",
};

pub(super) fn codes(packer: &Packer, places: &Lookup, outputs: &WordOutputs) -> Vec<WordCode> {
    Vec::from_iter(code(packer, places, outputs))
}

fn code(packer: &Packer, places: &Lookup, outputs: &WordOutputs) -> Option<WordCode> {
    let (text, mut places) = (outputs.packed.as_ref()?, places.sharing_index(2));
    let mut table = |packer: &Packer, number: &dyn Fn(&str) -> Option<usize>| {
        let mut lookup = outputs.numbers(&places, |word| Some(number(word)? as i128))?;
        lookup.ty = Some(Integer::USIZE);
        let code = packer.pack(&lookup, 0)?;
        places.index = places.index.avoiding(&code);
        Some((code.operand(Integer::USIZE, Precedence::Or)?, code))
    };
    let (start, starts) = table(packer, &|word| text.find(word))?;
    let (length, lengths) = table(&packer.for_side_table(), &|word| Some(word.len()))?;
    let literal = quoted::string(text, packer.charset);
    let text = outputs
        .returns
        .of_borrowed(&format!("&{literal}[{start}..][..{length}]"));
    let code = starts
        .containing(&lengths)
        .holding(StoredLiteral::new(literal));
    Some((text, code.via(&STAGE)))
}
