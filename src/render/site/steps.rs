//! The golfer's steps from a plain solution down, beside the record.

use golf_judge::report::text::count;
use golf_source::Source;
use golf_source::escape::{spelled, spelled_lines};
use golf_source::tokens::has_line_breaks;
use horrorshow::{Render, owned_html};

use super::highlight::boxed;
use super::layout::href;
use super::source;
use crate::difference::{changes, stretches};
use crate::site::{ChallengePage, GolferStep, GolferSteps, SolutionPage};

/// A step, and where it leaves the program.
struct PlacedStep<'a> {
    number: usize,
    step: &'a GolferStep,
    /// The whole program before it, if that is known.
    before: Option<&'a str>,
    bytes_after: i64,
}

pub(super) fn section(page: &ChallengePage, golfer: &GolferSteps) -> impl Render {
    let (challenge, start) = (page.challenge.name(), page.solution(&golfer.start.name));
    let record = page.passing().next();
    // A record under another signature is no fair mark for the golfer, so the shortest under its own stands too.
    let rival = page
        .passing()
        .find(|solution| solution.entry.signature() == golfer.result.signature_text());
    let is_record = rival.map(|rival| rival.entry.rank) == record.map(|record| record.entry.rank);
    let role = if is_record {
        "the record"
    } else {
        "the shortest with the same signature"
    };
    let full = golfer.start.bytes().unwrap_or(0) as i64;
    let steps = placed(golfer, full);
    owned_html! {
        p {
            code : "golf minify --for";
            : format!(
                " tries a golfer's routine savings, and keeps those that the judge passes. It took {} to reach {}",
                count(golfer.steps.len(), "step"),
                count(golfer.result.bytes(), "byte")
            );
            : if golfer.ran_out_of_time { ", when its time ran out." } else { "." };
            : if steps.iter().all(|placed| placed.step.text.is_some()) {
                " Open a line to see the whole program at that step. Old code is struck out, and new code is marked."
            } else {
                " Open a line to see what changed."
            };
        }
        ol(class = "chart steps") {
            @ if let Some(start) = start {
                : solution_row(start, "where it starts", full);
            }
            @ for stage in steps.chunk_by(|a, b| a.step.rule == b.step.rule) {
                : stage_row(stage, full);
            }
            @ if let Some(rival) = rival {
                : solution_row(rival, role, full);
            }
            @ if let Some(record) = record.filter(|_| !is_record) {
                : solution_row(record, "the record, under another signature", full);
            }
        }
        div(class = "beside") {
            section {
                h3 { : "The golfer's result "; small : count(golfer.result.bytes(), "byte"); }
                : source::listing(&golfer.result, challenge, "minified");
            }
            @ if let Some((rival, code)) = rival.and_then(|rival| Some((rival.entry, rival.entry.source.as_ref()?))) {
                section {
                    h3 { : spelled(&rival.name); : " "; small : format!("{}, {role}", count(code.bytes(), "byte")); }
                    : source::listing(code, challenge, &rival.name);
                }
            }
        }
    }
}

fn placed<'a>(golfer: &'a GolferSteps, mut bytes: i64) -> Vec<PlacedStep<'a>> {
    let mut text = golfer.start.source.as_ref().map(Source::scored_text);
    let place = |(number, step): (usize, &'a GolferStep)| {
        bytes -= i64::from(step.saved);
        let before = std::mem::replace(&mut text, step.text.as_deref());
        PlacedStep {
            number,
            step,
            before,
            bytes_after: bytes,
        }
    };
    (1..).zip(&golfer.steps).map(place).collect()
}

/// Steps in succession by one rule.
fn stage_row(stage: &[PlacedStep], full: i64) -> impl Render {
    let saved: i64 = stage
        .iter()
        .map(|placed| i64::from(placed.step.saved))
        .sum();
    let after = stage[stage.len() - 1].bytes_after;
    owned_html! {
        li {
            details {
                summary {
                    span(class = "label") {
                        // A rule's name marks its code with backticks.
                        @ for (index, part) in stage[0].step.rule.split('`').enumerate() {
                            @ if index % 2 == 1 { code : spelled(part); } else { : spelled(part); }
                        }
                        small : format!("{} {}", times(stage.len()), difference(saved));
                    }
                    span(class = "track") {
                        span(class = "bar kept", style = width(after, full));
                        span(class = "bar", style = width(saved, full));
                    }
                    span(class = "bytes") : after;
                }
                @ for placed in stage {
                    : step(placed);
                }
            }
        }
    }
}

fn step(
    PlacedStep {
        number,
        step,
        before,
        bytes_after,
    }: &PlacedStep,
) -> impl Render {
    owned_html! {
        p {
            small : format!("Step {number}: {}, to {bytes_after} bytes ", difference(step.saved.into()));
            @ if step.text.is_none() && !step.change.is_empty() {
                code : boxed(&step.change, false);
            }
        }
        @ if let Some(text) = &step.text {
            : program(before.unwrap_or(text), text);
        }
    }
}

/// The text of the result is `after`. The style sheet adds what was removed, so a selection copies a working program.
fn program(before: &str, after: &str) -> impl Render {
    let (changes, is_laid_out) = (changes([before, after]), has_line_breaks(after));
    let show_removed = if has_line_breaks(before) {
        spelled_lines
    } else {
        spelled
    };
    owned_html! {
        pre(class = "source", tabindex = "0") {
            code {
                @ for (code, change) in stretches(after, &changes, 1) {
                    @ if let Some([removed, _]) = change {
                        @ if !removed.is_empty() {
                            del(data-removed = show_removed(&before[removed.clone()])) {}
                        }
                        @ if !code.is_empty() {
                            ins : boxed(code, is_laid_out);
                        }
                    } else {
                        : boxed(code, is_laid_out);
                    }
                }
            }
        }
    }
}

fn difference(saved: i64) -> String {
    format!("{:+}", -saved).replace('-', "−")
}

fn times(repeats: usize) -> String {
    match repeats {
        1 => String::new(),
        _ => format!(" ×{repeats}"),
    }
}

fn solution_row(solution: &SolutionPage, role: &'static str, full: i64) -> impl Render {
    let bytes = solution.entry.bytes().unwrap_or(0) as i64;
    owned_html! {
        li(class = "milestone") {
            span(class = "label") {
                a(href = href(&solution.file)) : spelled(&solution.entry.name);
                : " ";
                small : role;
            }
            span(class = "track") { span(class = "bar", style = width(bytes, full)); }
            span(class = "bytes") : bytes;
        }
    }
}

fn width(bytes: i64, full: i64) -> String {
    format!(
        "width:{:.1}%",
        bytes.max(0) as f64 * 100.0 / full.max(1) as f64
    )
}
