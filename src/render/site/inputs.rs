//! The inputs that a reader can try a solution on: each example with its trace, and the whole of a small domain.

use golf_judge::collection::Input;
use golf_judge::report::text::clip;
use golf_judge::{Evidence, Value};
use golf_source::escape::{spelled, spelled_lines};
use horrorshow::{Render, owned_html};

use super::layout::command;
use super::{board, example, trace};
use crate::site::{ChallengePage, SolutionPage};

/// For an input or a result in a list of choices.
const CHOICE_COLUMNS: usize = 40;

pub(super) fn section(page: &ChallengePage, solution: &SolutionPage) -> impl Render {
    let name = format!("{}/{}", page.challenge.name(), solution.entry.name);
    let explain = command(["explain", &name]);
    let board = solution
        .traces
        .iter()
        .find_map(|traced| traced.walkthrough.as_ref().ok()?.board.as_ref());
    // The first is open, so it goes last, where it hides no other choice.
    let mut examples = Vec::from_iter(page.examples.iter().zip(&solution.traces).enumerate());
    examples.sort_by_key(|&(place, _)| place == 0);
    owned_html! {
        @ if let Some(board) = board {
            : board::empty(board);
        }
        @ if page.examples.len() > 1 {
            p : "Open an example to see the code run on it.";
        }
        @ for &(place, (shown, traced)) in &examples {
            details(class = "choice", name = "example", open ?= place == 0) {
                summary {
                    code : short(&shown.input.to_string());
                    @ if let Some(name) = shown.name {
                        : " ";
                        small : spelled(name);
                    }
                }
                : example::figure(shown);
                : trace::section(traced);
                @ if let Some(arguments) = arguments(page, shown.arguments) {
                    p(class = "legend") { : "In a terminal: "; code(class = "explain") : format!("{explain} {arguments}"); }
                }
            }
        }
        @ if solution.entry.outcome.evidence() != Evidence::NoInput {
            h3 : "Any other input";
            @ if !solution.results.is_empty() {
                : domain(page, solution, &explain);
            }
            p(class = "legend") {
                : "To trace an input of your own, put it at the end of ";
                code : &explain;
                : if page.challenge.manifest.uses_stdin() { ", and pipe in its stdin." } else { "." };
            }
        }
    }
}

/// Each choice names its result, so it reads with no script. `script.js` shows the chosen one in full.
fn domain(page: &ChallengePage, solution: &SolutionPage, explain: &str) -> impl Render {
    owned_html! {
        div(class = "domain") {
            label {
                : "What it gives for ";
                select {
                    @ for (input, result) in page.domain.iter().zip(&solution.results) {
                        option(
                            data-result = result.as_text().map_or(result.to_string(), spelled_lines),
                            data-input ?= arguments(page, input)
                        ) : format!("{} → {}", short(&Input::Call(input.clone()).to_string()), short(&result.to_string()));
                    }
                }
            }
            div(hidden = "", aria-live = "polite") {
                pre(class = "output", tabindex = "0") { code {} }
                p(class = "legend") {
                    : "To trace it: ";
                    code(class = "explain", data-command = explain) {}
                }
            }
        }
    }
}

/// What follows `golf explain` and a solution's name. `None` if `input` cannot be shown as it is typed.
fn arguments(page: &ChallengePage, input: &[Value]) -> Option<String> {
    let words = page.challenge.typed_input(input)?;
    let option = words.first().map_or(Some("--trace"), |first| {
        first.starts_with('-').then_some("--")
    });
    let joined =
        shlex::try_join(option.into_iter().chain(words.iter().map(String::as_str))).ok()?;
    (spelled(&joined) == joined).then_some(joined)
}

fn short(text: &str) -> String {
    clip(spelled(text).chars(), CHOICE_COLUMNS)
}
