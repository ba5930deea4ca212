//! Two solutions side by side, with the tokens that differ marked.

use golf_source::Source;
use golf_source::escape::spelled;
use golf_source::tokens::has_line_breaks;
use horrorshow::{Render, owned_html};

use super::highlight::boxed;
use super::layout::{command, href};
use super::split;
use crate::difference::{Change, changes, stretches};
use crate::render::compare::trade;
use crate::site::{ChallengePage, SolutionPage};

/// Each rival puts both sources on the page again.
const MAX_RIVALS: usize = 24;

/// The other solutions that pass, the shortest first. One that fails has none.
pub(super) fn rivals<'a>(page: &'a ChallengePage, own: &SolutionPage) -> Vec<&'a SolutionPage<'a>> {
    let is_rival =
        |other: &&SolutionPage| own.entry.outcome.passed() && other.entry.name != own.entry.name;
    page.passing().filter(is_rival).take(MAX_RIVALS).collect()
}

pub(super) fn section(page: &ChallengePage, own: &SolutionPage) -> impl Render {
    owned_html! {
        p : "Open a solution to see it beside this one. The tokens that differ are marked.";
        @ for rival in rivals(page, own) {
            @ if let (Some(ours), Some(theirs)) = (&own.entry.source, &rival.entry.source) {
                : pair(page.challenge.name(), [(own, ours), (rival, theirs)]);
            }
        }
    }
}

fn pair(challenge: &str, sides: [(&SolutionPage, &Source); 2]) -> impl Render {
    let [(_, ours), (rival, theirs)] = sides;
    let changes = changes([ours.scored_text(), theirs.scored_text()]);
    let [a, b] = sides.map(|(solution, _)| format!("{challenge}/{}", solution.entry.name));
    owned_html! {
        details(class = "choice pair", name = "rival") {
            summary { : spelled(&rival.entry.name); : " "; small : trade(ours, theirs); }
            div(class = "beside") {
                @ for (side, (solution, source)) in sides.into_iter().enumerate() {
                    section {
                        p {
                            a(href = href(&solution.file)) : spelled(&solution.entry.name);
                            : format!(", {} bytes", source.bytes());
                            @ if let Some(signature) = source.signature_text() {
                                : ", as ";
                                code : spelled(signature);
                            }
                        }
                        : marked(source.scored_text(), &changes, side);
                        : split::bar(source);
                    }
                }
            }
            p(class = "legend") { : "For their run times too: "; code : command(["compare", &a, &b]); }
        }
    }
}

fn marked(text: &str, changes: &[Change], side: usize) -> impl Render {
    let is_laid_out = has_line_breaks(text);
    owned_html! {
        pre(class = "source", tabindex = "0") {
            code {
                @ for (code, change) in stretches(text, changes, side) {
                    @ if change.is_none() {
                        : boxed(code, is_laid_out);
                    } else if !code.is_empty() {
                        mark : boxed(code, is_laid_out);
                    }
                }
            }
        }
    }
}
