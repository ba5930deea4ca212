//! A bar chart of a challenge's scores and published records.

use golf_judge::report::scoreboard::MAX_BAR_RATIO;
use golf_source::escape::spelled;
use horrorshow::{Render, owned_html};

use super::layout::href;
use crate::site::ChallengePage;

struct Bar {
    label: String,
    detail: String,
    /// `None` for a published record.
    link: Option<String>,
    bytes: usize,
}

/// The chart, and below it the solutions that fail.
pub(super) fn chart(page: &ChallengePage) -> impl Render {
    let bars = bars(page);
    let full_bar = full_bar(&bars);
    owned_html! {
        ol(class = "chart", aria-label = "Bytes, fewest first") {
            @ for bar in &bars {
                : "\n";
                : row(bar, bar.bytes.saturating_mul(100) / full_bar);
            }
        }
        @ for failed in page.solutions.iter().filter(|s| !s.entry.outcome.passed()) {
            p {
                a(href = href(&failed.file)) : spelled(&failed.entry.name);
                : ": ";
                span(class = "fail") : failed.entry.outcome.verdict().to_string();
            }
        }
    }
}

/// Explains the kinds of bar that the charts of these pages have.
pub(super) fn legend<'a>(pages: impl IntoIterator<Item = &'a ChallengePage<'a>>) -> String {
    let (mut has_hatched, mut has_cut) = (false, false);
    for bars in pages.into_iter().map(bars) {
        has_hatched |= bars.iter().any(|bar| bar.link.is_none());
        has_cut |= bars.last().is_some_and(|bar| bar.bytes > full_bar(&bars));
    }
    let hatched = has_hatched.then_some("Hatched bars are answers published elsewhere.");
    let cut = has_cut.then_some("A bar that fades runs off the chart.");
    Vec::from_iter(hatched.into_iter().chain(cut)).join(" ")
}

/// The bytes that fill the chart's width.
fn full_bar(bars: &[Bar]) -> usize {
    let [shortest, longest] =
        [bars.first(), bars.last()].map(|bar| bar.map_or(1, |bar| bar.bytes.max(1)));
    longest.min(shortest.saturating_mul(MAX_BAR_RATIO))
}

fn row(bar: &Bar, percent: usize) -> impl Render {
    let class = if percent > 100 { "bar cut" } else { "bar" };
    owned_html! {
        li(class ?= bar.link.is_none().then_some("published")) {
            span(class = "label") {
                @ if let Some(link) = &bar.link {
                    a(href = link) : spelled(&bar.label);
                } else {
                    : spelled(&bar.label);
                }
                : " ";
                small : spelled(&bar.detail);
            }
            span(class = "track") {
                span(class = class, style = format!("width:{}%", percent.min(100)));
            }
            span(class = "bytes") : bar.bytes;
        }
    }
}

/// Shortest first.
fn bars(page: &ChallengePage) -> Vec<Bar> {
    let mut bars = Vec::new();
    for solution in page.passing() {
        let own_signature = solution.entry.signature().map(|_| "its own signature");
        let details = solution.entry.technique().into_iter().chain(own_signature);
        bars.push(Bar {
            label: solution.entry.name.clone(),
            detail: Vec::from_iter(details).join("; "),
            link: Some(href(&solution.file)),
            bytes: solution.entry.bytes().unwrap_or(0),
        });
    }
    for record in &page.challenge.manifest.records {
        let correctness = record.correctness.as_deref().unwrap_or("not checked");
        bars.push(Bar {
            label: record.language.clone(),
            detail: match &record.technique {
                Some(technique) => format!("published: {technique}; {correctness}"),
                None => format!("published; {correctness}"),
            },
            link: None,
            bytes: record.bytes,
        });
    }
    bars.sort_by_key(|bar| bar.bytes);
    bars
}
