//! What `golf minify --for` saved.

use super::excerpt::keep;
use super::scoreboard::aligned;
use super::{BOLD, DIM, count, paint};
use crate::shorten::{Report, Saving};
use crate::source::escape::visible;
use crate::{Evidence, Source};

pub(crate) fn text(report: &Report, draft: &Source, evidence: Evidence) -> String {
    let row = |Saving {
                   bytes,
                   rule,
                   detail,
               }: &Saving| {
        format!(
            "{:>6}\t{rule}\t{}\n",
            format!("-{bytes}"),
            paint(DIM, keep(visible(detail).chars(), 44))
        )
    };
    let mut out = aligned(report.result.savings.iter().map(row));
    let bytes = paint(BOLD, count(report.result.text.len(), "byte"));
    out += &format!("{bytes}, from {}. It passes on {evidence}", draft.bytes());
    if report.fresh_cases > 0 {
        out += &format!(", and on {}", count(report.fresh_cases, "fresh case"));
    }
    out += ".\n";
    if let Evidence::Examples(_) = evidence {
        out += "Examples are weak evidence: a saving may have broken other inputs, so read the list.\n";
    }
    if report.ran_out_of_time {
        out += "The time ran out; a longer --time may save more.\n";
    }
    out
}
