//! What `golf minify --for` saved.

use std::path::Path;

use golf_golfer::shorten::{Saving, Shortened, TurnedDownSaving};
use golf_judge::report::style::{BOLD, DIM, paint};
use golf_judge::report::text::{aligned, clip, count};
use golf_judge::run::RunFailure;
use golf_judge::{Cause, Evidence, Mismatch};
use golf_source::Source;
use golf_source::escape::visible;

const DETAIL_COLUMNS: usize = 44;
const VALUE_COLUMNS: usize = 200;

pub(crate) fn text(shortened: &Shortened, draft: &Source, evidence: Evidence) -> String {
    let row = |saving: &Saving| {
        let change = format!("{:+}", -saving.bytes);
        let detail = paint(DIM, clip(visible(&saving.detail).chars(), DETAIL_COLUMNS));
        format!("{change:>6}\t{}\t{detail}\n", saving.rule)
    };
    let mut out = aligned(shortened.steps.iter().map(row));
    let bytes = paint(BOLD, count(shortened.text.len(), "byte"));
    out += &format!("{bytes}, from {}. It passes on {evidence}", draft.bytes());
    if shortened.fresh_cases > 0 {
        out += &format!(", and on {}", count(shortened.fresh_cases, "fresh case"));
    }
    out += ".\n";
    if shortened.made_cases > 0 {
        let inputs = count(shortened.made_cases, "more input");
        out += &format!("It gives the draft's result on {inputs} that golf made.\n");
    } else if let Evidence::Examples(_) = evidence {
        out += "Examples are weak evidence: a saving may have broken other inputs, so read the list.\n";
    }
    if !shortened.turned_down.is_empty() {
        out += "These savings pass the challenge's cases, and were turned down:\n";
        for TurnedDownSaving { saving, mismatch } in &shortened.turned_down {
            out += &aligned([row(saving)].into_iter());
            out += &format!("        {}\n", why_turned_down(mismatch));
        }
        out += "If such inputs cannot occur, say so with `valid` in the manifest, or add --trust-cases.\n";
    }
    if let Some(reason) = shortened.not_searched {
        out += &format!("There was no search inside the code: {reason}.\n");
    }
    if shortened.ran_out_of_time {
        out += "The time ran out; a longer --time may save more.\n";
    }
    out
}

fn why_turned_down(mismatch: &Mismatch) -> String {
    let shown = |text: String| clip(visible(&text).chars(), VALUE_COLUMNS);
    let expected = mismatch
        .expected
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default();
    let instead = match &mismatch.cause {
        Cause::WrongAnswer { actual, .. } => format!("this gives {}", shown(actual.to_string())),
        Cause::NoResult(RunFailure::Panic { message, .. }) => {
            format!("this panics: {}", shown(message.clone()))
        }
        Cause::NoResult(failure) => format!("this gives none: {}", shown(failure.to_string())),
    };
    format!(
        "on {} the draft gives {}, and {instead}",
        shown(mismatch.input.to_string()),
        shown(expected)
    )
}

/// Names the signature that `--any-signature` chose, and the command that judges the result.
pub(crate) fn chosen_signature(
    signature: &str,
    challenge: &str,
    saved_in: Option<&Path>,
) -> String {
    let file = saved_in.map_or("FILE".into(), Path::to_string_lossy);
    let command = super::check::command(&[challenge, &file], Some(signature));
    format!(
        "It needs the signature {}:\n  {}\n",
        paint(BOLD, visible(signature)),
        command.unwrap_or_default()
    )
}
