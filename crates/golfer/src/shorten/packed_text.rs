//! Sends the text that a draft prints through the packer.

use std::time::Duration;

use golf_judge::Evidence;
use golf_pack::text::{MAX_TEXT_BYTES, pack};
use golf_source::{Result, cutoff};

use super::edit::{Draft, Edit};
use super::format::{self, Sink};
use super::rule::Rule;
use super::trials::Trials;
use crate::search_task::program::only_output;
use crate::search_task::race::Deadline;

const RULE: Rule = Rule::step("pack the text");

/// No decoder pays for itself on a shorter print.
const SHORTEST_PRINT: usize = 60;
/// The most of the time that packing may take.
const TIME_SHARE: f64 = 0.25;
const TIME_PER_BYTE: Duration = Duration::from_millis(8);
/// The rules may yet take this many bytes off a program that prints the output.
const SLACK: usize = 20;

/// A program that just prints the output, if there is only one, or else each long print packed.
pub(super) fn edits(trials: &Trials, draft: &Draft) -> Result<Vec<Edit>> {
    let time = trials.clock.time_left().mul_f64(TIME_SHARE);
    let deadline = Deadline::after(time.min(TIME_PER_BYTE * draft.text.len() as u32));
    let must_stop = || {
        cutoff::check();
        deadline.time_left().is_zero()
    };
    let packed = |text: &str| {
        let packings = (text.len() <= MAX_TEXT_BYTES)
            .then(|| pack(text, draft.charset, &must_stop, &|_| {}))?;
        packings.results.into_iter().next()
    };
    if trials.evidence == Evidence::NoInput {
        let program = only_output(trials.judge)?.and_then(|output| packed(&output));
        let program = program.filter(|program| program.text.len() < draft.text.len() + SLACK);
        let edit = program.map(|program| {
            draft
                .replace(RULE, 0..draft.text.len(), &program.text)
                .captioned(program.encoding())
        });
        return Ok(Vec::from_iter(edit));
    }
    let prints = format::calls(draft)
        .filter(|(place, call)| call.sink == Sink::Print && place.len() >= SHORTEST_PRINT);
    let changes = prints.filter_map(|(place, call)| {
        let program = packed(&format::as_text(&call.pieces)?)?;
        let block = program.text.strip_prefix("fn main()")?;
        (block.len() < place.len()).then(|| (place, block.to_owned()))
    });
    let changes = Vec::from_iter(changes);
    Ok(Vec::from_iter(
        (!changes.is_empty()).then(|| draft.edit(RULE, changes)),
    ))
}
