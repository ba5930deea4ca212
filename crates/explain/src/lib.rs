//! Works out what `golf explain` and the site show about a solution.
//!
//! Start at [`unpack`], which takes a solution's packed constants and tables apart into fields.
//! [`walkthrough`] arranges the values of a traced run for reading. A solution's note may add
//! layouts, labels and boards, but the values always come from the source.

mod annotations;
mod board;
mod guess;
mod layout;
mod packing_note;
pub mod walkthrough;

pub use annotations::Annotations;
pub use board::{Board, Square};
use golf_judge::Note;
use golf_source::data::{self, Data, DataLiteral};
use golf_source::escape::{spelled, visible};
use golf_source::{Error, Source, text};
pub use layout::Field;
use layout::FieldLayout;
pub use packing_note::packing_note;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A literal and its fields. Control characters in its texts are escaped, so they are safe to print.
pub struct PackedLiteral {
    pub name: String,
    pub literal: String,
    /// How it is read, such as `6-bit fields, lowest first`.
    pub reading: String,
    pub fields: Vec<Field>,
    /// The literal's value, if its fields are windows at shifts of their own, which may overlap.
    pub windowed: Option<u128>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layouts {
    fields: Vec<FieldLayout>,
}

/// Takes apart the literals in the note's `Fields` block. Without one, layouts are guessed from the code.
pub fn unpack(source: &Source, note: Option<&Note>) -> golf_source::Result<Vec<PackedLiteral>> {
    take_apart(source, note).map_err(|why| {
        Error::file(
            &source.path().with_extension("md"),
            format!("under Fields: {why}"),
        )
    })
}

fn take_apart(source: &Source, note: Option<&Note>) -> Result<Vec<PackedLiteral>, String> {
    let literals = data::literals(source.text());
    let layouts = match note.and_then(Note::fields) {
        Some(block) => layouts_in_note(&block, &literals)?,
        None => guess::layouts(source.text(), literals),
    };
    let mut packed = Vec::new();
    for (literal, layout) in layouts {
        let (reading, fields) = layout.read(&literal.data)?;
        let windowed = match literal.data {
            Data::Number(number) if layout.has_own_shifts() => Some(number),
            _ => None,
        };
        let name = layout.name.unwrap_or(format!("literal {}", layout.literal));
        packed.push(PackedLiteral {
            name: visible(&name),
            literal: spelled(&source.text()[literal.bytes]),
            reading,
            fields,
            windowed,
        });
    }
    Ok(packed)
}

fn layouts_in_note(
    block: &str,
    literals: &[DataLiteral],
) -> Result<Vec<(DataLiteral, FieldLayout)>, String> {
    let layouts: Layouts = parse_block(block)?;
    let with_literal = |layout: FieldLayout| {
        let literal = layout
            .literal
            .checked_sub(1)
            .and_then(|index| literals.get(index));
        match (literal, literals.len()) {
            (Some(literal), _) => Ok((literal.clone(), layout)),
            (None, 0) => {
                Err("the solution has no string, array or large integer; remove the section".into())
            }
            (None, count) => Err(format!(
                "set `literal` from 1 to {count}, the solution's count of them"
            )),
        }
    };
    layouts.fields.into_iter().map(with_literal).collect()
}

/// Reads one of a note's TOML blocks.
fn parse_block<T: DeserializeOwned>(block: &str) -> Result<T, String> {
    toml::from_str(block).map_err(|error| {
        let line = text::line_at(block, error.span().map_or(0, |span| span.start));
        format!("line {line} of the block: {}", error.message())
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("|x|0x321>>x*4&15", "", ">>0=1 >>4=2 >>8=3")]
    #[case("|x|(0o765>>x%4*3)%8", "", ">>0=5 >>3=6 >>6=7")]
    #[case("|x|0x321>>4*x&0b111", "", ">>0=1 >>4=2 >>8=3")]
    #[case(
        "|x|3u8&(0b110110>>82%x)as u8",
        "",
        ">>0=2 >>1=3 >>2=1 >>3=2 >>4=3 >>5=1"
    )]
    #[case("|x|x*1000>>4&3|-1000>>x&3|(0x321>>x)+x*x%8", "", "")]
    #[case("|x|{let t=[7,-1,0x200];t[x]+[1,2][x]}", "", "0=7 1=-1 2=512")]
    #[case(
        "|x|321",
        "literal = 1\nbase = 10\nat = [1]",
        "literal 1 cannot be read"
    )]
    #[case(
        "|x|321",
        "literal = 1\nbots = 2",
        "line 3 of the block: unknown field"
    )]
    #[case("|x|x", "literal = 1", "the solution has no string")]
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
        let found = take_apart(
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
