//! A solution's source, note and fields, for a terminal.

use golf_explain::PackedLiteral;
use golf_judge::Note;
use golf_judge::report::style::{BOLD, DIM, paint};
use golf_judge::report::text::{aligned, clip, count, visible_path};
use golf_source::Source;
use golf_source::escape::{visible, visible_lines};
use golf_source::tokens::has_line_breaks;

const LITERAL_COLUMNS: usize = 70;

pub(crate) fn source(source: &Source) -> String {
    let mut heading = format!(
        "{}  {}",
        paint(BOLD, visible_path(source.path())),
        count(source.bytes(), "byte")
    );
    if let Some(signature) = source.signature_text() {
        heading += &format!("  {}", paint(DIM, visible(signature)));
    }
    format!("{heading}\n\n{}\n", code(source))
}

pub(super) fn code(source: &Source) -> String {
    printable(source.text())(source.text())
}

/// How to show `text`, or a part of it. In a one-liner, a line feed is data.
pub(super) fn printable(text: &str) -> fn(&str) -> String {
    if has_line_breaks(text) {
        visible_lines
    } else {
        visible
    }
}

pub(crate) fn note(note: &Note) -> String {
    let style = |line: &str| match line.starts_with('#') {
        true => paint(BOLD, visible(line)) + "\n",
        false => visible(&line.replace('\t', "    ")) + "\n",
    };
    "\n".to_owned() + &String::from_iter(note.prose().lines().map(style))
}

pub(crate) fn fields(packed: &PackedLiteral) -> String {
    let PackedLiteral {
        name,
        literal,
        reading,
        fields,
        ..
    } = packed;
    let rows = fields.iter().map(|field| {
        let place = field.place.as_ref();
        format!(
            "  {}\t{}{:>4}\t{}\n",
            field.label,
            place.map_or(String::new(), |place| paint(DIM, place) + "\t"),
            field.value,
            paint(DIM, &field.stored)
        )
    });
    format!(
        "\n{}: {}\n{}\n{}",
        paint(BOLD, name),
        clip(literal.chars(), LITERAL_COLUMNS),
        paint(DIM, reading),
        aligned(rows)
    )
}
