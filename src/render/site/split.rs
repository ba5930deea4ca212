//! Data against logic: a bar for one solution, and a chart for a challenge.

use golf_source::Source;
use golf_source::data::ByteSplit;
use golf_source::escape::spelled;
use horrorshow::{Render, owned_html};

use super::layout::href;
use crate::site::ChallengePage;

pub(super) fn bar(source: &Source) -> impl Render + use<> {
    let ByteSplit { data, logic } = source.split();
    owned_html! {
        div(class = "split", aria-hidden = "true") {
            span(class = "data", style = format!("flex:{data}"));
            span(class = "logic", style = format!("flex:{logic}"));
        }
        p(class = "legend") {
            span(class = "key data");
            : format!(" {data} bytes of data ");
            span(class = "key logic");
            : format!(" {logic} of logic");
        }
    }
}

/// Data runs left from the middle and logic right, on one scale. The most data comes first.
pub(super) fn chart(page: &ChallengePage) -> impl Render {
    let mut rows = Vec::from_iter(
        page.passing()
            .filter_map(|solution| Some((solution, solution.entry.source.as_ref()?.split()))),
    );
    // A plain solution would flatten the others, so it may run off the chart.
    let limit = rows
        .first()
        .map_or(0, |(_, best)| (best.data + best.logic) * 2);
    let sides = rows.iter().flat_map(|(_, split)| [split.data, split.logic]);
    let full = sides
        .filter(|&bytes| bytes <= limit)
        .max()
        .unwrap_or(0)
        .max(1);
    rows.sort_by_key(|(_, split)| (std::cmp::Reverse(split.data), split.logic));
    owned_html! {
        p {
            : "Data is what a solution stores: its strings, arrays and large integers. The decoder is all its other bytes. \
               As a table gets denser, its decoder tends to get longer.";
        }
        table(class = "balance") {
            thead { tr { th : "solution"; th : "data"; th : "decoder"; } }
            tbody {
                @ for (solution, split) in &rows {
                    tr {
                        th(scope = "row") { a(href = href(&solution.file)) : spelled(&solution.entry.name); }
                        @ for (kind, bytes) in [("data", split.data), ("logic", split.logic)] {
                            td {
                                div(class = "arm") {
                                    span(
                                        class = format!("{kind}{}", if bytes > full { " cut" } else { "" }),
                                        style = format!("--share:{:.3}", bytes.min(full) as f64 / full as f64)
                                    );
                                    : bytes;
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
