//! A solution at work on an example.

use golf_explain::Board;
use golf_explain::walkthrough::{RepeatedValue, TraceItem, TraceRow, Walkthrough};
use golf_judge::report::text::count;
use golf_source::escape::spelled;
use horrorshow::{Render, owned_html};

use super::highlight::{boxed, highlighted};
use super::{board, example};
use crate::render::trace::{
    GAPS, abridged, binary, board_label, literal, no_trace, omission, without_layout,
};
use crate::site::TracedExample;

/// A trace with more rows than this shows only some until it is opened.
const MAX_OPEN_ROWS: usize = 24;
const OPENING_ROWS: usize = 12;
/// A longer expression loses its middle.
const MAX_CODE_BYTES: usize = 100;

pub(super) fn section(
    TracedExample {
        walkthrough,
        result,
    }: &TracedExample,
) -> impl Render {
    owned_html! {
        |page| match walkthrough {
            Ok(walkthrough) => page << steps(walkthrough),
            Err(obstacle) => page << owned_html! { p : no_trace(*obstacle) },
        };
        @ if let Some(result) = result {
            div(class = "result") { strong : "It gives "; : example::value(result); }
        }
    }
}

/// The steps that the note gives a caption are the outline of the trace.
fn steps(
    Walkthrough {
        rows,
        board,
        has_gaps,
    }: &Walkthrough,
) -> impl Render {
    let outline = Vec::from_iter(rows.iter().filter(|row| row.caption.is_some()));
    let all = Vec::from_iter(rows);
    let (open, folded, summary) = if all.len() <= MAX_OPEN_ROWS {
        (all, Vec::new(), String::new())
    } else if outline.is_empty() {
        let (open, rest) = all.split_at(OPENING_ROWS);
        (
            open.to_vec(),
            rest.to_vec(),
            format!("The other {}", count(rest.len(), "step")),
        )
    } else {
        let summary = format!("All {}", count(all.len(), "step"));
        (outline, all, summary)
    };
    owned_html! {
        p(class = "legend") {
            @ if !rows.is_empty() {
                : "Each sub-expression with the values that it took when the code ran, in order. ";
            } else if !has_gaps {
                : "No arithmetic ran.";
            }
            @ if rows.iter().any(TraceRow::is_drawn) {
                : "On a board, a filled square is a bit that is set, and “+2 off” counts set bits that are on no square. ";
            }
            @ if board.as_ref().is_some_and(|board| board.target > 0) {
                : "The target has a blue outline. ";
            }
            : has_gaps.then_some(GAPS);
        }
        : list(&open, board.as_ref());
        @ if !folded.is_empty() {
            details { summary : &summary; : list(&folded, board.as_ref()); }
        }
    }
}

fn list(rows: &[&TraceRow], board: Option<&Board>) -> impl Render {
    owned_html! {
        ol(class = "trace") {
            @ for row in rows {
                li {
                    div(class = "expression") {
                        @ if row.code.len() <= MAX_CODE_BYTES && !row.code.contains("\n ") {
                            code : highlighted(row.code);
                        } else {
                            code : boxed(&abridged(without_layout(row.code)), false);
                        }
                        @ if let Some(caption) = &row.caption {
                            small : spelled(caption);
                        }
                    }
                    div(class = "values") {
                        @ for item in &row.items {
                            |page| match item {
                                TraceItem::Run(run) => page << value(row, run, board),
                                TraceItem::Skipped(runs) => page << owned_html! {
                                    details(class = "middle") {
                                        summary : omission(item);
                                        : middle(row, runs, board);
                                    }
                                },
                                TraceItem::Unrecorded => page << owned_html! { small : omission(item) },
                            };
                        }
                    }
                }
            }
        }
    }
}

/// There may be thousands, so numbers are plain text.
fn middle(row: &TraceRow, runs: &[RepeatedValue], board: Option<&Board>) -> impl Render {
    let text = |run: &RepeatedValue| match run.times {
        1 => literal(&run.value),
        times => format!("{} ×{times}", literal(&run.value)),
    };
    owned_html! {
        div(class = "values") {
            @ if row.is_drawn() {
                @ for run in runs { : value(row, run, board); }
            } else {
                span(class = "value") : Vec::from_iter(runs.iter().map(text)).join(", ");
            }
        }
    }
}

fn value(row: &TraceRow, run: &RepeatedValue, board: Option<&Board>) -> impl Render {
    owned_html! {
        @ if let (Some(board), Some(bits)) = (board, run.bitboard) {
            span(class = "drawn") { : board::image(board, bits); small : board_label(board, row, run); }
        } else {
            span(class = "value") {
                : literal(&run.value);
                @ if let Some(bits) = run.bits {
                    : " ";
                    small : binary(bits);
                }
                @ if run.times > 1 {
                    : " ";
                    small : format!("×{}", run.times);
                }
            }
        }
    }
}
