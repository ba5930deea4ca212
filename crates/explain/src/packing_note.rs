//! Writes the note for a solution that the packer has made.

use golf_pack::Packing;
use golf_source::data::{DataLiteral, literals};
use golf_source::quoted::{self, Charset};
use golf_source::tokens::{self, Token};
use syn::Lit;

/// Markdown with the stages, the listing, where the bytes went, and the fields.
pub fn packing_note(packing: &Packing) -> String {
    let mut note = format!("# Packed as {}\n\n", packing.encoding());
    note += "`golf pack` wrote this solution. The data went through these stages:\n\n";
    for stage in packing.distinct_stages() {
        note += &format!("- **{}.** {}\n", stage.name, stage.summary);
    }
    note += &format!("\n## Listing\n\n```rust\n{}\n```\n", listing(&packing.text));
    note += "\n## Where the bytes went\n\n| part | bytes |\n|---|--:|\n";
    let name = |place: usize| match packing.data.len() {
        1 => "data".to_owned(),
        _ => format!("data {}", place + 1),
    };
    let mut data = Vec::from_iter(&packing.data);
    data.sort_by_key(|literal| packing.text.find(&literal.text));
    for (place, literal) in data.iter().enumerate() {
        note += &format!("| {} | {} |\n", name(place), literal.bytes());
    }
    note += &format!("| decoder | {} |\n", packing.decoder_bytes());
    note += &format!("| total | {} |\n", packing.text.len());

    let layout = |(number, found): (usize, DataLiteral)| {
        let place = data
            .iter()
            .position(|own| packing.text[found.bytes.clone()].starts_with(&own.text))?;
        let reading = match data[place].base {
            Some(base) if base.is_power_of_two() => format!("bits = {}\n", base.ilog2()),
            Some(base) => format!("base = {base}\n"),
            None => String::new(),
        };
        Some(format!(
            "[[fields]]\nliteral = {number}\nname = \"{}\"\n{reading}",
            name(place)
        ))
    };
    let layouts = Vec::from_iter((1..).zip(literals(&packing.text)).filter_map(layout));
    if !layouts.is_empty() {
        note += &format!("\n## Fields\n\n```toml\n{}```\n", layouts.join("\n"));
    }
    note
}

/// The code on one line, with escapes for the bytes that cannot be seen.
fn listing(code: &str) -> String {
    let spell = |token: &Token| match syn::parse_str(token.text) {
        Ok(Lit::Str(text)) => quoted::string(&text.value(), Charset::Printable),
        Ok(Lit::ByteStr(bytes)) => quoted::bytes(&bytes.value(), Charset::Printable),
        _ => token.text.into(),
    };
    let (mut listing, mut end) = (String::new(), 0);
    for token in tokens::lex(code).unwrap_or_default() {
        listing.extend([&code[end..token.offset], &spell(&token)]);
        end = token.end();
    }
    listing
}
