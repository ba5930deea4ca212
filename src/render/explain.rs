//! A solution taken apart, for a terminal.

use super::excerpt::keep;
use super::scoreboard::aligned;
use super::{BOLD, DIM, count, paint, path};
use crate::explain::{Packed, Step, Trace};
use crate::source::escape::{visible, visible_lines};
use crate::{Note, Source};

const CODE_COLUMNS: usize = 44;

pub(crate) fn source(source: &Source) -> String {
    let heading = format!(
        "{}  {}",
        paint(BOLD, path(source.path())),
        count(source.bytes(), "byte")
    );
    // In a one-liner, a line feed is data.
    let show = if source.text().lines().count() > 4 {
        visible_lines
    } else {
        visible
    };
    format!("{heading}\n\n{}\n", show(source.text()))
}

pub(crate) fn note(note: &Note) -> String {
    let style = |line: &str| match line.starts_with('#') {
        true => paint(BOLD, visible(line)) + "\n",
        false => visible(&line.replace('\t', "    ")) + "\n",
    };
    "\n".to_owned() + &String::from_iter(note.prose().lines().map(style))
}

pub(crate) fn fields(packed: &Packed) -> String {
    let Packed {
        name,
        literal,
        reading,
        fields,
    } = packed;
    let rows = fields.iter().map(|field| {
        format!(
            "  {}\t{:>4}\t{}\n",
            field.label,
            field.value,
            paint(DIM, &field.stored)
        )
    });
    format!(
        "\n{}: {}\n{}\n{}",
        paint(BOLD, name),
        keep(literal.chars(), 70),
        paint(DIM, reading),
        aligned(rows)
    )
}

pub(crate) fn trace(trace: &Trace) -> String {
    match trace {
        Trace::Impossible(why) => format!("\nThis code cannot be traced: {why}.\n"),
        Trace::Steps { steps, has_gaps } => {
            let mut out = "\n".to_owned() + &aligned(steps.iter().map(step));
            if steps.is_empty() {
                out += "No arithmetic ran.\n";
            }
            if steps.iter().any(|step| step.capped) {
                out += &paint(
                    DIM,
                    "A final … stands for later values, in a loop or further calls.\n",
                );
            }
            if *has_gaps {
                out += &paint(
                    DIM,
                    "Some code is not traced: constants, modules, most macros, and what follows a flood of prints.\n",
                );
            }
            out
        }
    }
}

fn step(step: &Step) -> String {
    // Both ends of a long expression say which one it is.
    let code = visible(&Vec::from_iter(step.code.split('\n').map(str::trim_start)).join("\n"));
    let code = match code.chars().count() > CODE_COLUMNS {
        true => {
            keep(code.chars(), CODE_COLUMNS / 3)
                + String::from_iter(
                    keep(code.chars().rev(), CODE_COLUMNS * 2 / 3)
                        .chars()
                        .rev()
                        .skip(1),
                )
                .as_str()
        }
        false => code,
    };
    let more = if step.capped { ", …" } else { "" };
    if step.values.iter().all(|(_, bits)| bits.is_none()) {
        let values = Vec::from_iter(step.values.iter().map(|(value, _)| visible(value))).join(", ");
        return format!("  {code}\t{values}{more}\n");
    }
    let row = |(index, (value, bits)): (usize, &(String, Option<String>))| {
        let (code, more) = (
            if index == 0 { &*code } else { "" },
            if index + 1 == step.values.len() {
                more
            } else {
                ""
            },
        );
        let bits = bits.iter().map(|bits| paint(DIM, format!(" = {bits}")));
        format!(
            "  {code}\t{}{}{more}\n",
            visible(value),
            String::from_iter(bits)
        )
    };
    step.values.iter().enumerate().map(row).collect()
}
